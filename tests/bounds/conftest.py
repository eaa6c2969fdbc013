import pytest
from bounds.kit import PROGRAMS
from support import run
from toolchain.conftest import best_image, image  # noqa: F401
from toolchain.kit import UNCACHED, host_program


@pytest.fixture(scope="session")
def launcher(user_environment, tmp_path_factory):
    return host_program(tmp_path_factory.mktemp("launcher"), PROGRAMS / "launch.cc")


@pytest.fixture
def launch(launcher, tmp_path):
    """Runs lines of launch.cc's script on a module. Returns what each gave."""

    def run_lines(module, lines, chosen=None):
        script = tmp_path / "script"
        script.write_text("".join(line + "\n" for line in lines))
        env = {**UNCACHED, "OCLKIT_IMAGE": chosen} if chosen else UNCACHED
        answers = run(launcher, module, script, env=env).stdout.splitlines()
        assert len(answers) == len(lines), answers
        return answers

    return run_lines
