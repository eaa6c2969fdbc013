"""A kernel never silently reads the first value of a variable that the host has set."""

from pathlib import Path

import pytest
from checks.kernels import assert_refused, c_kernels, complaints, needs_flang
from support import run, write
from toolchain.kit import assert_mentions, host_flags, oclcc

LAUNCH = Path(__file__).parent / "programs/launch.c"
MODEL = """
    #include <oclkit/kernel.h>
    OCL_EXPORT int gain;
    int plain, started = 3, steps, untouched = 4, table[4] = {1, 2, 3, 4}, daylight, *address;
    __attribute__((visibility("hidden"))) int hidden;
    struct { int used, unused; const char *name; } options = {1, 2, "name"}, others = {1, 2, "name"};
    static int own, scratch[2], ready, squares[4];
    static int square(int k) {
      if (!ready) for (int j = 0; j < 4; ++j) squares[j] = j * j;
      ready = 1;
      return squares[k];
    }
    static int first(const int *values) { return *values; }
    OCL_KERNEL void of_gain(int *out) { *out = gain; }
    OCL_KERNEL void of_plain(int *out) { *out = first(&plain); }
    OCL_KERNEL void of_started(int *out) { *out = started; }
    OCL_KERNEL void of_steps(int *out) { *out = ++steps; }
    OCL_KERNEL void of_table(int *out) { *out = table[*out & 3] > 0; }
    OCL_KERNEL void of_address(int *out) { *out = address != 0; }
    OCL_KERNEL void of_hidden(int *out) { *out = hidden; }
    OCL_KERNEL void of_options(int *out) { *out = options.used; }
    OCL_KERNEL void of_own(int *out) { *out = own; }
    OCL_KERNEL void start(int *out) { *out = plain = 5; }
    OCL_KERNEL void harmless(int *out) {
      scratch[*out & 1] = square(3);
      *out = scratch[*out & 1] + untouched + others.used + (others.name != 0) + daylight;
    }
    void change(void) {
      gain = plain = started = steps = table[2] = hidden = options.used = others.unused = own = 7;
      address = table;
      int out = 0;
      harmless(&out);
    }
"""
CHANGED = ["gain", "plain", "started", "steps", "table", "address", "hidden", "options", "own"]


def launcher(*inputs, compiler="gcc"):
    run(compiler, "-O2", "-I.", LAUNCH, *inputs, "m.o", "-o", "launch", *host_flags("--cflags", "--libs"))
    return lambda *steps, **env: run("./launch", *steps, env=env).stdout.splitlines()


def assert_all_refused(lines, names):
    assert [line.split(" reads ")[0] for line in lines] == [f"of_{name}" for name in names]
    for line, name in zip(lines, names, strict=True):
        assert_mentions(line, f"'{name}'", "the host has changed", f"call set_{name}")


@pytest.fixture
def model():
    write({"model.c": MODEL})
    oclcc("model.c", "-w", "-o", "m.o", "--c-header=m.h")


def test_a_launch_names_what_the_host_has_changed(model, image):
    launch = launcher("model.c")
    kernels = [f"of_{name}" for name in CHANGED]
    assert launch("-", *kernels, OCLKIT_IMAGE=image) == "0 0 3 1 1 0 0 1 0".split()
    assert_all_refused(launch("-", "host", *kernels, OCLKIT_IMAGE=image), CHANGED)
    first, again, later = launch("-", "of_started", "of_started", "host", "of_started", OCLKIT_IMAGE=image)
    assert (first, again) == ("3", "3")
    assert_all_refused([later], ["started"])
    steps = ["host", "harmless", "set", "of_gain", "start", "of_plain"]
    assert launch("-", *steps, OCLKIT_IMAGE=image) == ["15", "9", "5", "5"]


@pytest.mark.parametrize("how", ["stripped", "library", "shared module"])
def test_the_hosts_copy_is_found(model, how):
    names, module, inputs = CHANGED, "-", ["model.c"]
    if how == "stripped":
        names, inputs = CHANGED[:-1], ["model.c", "-s"]
    elif how == "library":
        run("gcc", "-shared", "-fPIC", "model.c", "-o", "libmodel.so", *host_flags("--cflags"))
        write({"use.c": "extern int untouched;\nint use(void) { return untouched; }"})
        inputs = ["use.c", Path("libmodel.so").resolve()]
    else:
        oclcc("-shared", "m.o", "-w", "-o", "m.so")
        module = "./m.so"
    *refused, harmless = launcher(*inputs)(module, "host", *(f"of_{name}" for name in names), "harmless")
    assert_all_refused(refused, names)
    assert harmless == "15"


