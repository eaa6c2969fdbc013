"""The benchmark at tiny sizes: its results and its JSON, never its times."""

import json
import math
import shutil
import statistics
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import BUILD, run

WORKLOADS = "triad stencil nbody black_scholes mandelbrot spmv monte_carlo histogram".split()
TUNED_ON = """matvec softmax matmul transpose particles small_step convolution tridiagonal lattice_boltzmann
    neighbour_forces""".split()
SET_ASIDE = "distances row_variance mesh_gather table_search fir".split()


def results(directory, *options, status=0):
    run(directory / "run", "--quick", "--json", "run.json", *options, status=status)
    report = json.loads(Path("run.json").read_text())
    return report, {row["case"]: row["results"] for row in report["rows"]}


def copy_of_the_benchmark(*left_out):
    ignore = shutil.ignore_patterns("clblast.so", *left_out)
    return Path(shutil.copytree(BUILD / "bench", "a copy", ignore=ignore)).resolve()


def test_a_quick_run_checks_every_simple_workload():
    slow = "compile,compile-eigen,compile-growth,link-functions,strict-saxpy,strict-nbody"
    report, rows = results(
        BUILD / "bench",
        "--skip",
        f"textbook,set-aside,limits,libraries,regions,rows,models,compile-regions,python,python-launch,{slow}",
    )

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


def test_a_quick_run_checks_every_textbook_loop_and_can_be_drawn():
    report, rows = results(BUILD / "bench", "--only", "textbook,set-aside")

    assert list(rows) == TUNED_ON + SET_ASIDE
    relative = {}
    for case, contenders in rows.items():
        ran = {name: result["median"] for name, result in contenders.items() if result["status"] == "ok"}
        assert {"oclkit", "strict", "portable"} <= set(ran) and set(contenders) - set(ran) <= {"cuda", "ispc"}, case
        if peers := [ran[name] for name in ("cuda", "ispc", "openmp") if name in ran]:
            relative[case] = ran["oclkit"] / min(peers)
    if not relative:
        pytest.skip("the results are right, but no tuned peer was built for this device")

    for part, cases in [("The first ten", TUNED_ON), ("The five", SET_ASIDE), ("All fifteen", TUNED_ON + SET_ASIDE)]:
        mean, worst = (
            t for t in report["targets"] if t["name"].startswith(part) and "tuned " in t["name"].split(":")[1]
        )
        assert math.isclose(mean["value"], statistics.geometric_mean(relative[case] for case in cases))
        assert worst["name"].endswith(max(cases, key=relative.get))

    run(BUILD / "bench/chart", "run.json", "-o", "chart.svg")
    labels = set(ElementTree.parse("chart.svg").getroot().itertext())
    assert {name.replace("_", " ") for name in rows} <= labels
    assert {"All fifteen", f"{1 / mean['value']:.2f}"} <= labels


def test_a_quick_run_checks_python_against_numba():
    pytest.importorskip("numba")
    command = [
        sys.executable,
        BUILD / "bench/run",
        "--quick",
        "--only",
        "python-launch,python-spmv",
        "--json",
        "run.json",
    ]
    run(*command)
    rows = json.loads(Path("run.json").read_text())["rows"]
    assert rows and all(row["results"]["oclkit"]["status"] == "ok" for row in rows)


def test_a_quick_run_checks_every_workload_as_a_region():
    _, rows = results(BUILD / "bench", "--only", "regions", "--contenders", "region,nowait")
    _, nested = results(BUILD / "bench", "--only", "rows", "--contenders", "rows,rows-nowait")

    assert {f"region-{name}" for name in WORKLOADS + TUNED_ON + SET_ASIDE} <= set(rows) and len(nested) == 3
    assert {result["status"] for row in (rows | nested).values() for result in row.values()} == {"ok"}


def test_a_quick_run_checks_fortran_in_each_spelling():
    _, rows = results(
        BUILD / "bench", "--only", "models,compile-regions", "--contenders", "waited,openacc,openmp,concurrent,async"
    )

    assert len(rows) == 5 and {result["status"] for row in rows.values() for result in row.values()} == {"ok"}


def test_a_quick_run_checks_the_large_libraries():
    _, rows = results(BUILD / "bench", "--only", "libraries")

    for library in ["stb_image", "stb_truetype", "xxhash"]:
        for measure in ["size", "build", "launch"]:
            assert rows[f"{library} CL: {measure}"]["oclkit"]["median"] > 0
        assert rows[f"{library} CL: launch"]["oclkit"]["note"] == "portable"


def test_another_build_can_be_tried_and_a_strict_one_must_keep_every_bit():
    copy = copy_of_the_benchmark()
    source = (copy / "workloads/textbook/matvec.c").read_text()
    Path("matvec.c").write_text(source.replace("int j = 0; j < columns; j++", "int j = columns - 1; j >= 0; j--"))
    run("oclcc", "-shared", "matvec.c", "-o", "backwards.so")
    shutil.copy("backwards.so", copy / "modules/textbook-strict.so")

    _, rows = results(copy, "--only", "matvec", "--contenders", "backwards.so,strict", status=1)

    assert {name: result["status"] for name, result in rows["matvec"].items()} == {
        "backwards.so": "ok",
        "strict": "failed",
    }
    assert "wrong result" in rows["matvec"]["strict"]["note"]


def test_the_number_of_rounds_can_be_chosen():
    _, rows = results(BUILD / "bench", "--only", "triad", "--rounds", "5")

    assert {len(result["samples"]) for result in rows["triad"].values() if result["status"] == "ok"} == {5}
    assert "above 0" in run(BUILD / "bench/run", "--rounds", "0", status=2).stderr


def test_a_copy_reports_a_wrong_peer_and_skips_a_missing_one():
    copy = copy_of_the_benchmark("boost-worker")
    peer = copy / "peers/triad.cl"
    peer.write_text(peer.read_text().replace("a[i] =", "if (i != 77) a[i] ="))

    report, rows = results(copy, "--only", "triad,write", status=1)

    assert set(rows) == {"triad", "write"}
    assert rows["triad"]["oclkit"]["status"] == "ok"
    assert rows["triad"]["opencl"]["status"] == "failed"
    assert "wrong result in 1 of 16384 elements: [77]" in rows["triad"]["opencl"]["note"]
    assert rows["write"]["boost"]["status"] == "skipped"
    assert {t["verdict"] for t in report["targets"] if "mean of eight" in t["name"]} == {"skipped"}
