# Chooses the device and the kernel options of Perl programs: scons -f SConstruct.Perl.py [dev=CPU nth=16 ...] install
import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from SCons.Script import Environment

from OclBuilder import initOcl

here = Path.cwd()
if (here / "auto/OclWrapper").is_dir():
    # This is the toolkit's own directory, which others share and which may be read-only.
    scratch = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, scratch)
    shutil.copy(here / "SConstruct.Perl.py", scratch)
    words = [os.path.basename(word) if word.endswith("/SConstruct.Perl.py") else word for word in sys.argv[1:]]
    sys.exit(subprocess.call([sys.executable, sys.argv[0], *words, "--directory", scratch]))

initOcl(Environment(useFC=1, useDyn=1))