@pytest.mark.parametrize("option", ["-pie", "-no-pie"])
def test_a_pointer_that_the_host_moves(option):
    source = """
        #include <oclkit/kernel.h>
        static const int one = 1, two = 2;
        const int *chosen = &one;
        OCL_EXPORT int gain;
        OCL_KERNEL void of_chosen(int *out) { *out = *chosen; }
        void change(void) { chosen = &two; }
    """
    write({"model.c": source})
    oclcc("model.c", "-w", "-o", "m.o", "--c-header=m.h")
    before, after = launcher("model.c", option)("-", "of_chosen", "host", "of_chosen")
    assert before == "1"
    assert_all_refused([after], ["chosen"])


def test_other_things_of_the_same_name_are_no_copies(model):
    host = "double plain; static int own; int steps(void) { return own; }\nvoid change(void) { plain = 0.1; own = 1; }"
    write({"host.c": host})
    assert launcher("host.c")("-", "host", "of_plain", "of_own", "of_steps") == ["0", "0", "1"]


@needs_flang
def test_fortran():
    source = """
        module model
          integer :: gain, plain, started = 3, untouched = 4
          integer, private :: own
          !$ocl export(gain)
        contains
          subroutine change() bind(C)
            common /tuning/ i, j /other/ k, l(2), m
            gain = 7; plain = 7; started = 7; own = 7; j = 7; k = 7; m = 7
          end subroutine
    """
    common = "common /tuning/ i, j /other/ k, l(2), m\n"
    values = {name: name for name in ["gain", "plain", "started", "own"]} | {"tuning": "j"}
    for name, value in (values | {"harmless": "untouched + i + l(iand(out(1), 1) + 1)"}).items():
        source += (
            f"!$ocl kernel\nsubroutine of_{name}(out)\ninteger :: out(1)\n{common}out(1) = {value}\nend subroutine\n"
        )
    write({"model.f90": source + "end module\n"})
    oclcc("model.f90", "-w", "-o", "m.o", "--c-header=m.h")
    launch = launcher("model.f90", compiler="gfortran")
    *refused, harmless, gain = launch("-", "host", *(f"of_{name}" for name in values), "of_harmless", "set", "of_gain")
    assert_all_refused(refused, list(values))
    assert_mentions(refused[-1], "'j' of 'tuning'", "!$ocl export(tuning)")
    assert (harmless, gain) == ("4", "9")


TABLES = """
#include <string.h>
static float squares[8], grid[2][4], lazy[8], cleared[8], palette[8], defaults[2] = {1, 2}, by_kernel[8];
static struct { int n; float values[8]; } state;
static int use_palette, level;
static char prefix[8];
float shared[8];
OCL_EXPORT float exported[8];
static void fill(float *to) { for (int k = 0; k < 8; ++k) to[k] = k * k; }
static float look_up(const float *in, int k) { return in[k]; }
void prepare(const float *from) {
  fill(squares), fill(shared), fill(exported), fill(state.values), fill(palette), fill(by_kernel);
  memcpy(grid, from, sizeof grid), memset(cleared, 0, sizeof cleared), strcpy(prefix, "x");
  use_palette = level = defaults[0] = 3;
}
"""
UNFILLED = {
    "y[i] = squares[i];": "'squares' would be all zeros on a device: only 'prepare'",
    "y[i] = look_up(shared, i);": "OCL_EXPORT",
    "y[i] = grid[1][i];": "'grid'",
    "y[i] = state.values[i];": "'state'",
}
FILLED = [
    "y[i] = exported[i] + cleared[i] + defaults[i] + level + strlen(prefix);",
    "if (use_palette) y[i] = palette[i];",
    "if (!lazy[7]) fill(lazy); y[i] = lazy[i];",
    "y[i] = by_kernel[i];",
    "void |\n fill(by_kernel);",
]


def test_a_table_that_only_the_host_fills():
    bodies = [*UNFILLED, *FILLED]
    found = complaints("k.c", c_kernels(TABLES, "ocl_index i, float *y", bodies), bodies, "-w")
    assert_refused(found, UNFILLED)
    assert set(found) == set(UNFILLED)


@needs_flang
def test_a_fortran_table_that_only_the_host_fills():
    source = "module m\nreal :: t(8)\ncontains\nsubroutine prepare\nt = [(k * k, k = 1, 8)]\nend subroutine\n"
    source += "!$ocl kernel index(i)\nsubroutine k0(i, y)\nreal :: y(*)\ny(i) = t(i)\nend subroutine\nend module\n"
    assert_mentions(complaints("k.f90", source, ["k0"])["k0"], "'t'", "'prepare' (k.f90:4)", "!$ocl export(t)")


