class Error(RuntimeError):
    """Any failure. `code` is the nearest status of OpenCL's."""

    def __init__(self, message: str, code: int = -30) -> None:
        super().__init__(message)
        self.code = code


class BuildError(Error):
    """A compiler refused a program. The message ends with its log."""


class Fault(Error):
    """A kernel stopped early. The device stays usable."""
