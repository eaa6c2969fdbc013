import shutil

import pytest
from support import BUILD


@pytest.fixture
def prefix(tmp_path_factory):
    """A copy of the toolkit, as if it were installed in a directory with an awkward name."""
    directory = tmp_path_factory.mktemp("prefix") / 'l\'été $HOME "x" `y`'
    for part in ("bin", "include", "lib"):
        shutil.copytree(BUILD / part, directory / part)
    ignored = shutil.ignore_patterns("OpenCLIntegration", "bin", "OclBuilder.py", "ocl_env.sh")
    shutil.copytree(BUILD / "OpenCLIntegration", directory / "OpenCLIntegration", symlinks=True, ignore=ignored)
    (directory / "OpenCLIntegration/OpenCLIntegration").symlink_to(".")
    yield directory
    shutil.rmtree(directory)
