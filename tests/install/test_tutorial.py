"""Saves the tutorial's files, runs its commands, and compares what they print with the page."""

import json
import re
from pathlib import Path

from support import ROOT, run


def test_tutorial():
    page = (ROOT / "docs/tutorial.md").read_text()
    for text, name in re.findall(r"```(?:c|cpp|python)\n((?:/\*|//|#) (\S+).*?)```", page, re.DOTALL):
        Path(name).write_text(text)
    sessions = re.findall(r"```console\n\$ (.*?)\n(.*?)```", page, re.DOTALL)
    assert len(sessions) == 4
    for command, printed in sessions:
        assert run("bash", "-c", command).stdout == printed
    assert "diffuse" in json.dumps(json.loads(Path("rod.json").read_text()))
