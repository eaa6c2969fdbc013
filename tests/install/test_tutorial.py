"""Saves a page's files, runs its commands, and compares what they print with the page."""

import json
import re
import shutil
import sys
from pathlib import Path

from hosts.needs import needs_flang
from support import ROOT, run


def follow(path, commands):
    page = (ROOT / path).read_text()
    for text, name in re.findall(r"```(?:c|cpp|python)\n((?:/\*|//|#) ([\w.]+).*?)```", page, re.DOTALL):
        Path(name).write_text(text)
    run_sessions(page, commands)


def run_sessions(page, commands):
    blocks = "".join(re.findall(r"```console\n(.*?)```", page, re.DOTALL))
    sessions = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", blocks, re.MULTILINE)
    assert len(sessions) == commands
    for command, printed in sessions:
        output = run("bash", "-c", command.replace("python3", sys.executable)).stdout
        assert re.fullmatch(".+".join(map(re.escape, printed.split("..."))), output), output


@needs_flang
def test_readme():
    page = (ROOT / "README.md").read_text()
    shutil.copytree(ROOT / "examples/saxpy", ".", dirs_exist_ok=True)
    sources = "".join(Path(name).read_text() for name in ("saxpy.c", "main.cc", "saxpy.py"))
    quoted = "".join(re.findall(r"```(?:c|cpp|python)\n(.*?)```", page, re.DOTALL)).splitlines()
    assert quoted and all(line in sources for line in quoted)
    run_sessions(page, commands=4)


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
