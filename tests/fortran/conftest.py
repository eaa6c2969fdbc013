import shutil

import pytest


@pytest.fixture(autouse=True)
def needs_flang():
    if not shutil.which("flang-new-19"):
        pytest.skip("flang-19 is not installed")
