import json

import pytest
from support import run
from toolchain.kit import IMAGES


@pytest.fixture(scope="session")
def best_image(user_environment):
    report = json.loads(run("oclinfo", "--json", env={"OCLKIT_IMAGE": None}).stdout)
    return next(d["image"] for platform in report["platforms"] for d in platform["devices"] if d["selected"])


@pytest.fixture(params=IMAGES)
def image(request, best_image):
    """Each image that the chosen device can run."""
    if request.param not in (best_image, "portable"):
        pytest.skip(f"the device cannot run the {request.param} image")
    return request.param
