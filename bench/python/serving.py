"""A worker's side of the protocol in harness/worker.py."""

import os
import sys
from collections.abc import Callable

QUICK = "BENCH_QUICK" in os.environ
Measure = Callable[[], float]


def serve(prepare: Callable[[str, str], Measure]) -> None:
    """`prepare` takes a case and a contender, and checks the result."""
    measure: Measure = float
    for line in sys.stdin:
        verb, case, contender = line.strip().split("\t")
        try:
            if verb == "prepare":
                measure = prepare(case, contender)
            reply = f"ok\t{'' if verb == 'prepare' else measure()}"
        except ImportError as error:
            reply = f"skipped\t{error} in {sys.executable}"
        except Exception as error:
            reply = f"failed\t{error}"
        print(reply.replace("\n", " "), flush=True)
