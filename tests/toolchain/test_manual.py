"""The manual's samples build and do what it says."""

import re

from support import ROOT, run, scons, write
from toolchain.kit import oclcc

OPENMP_MAIN = """
    #include "openmp.c"
    #include <stdio.h>
    #include <string.h>
    int main(void) {
      static double u[64][64], next[64][64];
      for (int x = 0; x < 64; ++x) next[0][x] = 1;
      rate = 0.2;
      double change;
      do {
        memcpy(u, next, sizeof u);
        change = diffuse(64, u, next);
      } while (change > 1e-3);
      int bins[10] = {0};
      tally(64 * 64, next[0], bins);
      printf("%.17g", change);
      for (int i = 0; i < 10; ++i) printf(" %d", bins[i]);
    }
"""


def test_the_ported_loops_give_what_openmp_gives():
    page = (ROOT / "docs/porting.md").read_text()
    write(dict(re.findall(r"```\w+\n(?:/\*|//|#) (\S+).*?\n(.*?)```", page, re.DOTALL)))
    write({"reference.c": OPENMP_MAIN})
    run("gcc", "-O1", "-fopenmp", "-ffp-contract=off", "reference.c", "-o", "reference", "-lm")
    assert "warning" not in scons().stderr
    assert run("./heat").stdout == run("./reference", env={"OMP_WAIT_POLICY": "passive"}).stdout


def test_the_reference_has_every_long_option():
    page = (ROOT / "docs/oclcc.md").read_text()
    options = set(re.findall(r"--[a-z][a-z-]+", oclcc("--help").stdout)) - {"--help", "--version"}
    assert "--entry" in options
    assert not {option for option in options if option not in page}
