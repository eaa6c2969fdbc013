import shutil

import pytest

needs_flang = pytest.mark.skipif(not shutil.which("flang-new-19"), reason="flang-19 is not installed")
needs_mpi = pytest.mark.skipif(not shutil.which("mpirun"), reason="Open MPI is not installed")
