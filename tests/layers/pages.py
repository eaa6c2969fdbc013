"""Runs the blocks of the migration pages, as a user would who has only just opened a shell."""

import os
import re
import shlex

from support import ROOT, run


def blocks(page, heading, language):
    """Those between the heading that starts so and the next one."""
    text = (ROOT / "docs" / page).read_text()
    parts = re.split(r"^(#+ [^\n]*|```.*?```)$", text, flags=re.MULTILINE | re.DOTALL)
    found, here = [], False
    for part in parts:
        if part.startswith("#"):
            here = part.lstrip("# ").startswith(heading)
        elif here and part.startswith(f"```{language}\n"):
            found.append(part.split("\n", 1)[1].removesuffix("```"))
    assert found, f"{page} has no {language} under {heading}"
    return "".join(found)


def shell(script, env=None, **keywords):
    """Without what ocl_env.sh has given the tests."""
    fresh = {}
    for name in "PATH CPATH LIBRARY_PATH LD_LIBRARY_PATH PKG_CONFIG_PATH PYTHONPATH PERL5LIB OPENCL_DIR".split():
        kept = [entry for entry in os.environ.get(name, "").split(":") if entry and not entry.startswith(str(ROOT))]
        fresh[name] = ":".join(kept) or None
    script = script.replace("/path/to/oclkit", shlex.quote(str(ROOT)))
    return run("bash", "-ec", script, env=fresh | (env or {}), **keywords)


def follow(system, then="", **keywords):
    """The common steps of migration-others.md, the system's own, and then more commands."""
    page = "migration-others.md"
    return shell(blocks(page, "Moving from", "sh") + blocks(page, system, "sh") + then, **keywords)
