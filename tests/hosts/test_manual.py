"""A sample whose first line is a comment with a file's name is that file. A console block is run as it stands."""

import re

import pytest
from hosts.needs import needs_flang
from support import ROOT, run, write


@pytest.mark.parametrize("page", ["c-api", pytest.param("fortran-api", marks=needs_flang), "perl-api"])
def test_samples(page):
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / f"docs/{page}.md").read_text(), re.M | re.S)
    write({text.split()[1]: text for language, text in blocks if language != "console"})
    (session,) = (text for language, text in blocks if language == "console")
    for step in session.split("$ ")[1:]:
        command, printed = step.split("\n", 1)
        assert run("bash", "-c", command).stdout == printed
