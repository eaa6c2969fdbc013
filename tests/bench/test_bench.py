"""The benchmark at tiny sizes: its results and its JSON, never its times."""

import json
import math
import shutil
from pathlib import Path
from xml.etree import ElementTree

from support import BUILD, run

WORKLOADS = "triad stencil nbody black_scholes mandelbrot spmv monte_carlo histogram".split()


def results(directory, *options, status=0):
    run(directory / "run", "--quick", "--json", "run.json", *options, status=status)
    report = json.loads(Path("run.json").read_text())
    return report, {row["case"]: row["results"] for row in report["rows"]}


def test_a_quick_run_checks_every_workload_and_can_be_drawn():
    report, rows = results(BUILD / "bench", "--skip", "compile,compile-growth,link-functions,strict-saxpy,strict-nbody")

    assert report["machine"]["device"] in run("oclinfo").stdout
    assert {*WORKLOADS, "strict-mandelbrot", "dot", "write", "launch", "startup", "growth", "link-tree"} <= set(rows)
    for case, contenders in rows.items():
        for name, result in contenders.items():
            if result["status"] == "skipped":
                assert name in ("cuda", "boost", "pyopencl", "fortran", "gfortran") and result["note"], (case, name)
            else:
                assert min(result["samples"]) <= result["median"] <= max(result["samples"]), (case, name)

    targets = {target["name"]: target for target in report["targets"]}
    triad = [result["median"] for result in rows["triad"].values() if result["status"] == "ok"]
    share = targets["Triad's bandwidth against the best"]
    assert math.isclose(share["value"], min(triad) / rows["triad"]["oclkit"]["median"])
    assert share["verdict"] == ("pass" if share["value"] >= 0.95 else "miss")

    run(BUILD / "bench/chart", "run.json", "-o", "chart.svg")
    labels = set(ElementTree.parse("chart.svg").getroot().itertext())
    assert {name.replace("_", " ") for name in WORKLOADS} <= labels


def test_the_number_of_rounds_can_be_chosen():
    _, rows = results(BUILD / "bench", "--only", "triad", "--rounds", "5")

    assert {len(result["samples"]) for result in rows["triad"].values() if result["status"] == "ok"} == {5}
    assert "above 0" in run(BUILD / "bench/run", "--rounds", "0", status=2).stderr


def test_a_copy_reports_a_wrong_peer_and_skips_a_missing_one():
    copy = Path(shutil.copytree(BUILD / "bench", "a copy", ignore=shutil.ignore_patterns("boost-worker"))).resolve()
    peer = copy / "peers/triad.cl"
    peer.write_text(peer.read_text().replace("a[i] =", "if (i != 77) a[i] ="))

    report, rows = results(copy, "--only", "triad,write", status=1)

    assert set(rows) == {"triad", "write"}
    assert rows["triad"]["oclkit"]["status"] == "ok"
    assert rows["triad"]["opencl"]["status"] == "failed"
    assert "wrong result in 1 of 16384 elements: [77]" in rows["triad"]["opencl"]["note"]
    assert rows["write"]["boost"]["status"] == "skipped"
    assert {t["verdict"] for t in report["targets"] if "mean of eight" in t["name"]} == {"skipped"}
