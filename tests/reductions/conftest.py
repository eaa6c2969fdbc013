from toolchain.conftest import best_image, image

__all__ = ["best_image", "image"]
