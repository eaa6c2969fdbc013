"""The conformance programs again, with many indices that each run `main` at the same time, in each image.

So they meet the vectoriser, the stack of an index and a shared heap. as_kernel.c or as_kernel.cc makes a kernel of a
program, and every index must log what gcc's build of that kernel does.
A sample runs by default, and all with OCLKIT_TEST_ALL=1.
"""

import array
import functools
import json
import math
import re
import struct
from pathlib import Path

import pytest
from conformance.programs import EVERYTHING, HERE, IN_C, IN_CXX, gcc_for, is_cxx, options_of, source_of
from support import BUILD, ROOT, on_nvidia, run

# This is several gangs and work-groups, and a part of one more.
INDICES = 301
REAL = 1

LEFT_OUT = {
    "ends the whole launch": "control/exit_through_calls control/exit_with_zero recursion/exit_from_the_depths",
    "needs the real main": "control/status_from_main recursion/main_calls_itself",
    "prints in a way that is not logged": """builtins/library_forms function_pointers/library_functions stdio/any_byte
        stdio/constant_formats stdio/results_of_printing stdio/strings_of_every_space stdio/two_streams
        variadics/logging_wrapper""",
    "writes a global whose address is in an initialiser, which that of a thread-local cannot be": """
        globals/address_as_integer globals/cyclic_initialisers globals/pointers_in_initialisers globals/static_locals""",
    "draws random numbers with no seed, which an index may not": "stdlib/random_sequences",
    "counts in static variables, which the indices share": "cxx/statics/first_use",
}
PROGRAMS = sorted({*IN_C, *IN_CXX} - {name for names in LEFT_OUT.values() for name in names.split()})
VECTORISED = """control/guarded_division control/into_a_loop floating/chaotic_map heap/rows_of_a_matrix
    pointers/one_helper_three_spaces variadics/integers""".split()
SAMPLE = (
    VECTORISED
    + """atomics/on_any_space function_pointers/state_machine globals/thread_local heap/churn
    heap/search_tree libm/trigonometry recursion/merge_sort stack/alloca_in_recursion stack/vla_in_a_loop
    cxx/containers/vector cxx/statics/local_tables cxx/virtuals/state_machine""".split()
)
# These call libm, whose last bits differ between devices.
INEXACT = (
    "libm/",
    "complex/",
    "function_pointers/libm_functions",
    "libraries/cglm",
    "cxx/libm/",
    "cxx/distributions/",
    "cxx/boost/",
    "cxx/eigen/",
    "cxx/glm/",
)


def gcc(name, *arguments):
    run(*gcc_for(name), "-fno-pie", "-no-pie", f"-I{ROOT}/runtime/include", *arguments)


def reference_log(name, *objects):
    """Returns None if the program crashes."""
    gcc(name, *objects, "-o", "reference", "-lm", "-latomic")
    result = run("./reference", status=None)
    assert not result.stdout + result.stderr, "the program prints in a way that as_kernel.c does not log"
    return array.array("Q", Path("reference.log").read_bytes()) if result.returncode == 0 else None


def with_read_only_variables(path):
    """A copy of an object, which crashes if it writes a global or a static variable."""
    renamings = [f"--rename-section=.{name}=.rodata,alloc,contents,load,readonly" for name in ("data", "bss")]
    run("objcopy", *renamings, path, "read-only.o")
    return "read-only.o"


def static_variables(node, at_file_scope=False):
    """Yields the declarations of variables with static storage from clang's tree."""
    if node.get("kind") == "VarDecl" and "tls" not in node and (at_file_scope or "storageClass" in node):
        yield node
    for child in node.get("inner", []):
        yield from static_variables(child, node.get("kind") == "TranslationUnitDecl")


def with_thread_locals(source, writable):
    """The text of a program in which the variables that are named in `writable` are thread-local."""
    tree = json.loads(run("clang-19", "-w", "-fsyntax-only", "-Xclang", "-ast-dump=json", source).stdout)
    starts = set()
    for variable in static_variables(tree):
        begin = variable["range"]["begin"]
        places = [begin] if "offset" in begin else [begin["spellingLoc"], begin["expansionLoc"]]
        if writable & {variable["name"], variable.get("mangledName")}:
            starts.update([place["offset"] for place in places if "includedFrom" not in place][:1])
    text = source.read_bytes()
    for start in sorted(starts, reverse=True):
        text = text[:start] + b"_Thread_local " + text[start:]
    return text


