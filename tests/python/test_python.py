"""The package `oclkit`, beside NumPy's own results."""

import contextlib
import importlib
import io
import os
import pydoc
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from hosts.needs import needs_flang
from support import BUILD, ON_CPU, ROOT, run, write

HERE = Path(__file__).parent
BODY = np.dtype([("x", "f4"), ("y", "f4"), ("tag", "S3"), ("mass", "f8")], align=True)
sys.path.append(str(BUILD / "lib/oclkit/python"))
oclkit = importlib.import_module("oclkit")


@pytest.fixture(scope="module", params=["as it is", "copying"])
def device(request):
    device = oclkit.Device.timed()
    device._shares_memory &= request.param != "copying"
    return device


@pytest.fixture(scope="module")
def kernels(device):
    return oclkit.Module.compile(device, [HERE / "kernels.c", HERE / "kernels.cc"])


def test_buffers_and_arrays(device, kernels):
    x, y = np.arange(9, dtype="f4"), np.ones(9, "f4")
    on_device = oclkit.Buffer(device, y)
    kernels.saxpy(device, 9, 3, x, on_device)
    kernels.saxpy(device, range(2, 9), y=y, a=np.float64(0.5), x=on_device)
    assert y.tolist() == [1, 1, *(1 + (1 + 3 * x[2:]) / 2)]
    on_device[7:].fill(-1)
    on_device[:2].write(x[::8])
    gaps = np.zeros(18, "f4")
    assert on_device.read(gaps[::2]).tolist() == [0, 8, 7, 10, 13, 16, 19, -1, -1] and not gaps[1::2].any()


def test_no_write_is_lost_in_arrays_that_overlap(device, kernels):
    x = np.zeros(3 * 256, "i4")
    kernels.both(device, 256, x[:512], x[256:])
    kernels.both(device, 256, x, x)
    assert x.tolist() == [12] * 256 + [10] * 256 + [0] * 256


def test_shapes_and_ranges(device, kernels):
    grid = np.zeros((3, 5), "i4")
    kernels.number(device, grid.shape[::-1], 3, 5, grid)
    assert np.array_equal(grid, np.add.outer(100 * np.arange(3), np.arange(5)))
    part = oclkit.Buffer.zeros(device, (3, 5), "i4")
    kernels.number(device, (range(3, 5), 2), 3, 5, part)
    assert np.array_equal(part.read(), grid * (np.arange(5) >= 3) * (np.arange(3) < 2)[:, None])


def test_structs_scalars_reductions_and_exports(device, kernels):
    bodies = np.array([(1, 2, b"abc", 3), (4, 5, b"de", 6)], BODY)
    kernels.shift(device, 2, bodies[1].copy(), bodies)
    assert bodies.tolist() == [(5, 2, b"abc", 18), (8, 5, b"de", 36)]
    out = np.zeros(4)
    kernels.scalars(device, (), True, np.int64(255), 2**63, 1 + 2j, lambda_=out)
    assert out.tolist() == [1, 255, 2**63, 2]
    total, bins = np.array(0.5), np.zeros(2, "i4")
    kernels.total(device, 5, np.arange(5.0), total, bins)
    assert (total, *bins) == (10.5, 3, 2)
    assert kernels.get(device, "gain") == 2
    for name, value in {"gain": 3, "table": [[0, 0, 0], [1, 2, 3]], "origin": bodies[1]}.items():
        kernels.set(device, name, value)
    looked_up = np.zeros(3, "f4")
    kernels.look_up(device, 3, looked_up)
    assert looked_up.tolist() == [8, 11, 14] and kernels.get(device, "origin")["mass"] == 36


def test_namespaces_and_overloads(device, kernels):
    single, double, out = np.ones(2, "f4"), np.ones(2), np.zeros(2)
    kernels.physics.scale(device, 2, 0.1, single)
    kernels.physics.scale(device, 2, 0.1, double)
    kernels["physics::scale<double>"](device, 1, 2, double)
    kernels.put(device, (), 1, out[:1])
    kernels.put(device, (), 1.0, out[1:])
    assert (single[0], *double, *out) == (np.float32(0.1), 0.2, 0.1, 101, 1)
    assert "const float *" in pydoc.render_doc(kernels.saxpy) and "scale<float>" in pydoc.render_doc(
        kernels.physics.scale
    )


def read_only(array):
    array.flags.writeable = False
    return array


