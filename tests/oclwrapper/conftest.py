import pytest
from oclwrapper.kit import copy_programs, scons


@pytest.fixture(autouse=True)
def kernel_files(in_scratch_directory):
    copy_programs("*.cl")


@pytest.fixture(scope="session")
def library(tmp_path_factory, user_environment):
    """The directory of a library-only Fortran project, built with nth=7."""
    directory = tmp_path_factory.mktemp("library")
    (directory / "SConstruct").write_text("from OclBuilder import initOcl\ninitOcl(Environment(useF=1))\n")
    scons("nth=7", "O=0", cwd=directory)
    return directory
