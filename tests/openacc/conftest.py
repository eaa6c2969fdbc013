from toolchain.conftest import best_image, image  # noqa: F401
