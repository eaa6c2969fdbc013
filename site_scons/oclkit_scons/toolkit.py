"""Where the toolkit's files are: in a checkout's build/, or in the prefix that holds this package."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Toolkit:
    prefix: Path
    checkout: Path | None

    @property
    def oclcc(self) -> Path:
        return self.prefix / "bin/oclcc"

    @property
    def oclinfo(self) -> Path:
        return self.prefix / "bin/oclinfo"

    @property
    def include(self) -> Path:
        return self.prefix / "include"

    @property
    def include_path(self) -> list[Path]:
        """Compilers search /usr/include anyway. Named, it would come before the device's C library."""
        return [] if self.include == Path("/usr/include") else [self.include]

    @property
    def runtime(self) -> Path:
        return self.prefix / "lib/libOclWrapper.a"

    @property
    def private(self) -> Path:
        return self.prefix / "lib/oclkit"

    @property
    def integration(self) -> Path:
        """The directory that old scripts know as $OPENCL_DIR/OpenCLIntegration."""
        installed = self.private / "OpenCLIntegration"
        return installed if installed.is_dir() else self.prefix / "OpenCLIntegration"

    def opencl_dir(self) -> str:
        """$OPENCL_DIR, if scripts can append /OpenCLIntegration to it; else a directory of ours where they can."""
        given = os.environ.get("OPENCL_DIR", "")
        return given if given and Path(given, "OpenCLIntegration").is_dir() else str(self.integration)

    def is_built(self) -> bool:
        return self.runtime.is_file()

    def missing(self, path: Path) -> str:
        remedy = f"run scons in {self.checkout}" if self.checkout else "install OclKit again"
        return f"OclKit is not built: {path} is missing; {remedy}"

    def require(self, path: Path) -> Path:
        if not path.exists():
            from SCons.Errors import StopError

            raise StopError(self.missing(path))
        return path


def expected() -> Toolkit:
    """The toolkit that this package belongs to, whether or not it has been built."""
    home = Path(__file__).resolve().parents[1]
    if home.parts[-3:] == ("lib", "oclkit", "python"):
        return Toolkit(home.parents[2], None)
    return Toolkit(home.parent / "build", home.parent)


def locate() -> Toolkit:
    kit = expected()
    kit.require(kit.runtime)
    return kit
