"""Saves a page's files, runs its commands, and compares what they print with the page."""

import json
import re
import sys
from pathlib import Path

from support import ROOT, run


def follow(path, commands):
    page = (ROOT / path).read_text()
    for text, name in re.findall(r"```(?:c|cpp|python)\n((?:/\*|//|#) ([\w.]+).*?)```", page, re.DOTALL):
        Path(name).write_text(text)
    sessions = re.findall(r"```console\n\$ (.*?)\n(.*?)```", page, re.DOTALL)
    assert len(sessions) == commands
    for command, printed in sessions:
        assert run("bash", "-c", command.replace("python3", sys.executable)).stdout == printed


def test_readme():
    follow("README.md", commands=1)


def test_the_python_page():
    follow("docs/python-api.md", commands=1)


def test_tutorial():
    follow("docs/tutorial.md", commands=4)
    assert "diffuse" in json.dumps(json.loads(Path("rod.json").read_text()))


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], page.name