FLOATS = np.zeros(4, "f4")
SWAPPED = np.dtype([("y", "f4"), ("x", "f4"), ("tag", "S3"), ("mass", "f8")], align=True)


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("saxpy", (4, 1, np.zeros(4), FLOATS), "'x'.* float64"),
        ("saxpy", (4, 1, FLOATS.astype(">f4"), FLOATS), "'x'.* >f4"),
        ("saxpy", (4, 1, np.ma.array(FLOATS), FLOATS), "'x'.* masked"),
        ("saxpy", (None, 1, FLOATS, FLOATS), "the range must be"),
        ("saxpy", (4, 1, [0, 0, 0, 0], FLOATS), "'x'.* list"),
        ("saxpy", (4, 1, FLOATS, read_only(FLOATS.copy())), "'y'.* read-only"),
        ("saxpy", (2, 1, FLOATS[::2], FLOATS), "'x'.* not contiguous"),
        ("saxpy", (5, 1, FLOATS.copy(), FLOATS), "'?[xy]'?"),
        ("saxpy", (4, 1e300, FLOATS, FLOATS), "does not fit"),
        ("saxpy", (4, 1, FLOATS), "lacks the argument 'y'"),
        ("saxpy", (range(0, 4, 2), 1, FLOATS, FLOATS), "step 1"),
        ("number", ((5, 3), 3, 5, np.zeros((5, 3), "i4")), r"'grid'.* \(3, 5\)"),
        ("number", ((5, 3), 3, 5, np.zeros((3, 5), "i4", "F")), "'grid'.* order"),
        ("number", ((5, 3), 3.0, 5, np.zeros((3, 5), "i4")), "ny"),
        ("shift", (1, np.zeros((), BODY), np.zeros(1, SWAPPED)), "'bodies'"),
        ("shift", (1, np.zeros((), BODY), np.zeros(6, "f4")), "'bodies'"),
        ("extremes", (4, FLOATS.copy(), FLOATS[:1], FLOATS[:1]), "each reduction needs its own"),
        ("corner", ((), np.zeros(1, [("m", "f4", (3, 2))])), "'blocks'"),
        ("total", (1, np.zeros(1), 0.0, np.zeros(2, "i4")), "'sum'"),
        ("scalars", ((), True, 256, 0, 0, np.zeros(4)), "small"),
        ("doubt", (1, np.ones(1, "i4")), "x\\[i\\] == 0"),
        ("put", ((), 1, FLOATS), "no kernel 'put' takes"),
        ("absent", (), "it has: .*saxpy"),
    ],
)
def test_a_mistake_is_named(device, kernels, name, arguments, words):
    with pytest.raises(oclkit.Error, match=words):
        getattr(kernels, name)(device, *arguments)


def test_a_write_that_would_be_lost_is_refused(device, kernels):
    with pytest.raises(oclkit.Error, match="set"):
        kernels.gain = 5
    with pytest.raises(oclkit.Error, match="does not fit"):
        oclkit.Buffer(device, FLOATS).fill(1e300)


@needs_flang
def test_fortran(device):
    kernels = oclkit.Module.compile(device, [HERE / "kernels.f90"])
    a = np.zeros((2, 3), order="F")
    kernels.set(device, "table", [[0, 100, 0], [0, 0, 0]])
    assert kernels.get(device, "table")[0, 1] == 100
    kernels.explicit(device, (2, range(2, 4)), 2, 3, a)
    assert a.tolist() == [[0, 112, 13], [0, 22, 23]]
    with pytest.raises(oclkit.Error, match="'a'.* Fortran's order"):
        kernels.explicit(device, (2, 3), 2, 3, np.zeros((2, 3)))
    kernels.set(device, "weights", oclkit.Buffer(device, np.array([1.0, 5.0])), lower=[0])
    whole, expected = np.ones((4, 6)), np.ones((4, 6))
    kernels.assumed(device, (2, 3), whole[::-2, 1::2])
    expected[::-2, 1::2] += np.outer([1, 5], [1, 2, 3])
    for kernel, indices, view, words in [
        (kernels.assumed, (2, 2), whole[:1], "in dimension 1 .* i = 2"),
        (kernels.assumed, (2, 3), whole[:2, :2], "in dimension 2 .* j = 3"),
        (kernels.assumed, (2, range(2)), whole[:2, 1:], "in dimension 2 .* before the start"),
    ]:
        with pytest.raises(oclkit.Error, match=words):
            kernel(device, indices, view)
    assert np.array_equal(whole, expected)
    kernels.packed(device, (2, 2), a[:, 1:])
    with pytest.raises(oclkit.Error, match="has 4 elements"):
        kernels.packed(device, (2, 3), a[:, 1:])
    z = np.arange(4.0)
    with pytest.raises(oclkit.Error, match="overlaps '[ab]' in part"):
        kernels.assign(device, (), z[::-1], z)
    kernels.assign(device, (), z[1::2], z[::2])
    assert a.tolist() == [[0, 1, 2]] * 2 and z.tolist() == [1, 1, 3, 3]


def test_an_exported_pointer(device, kernels):
    values, out = oclkit.Buffer(device, np.arange(4, dtype="f4")), np.zeros(2, "f4")
    for pointer, expected in [(values[1:], [1, 2]), (values.address(), [0, 1]), (None, [-1, -1])]:
        kernels.set(device, "samples", pointer)
        kernels.sample(device, 2, out)
        assert out.tolist() == expected


