from bounds.conftest import launch, launcher
from toolchain.conftest import best_image, image

__all__ = ["best_image", "image", "launch", "launcher"]