CXX_MODEL = """
    #include <cmath>
    #include <memory>
    #include <oclkit/kernel.h>
    #include <vector>
    struct Params { char tag; int g; Params() : tag(1), g(2) {} virtual int get() const { return g; } };
    struct Root { int g; Root() : g(std::cbrt(27.5)) {} };
    struct Single { int g = 4; static Single &get() { static Single one; return one; } };
    struct Plain { int g; Plain() : g(9) {} };
    Params built;
    namespace { Params own; }
    OCL_EXPORT Plain plain;
    OCL_EXPORT int gain;
    int base = 6, derived = base - 1, input = 3;
    std::vector<int> filled;
    OCL_KERNEL void of_built(int *out) { *out = built.g; }
    OCL_KERNEL void of_own(int *out) { *out = own.g; }
    OCL_KERNEL void of_plain(int *out) { *out = plain.g; }
    OCL_KERNEL void of_derived(int *out) { *out = derived; }
    OCL_KERNEL void of_one(int *out) { *out = Single::get().g; }
    OCL_KERNEL void of_filled(int *out) { *out = filled.size(); }
    OCL_KERNEL void of_input(int *out) { static const int twice = 2 * input; *out = twice; }

    Root root;
    std::vector<int> sized(9);
    const auto owner = std::make_unique<int>(8);
    static Root &late() { static Root only; return only; }
    OCL_KERNEL void of_root(int *out) { *out = root.g; }
    OCL_KERNEL void of_sized(int *out) { *out = sized[0]; }
    OCL_KERNEL void of_owner(int *out) { *out = *owner; }
    OCL_KERNEL void of_only(int *out) { *out = late().g; }

    const std::vector<int> table(4, 10);
    static const Root &fixed() { static Root root; return root; }
    static int squares[4];
    static bool fill() { for (int k = 0; k < 4; ++k) squares[k] = k * k; return true; }
    static const bool ready = fill();
    OCL_KERNEL void harmless(int *out) {
      static int local = std::cbrt(1000000.5);
      *out = table[1] + fixed().g + squares[*out & 2] * ready + local;
    }
    extern "C" void change() {
      built.g = own.g = plain.g = derived = Single::get().g = input = root.g = sized[0] = *owner = late().g = 0;
      filled.assign(3, 1);
      int out = 0;
      harmless(&out);
    }
"""


def test_variables_that_cxx_initialises(image):
    write({"model.cc": CXX_MODEL})
    oclcc("model.cc", "-w", "-o", "m.o", "--c-header=m.h", f"--images={image}")
    compared, unknown = "built own plain derived one filled input".split(), "root sized owner only".split()
    kernels = [f"of_{name}" for name in compared + unknown]
    launch = launcher("model.cc", "-lstdc++", "-lm")
    assert launch("-", *kernels[: len(compared)]) == "2 2 9 5 4 0 6".split()
    *lines, harmless = launch("-", "host", *kernels, "harmless")
    for name, line in zip(compared + unknown, lines, strict=True):
        assert_mentions(line, f"{name}'", "host has changed" if name in compared else "Make it const")
    assert "OCL_EXPORT" not in lines[compared.index("filled")]
    assert harmless == "113"

    write({"other.c": "void change(void) {}"})
    assert launcher("other.c")("-", *kernels) == "2 2 9 5 4 0 6 3 0 8 3".split()


@pytest.mark.parametrize("name", ["model.c", "model.cc"])
@pytest.mark.parametrize("is_included", [False, True])
def test_statics_that_the_host_changes_through_functions(name, is_included):
    source = """
        #include <oclkit/kernel.h>
        OCL_EXPORT int gain;
        static int own = 2;
        int *setting(void) { static int level = 4; return &level; }
        int knob(int to) { static int value = 3; if (to) value = to; return value; }
        int next(void) { static int count; return ++count; }
        OCL_KERNEL void of_own(int *out) { *out = own; }
        OCL_KERNEL void of_level(int *out) { *out = *setting(); }
        OCL_KERNEL void of_value(int *out) { *out = knob(0); }
        OCL_KERNEL void harmless(int *out) { *out = next(); }
        void change(void) __asm__("change");
        void change(void) { own = *setting() = knob(5) + next(); }
    """
    write({name: source, f"whole_{name}": f'#include "{name}"'})
    oclcc(name, "-o", "m.o", "--c-header=m.h", "-w")
    launch = launcher(f"whole_{name}" if is_included else name)
    names = ["own", "level", "value"]
    kernels = [f"of_{name}" for name in names]
    lines = launch("-", *kernels, "host", *kernels, "harmless")
    assert lines[:3] + lines[6:] == ["2", "4", "3", "1"]
    for variable, line in zip(names, lines[3:6], strict=True):
        assert_mentions(line, f"{variable}'", "the host has changed")
