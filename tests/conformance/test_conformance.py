"""C and C++ programs must do under `oclcc --run` what they do when gcc builds them.

Each runs at -O0 or -O2, in turn; with OCLKIT_TEST_ALL=1, at both, and all those in C++ run and not a sample.
docs/drivers.md says how to choose a driver.
"""

import functools
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from conformance.programs import ARM, EVERYTHING, IN_C, cxx_programs, gcc_for, options_of, source_of
from support import ROOT, run, write

CXX = cxx_programs("""algorithms/sorting atomics/integers boost/gamma_and_beta classes/copies_and_moves containers/hash_tables
    containers/vector_of_vectors distributions/continuous eigen/geometry glm/camera includes/iostream
    inheritance/diamond lambdas/in_std_function statics/computed_globals values/variants virtuals/expression_tree""")
LIBRARIES = [name for name in IN_C if name.startswith("libraries/")]
POCL = "Portable Computing Language"
OCLGRIND = Path("/usr/lib/oclgrind/liboclgrind-rt-icd.so")
HAVE_ALL_EXTENSIONS = [POCL, "Oclgrind", "Intel(R) OpenCL", "NVIDIA CUDA"]
LEVELS = ["-O0", "-O2"]

NEVER_BUILT = "rusticl_inlines_everything.cl"
# For a platform and its driver's version: the programs that it gets wrong, each with the reproducer of its bug.
EXPECTED_FAILURES = {
    ("Oclgrind", "Oclgrind 21.10"): {"floating/integer_conversions": "oclgrind_long_to_float.cl"},
    ("rusticl", "22.3.6"): {
        "function_pointers/library_functions": NEVER_BUILT,
        "functions/doubling_call_tree": NEVER_BUILT,
        "globals/over_aligned": "rusticl_constant_alignment.cl",
        "integers/conversions_and_comparisons": "rusticl_widened_comparison.cl",
        "integers/idioms": "rusticl_widened_comparison.cl",
        "libraries/xxhash_streaming": NEVER_BUILT,
        "stdlib/quotients": "rusticl_absolute_value.cl",
        "string/copy_at_every_alignment": "rusticl_widened_comparison.cl",
        "variadics/sixteen_byte_alignment": "rusticl_private_alignment.cl",
        "vectors/passed_and_stored": "rusticl_unused_copy.cl",
    },
}


def with_levels(names):
    if EVERYTHING:
        return [(name, level) for name in names for level in LEVELS]
    return [(name, LEVELS[i % 2]) for i, name in enumerate(names)]


def outcome(result):
    return result.returncode, result.stdout, re.sub(r"MESA: warning: Treating load_kernel_arg.*\n", "", result.stderr)


@functools.cache
def driver(**env):
    platforms = json.loads(run("oclinfo", "--json", env=env).stdout)["platforms"]
    return next((p["name"], d["driver_version"]) for p in platforms for d in p["devices"] if d["selected"])


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    executable = tmp_path_factory.mktemp("gcc") / "reference"

    @functools.cache
    def reference(name):
        run(*gcc_for(name), *options_of(name), source_of(name), "-o", executable, "-lm", "-latomic")
        result = run(*[ARM] * bool(ARM), executable, status=None)
        assert result.stdout, "the program prints nothing"
        return outcome(result)

    return reference


@pytest.fixture
def compare(reference, request):
    def compare(name, level, **env):
        if bug := EXPECTED_FAILURES.get(driver(**env), {}).get(name):
            request.applymarker(pytest.mark.xfail(reason=f"the driver's bug: see driver-bugs/{bug}"))
            assert bug != NEVER_BUILT, "not run, since the driver would take too long"
        flags = ["-w", level, *options_of(name), *["--target=aarch64-linux-gnu"] * bool(ARM)]
        result = run("oclcc", "--run", *flags, source_of(name), status=None, env=env)
        lack = re.search(r"the device lacks (cl_khr_fp64|cl_khr_int64_base_atomics)", result.stderr)
        if lack and driver(**env)[0] not in HAVE_ALL_EXTENSIONS:
            pytest.skip(lack[0])
        assert outcome(result) == reference(name)

    return compare


@pytest.fixture(scope="module")
def oclgrind(tmp_path_factory):
    vendors = tmp_path_factory.mktemp("vendors")
    write({vendors / "oclgrind.icd": f"{OCLGRIND}\n"})
    return {"OCLKIT_DEVICE": "Oclgrind", "OCL_ICD_VENDORS": f"{vendors}/", "OCL_ICD_FILENAMES": None}


@pytest.mark.parametrize(("name", "level"), with_levels(IN_C + CXX))
def test_on_the_device(compare, name, level):
    compare(name, level, OCLKIT_IMAGE=os.environ.get("OCLKIT_IMAGE", "portable"))


@pytest.mark.parametrize("level", ["-O0", "-O1", "-fno-unroll-loops"])
def test_long_double_in_a_loop_is_folded_where_clang_would_not_unroll(compare, level):
    compare("cxx/distributions/continuous", level, OCLKIT_IMAGE="portable")


@pytest.mark.parametrize(
    "name", sorted({*IN_C[::5], *CXX, *LIBRARIES, "complex/functions", "stdlib/host_code_never_reached"})
)
def test_as_machine_code(compare, name):
    compare(name, "-O2", OCLKIT_IMAGE="native", OCLKIT_DEVICE=POCL)


@pytest.mark.skipif(not shutil.which("nvidia-smi"), reason="needs an NVIDIA GPU")
@pytest.mark.parametrize("name", LIBRARIES + CXX)
def test_in_the_nvidia_image(compare, name):
    compare(name, "-O2", OCLKIT_IMAGE="nvidia", OCLKIT_DEVICE="NVIDIA")


@pytest.mark.skipif(not OCLGRIND.exists(), reason="needs Oclgrind")
@pytest.mark.parametrize(
    ("name", "level"), with_levels(sorted({*IN_C[:: 5 if EVERYTHING else 10], "punning/misaligned_in_any_space"}))
)
def test_makes_no_invalid_access(compare, oclgrind, name, level):
    """Oclgrind reports them on stderr, which is compared too."""
    compare(name, level, OCLKIT_IMAGE="portable", **oclgrind)


def test_csmith():
    assert "6 passed" in run(ROOT / "bin/csmith-run", "1-6", "--gcc-timeout=10", timeout=900).stdout
