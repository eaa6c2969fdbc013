from toolchain.conftest import best_image  # noqa: F401