@pytest.fixture(scope="module")
def prepare(tmp_path_factory):
    @functools.cache
    def prepare(name):
        """Returns the arguments that compile a program as a kernel, and the log of one index."""
        source = source_of(name)
        flags = [HERE / f"as_kernel{source.suffix}", f'-DPROGRAM="{source}"', *options_of(name)]
        gcc(name, *flags, "-c", "-o", "program.o")
        symbols = run("nm", "program.o").stdout
        if re.search(r"\bU log_\b", symbols):
            flags.append("-DPRINTS_OUTSIDE_MAIN")
            gcc(name, *flags, "-c", "-o", "program.o")
        if is_cxx(name):
            # Here the indices share the static variables, so that they race to initialise them.
            log = reference_log(name, "program.o")
        elif (log := reference_log(name, with_read_only_variables("program.o"))) is None:
            log = reference_log(name, "program.o")
            copy = tmp_path_factory.mktemp("program") / source.name
            copy.write_bytes(with_thread_locals(source, set(re.findall(r" [bBdDV] ([^.\n]+)", symbols))))
            flags[1] = f'-DPROGRAM="{copy}"'
            assert reference_log(name, *flags) == log, "the program changes when its variables are thread-local"
        assert log and log[0] > 0, "the program logs nothing"
        return flags, log

    return prepare


@functools.cache
def images():
    platforms = json.loads(run("oclinfo", "--json").stdout)["platforms"]
    device = next(device for platform in platforms for device in platform["devices"] if device["selected"])
    return {"native": device["type"] == "cpu", "nvidia": on_nvidia(), "portable": True}


def entries(log):
    """The count, and then each value. A real number is a float, so that all NaNs look alike."""
    pairs = zip(log[1::2], log[2::2], strict=True)
    return [log[0], *(struct.unpack("d", struct.pack("Q", v))[0] if kind == REAL else v for kind, v in pairs)]


def agree(got, expected, exact):
    if isinstance(got, float) and isinstance(expected, float) and not exact and math.isfinite(expected):
        return math.isclose(got, expected, rel_tol=1e-5, abs_tol=1e-5)
    return repr(got) == repr(expected)


@pytest.mark.parametrize("image", ["native", "nvidia", "portable"])
@pytest.mark.parametrize("name", PROGRAMS if EVERYTHING else SAMPLE)
def test_every_index_logs_what_gcc_does(prepare, request, name, image):
    if not images()[image]:
        pytest.skip(f"the device does not run the {image} image")
    if (name, image) == ("globals/over_aligned", "portable") and not on_nvidia():
        request.applymarker(pytest.mark.xfail(reason="the driver's bug: see driver-bugs/pocl_private_alignment.c"))
    flags, expected = prepare(name)
    options = [f"--images={image}", "--heap-size=256M", "-fvectorize=always", "-fopt-info-vec"]
    remarks = run("oclcc", "-shared", "-w", *options, *flags, "-o", "program.so", "-lm").stderr
    if image == "native" and name in VECTORISED:
        assert "is vectorised" in remarks
    length = len(expected)
    # Saving a binary would make PoCL compile everything again.
    env = {"OCLKIT_IMAGE": image, "OCLKIT_CACHE": "read-only"}
    run(BUILD / "tests/launch-indices", "./program.so", INDICES, length, "logs", env=env)
    logs = array.array("Q", Path("logs").read_bytes())
    assert len(logs) == INDICES * length
    for index in range(INDICES):
        log = logs[index * length : (index + 1) * length]
        if index % 7 == 3:
            assert not any(log), f"the idle index {index} has written"
        elif log != expected:
            for position, (got, wanted) in enumerate(zip(entries(log), entries(expected), strict=True)):
                assert agree(got, wanted, not name.startswith(INEXACT)), f"index {index}, entry {position}"