def test_a_table_of_pointers(device, kernels):
    rows, out = [oclkit.Buffer(device, np.arange(k, k + 2, dtype="f4")) for k in (10, 20)], np.zeros(2, "f4")
    table = np.array([row.address() for row in rows], np.uintp)
    for given in (table, oclkit.Buffer(device, table)):
        out.fill(0)
        kernels.diagonal(device, 2, given, out)
        assert out.tolist() == [10, 21]
    table[1] = out.ctypes.data
    for given in (table, oclkit.Buffer(device, table)):
        with pytest.raises(oclkit.Error, match="not in a live buffer"):
            kernels.diagonal(device, 2, given, out)


def test_opencl_c_and_events(device):
    text = """kernel void turn(global float4 *x, local float4 *own, float2 by) {
      own[get_local_id(0)] = x[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      x[get_global_id(0)] = own[1 - get_local_id(0)] * by.y;
    }"""
    module = oclkit.Module.compile(device, [oclkit.Source("turn.cl", text)])
    values, event = np.arange(16, dtype="f4").reshape(4, 4), oclkit.Event()
    x = oclkit.Buffer(device, values)
    module.turn(device.record(event), oclkit.Range(4, local=2), x, oclkit.Local(8, "f4"), (0, 2))
    assert event.milliseconds() > 0 and event.done() and np.array_equal(x.read(), 2 * values[[1, 0, 3, 2]])


def test_pyopencl_shares_queues_and_buffers(kernels):
    cl, arrays = pytest.importorskip("pyopencl"), pytest.importorskip("pyopencl.array")
    ours = oclkit.Device()
    x = oclkit.Buffer(ours, np.ones(8, "f4"))
    kernels.saxpy(ours, 8, 2, x, x)
    assert x[3:].to_pyopencl().get().tolist() == [3] * 5
    queue = cl.CommandQueue(cl.Context([ours.to_pyopencl().device]))
    theirs, y = oclkit.Device.from_pyopencl(queue), arrays.to_device(queue, np.ones(8, "f4"))
    kernels.saxpy(theirs, 8, 4, np.ones(8, "f4"), oclkit.Buffer.from_pyopencl(theirs, y))
    theirs.mark().to_pyopencl().wait()
    assert y.get().tolist() == [5] * 8


def test_memory_from_a_pool_of_pyopencls_stays_taken(kernels):
    tools, arrays = pytest.importorskip("pyopencl.tools"), pytest.importorskip("pyopencl.array")
    device = oclkit.Device()
    queue = device.to_pyopencl()
    pool = tools.MemoryPool(tools.ImmediateAllocator(queue))
    x = oclkit.Buffer.from_pyopencl(device, arrays.to_device(queue, np.ones(1000, "f4"), allocator=pool))[32:]
    other = arrays.to_device(queue, np.full(1000, 99, "f4"), allocator=pool)
    kernels.saxpy(device, len(x), 1, x, x)
    assert set(x.read()) == set(x.to_pyopencl().get()) == {2} and set(other.get()) == {99}


def test_printing_goes_to_pythons_stream(device, kernels):
    with contextlib.redirect_stdout(io.StringIO()) as notebook:
        kernels.greet(device, (), 7)
        device.finish()
    assert notebook.getvalue() == "héllo 7\n"


def test_a_cpu_uses_an_array_in_place_and_a_wait_lets_threads_run(device, kernels):
    if not device._shares_memory or kernels.where.image(device) != "native":
        pytest.skip("needs a CPU that runs machine code")
    x, address, flag = np.zeros(9, "f4")[1:], np.zeros(1, "u8"), np.zeros(1, "i4")
    kernels.where(device, (), x, address)
    assert address[0] == x.ctypes.data
    threading.Timer(0.1, flag.fill, [1]).start()
    kernels.spin(device, (), flag)
    assert flag[0] == 1


def test_ctrl_c_ends_a_wait_and_the_program():
    run("oclcc", "-shared", "--images=native", HERE / "kernels.c", "-o", "kernels.so")
    script = """import numpy, oclkit
device, kernels = oclkit.Device(), oclkit.Module("kernels.so")
kernels.greet(device, (), 1), device.finish()
kernels.spin(device, (), numpy.zeros(1, "i4"))"""
    environment = {name: value for name, value in (os.environ | ON_CPU).items() if value}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) as process:
        try:
            assert process.stdout.readline() == "héllo 1\n"
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in process.communicate(timeout=30)[1]
        finally:
            process.kill()


def test_pip_installs_all_that_the_example_needs():
    run(sys.executable, "-m", "venv", "--system-site-packages", "venv")
    plain = {"PYTHONPATH": None, "PATH": "/usr/bin:/bin", "OPENCL_DIR": None, "LD_LIBRARY_PATH": None, "CPATH": None}
    run("venv/bin/pip", "install", "--no-index", ROOT, env=plain, timeout=900)
    write({"where.py": "import oclkit; print(oclkit.__file__)"})
    assert "venv" in run("venv/bin/python", "where.py", env=plain).stdout
    assert run("venv/bin/python", ROOT / "examples/python/heat.py", env=plain).stdout.endswith(": same as the host\n")
    assert "LLVM" in run("venv/bin/oclcc", "--version", env=plain).stdout
