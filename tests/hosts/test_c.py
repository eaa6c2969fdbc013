"""The C API and its stubs."""

import pytest
from support import BUILD, run, write

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"]


@pytest.mark.parametrize("compiler", ["gcc -std=c11 -O2", "clang-19"])
def test_api(programs, link_line, compiler):
    run(*compiler.split(), *STRICT, "api.c", "kernels.o", *link_line)
    assert run("./a.out").stdout == "0 failures\n"


def test_header_serves_c99_and_cxx(programs):
    write({"both.c": "#include <oclkit/oclkit.h>\nint main(void) { oclkit_check(oclkit_finish(NULL)); }\n"})
    run("g++", "-std=c++11", *STRICT, "-fsyntax-only", f"-I{BUILD}/include", "both.c")
    run("gcc", "-std=c99", *STRICT, f"-I{BUILD}/include", "both.c", f"-L{BUILD}/lib", "-lOclWrapper", "-lOpenCL")
    assert run("./a.out", status=1).stderr == "oclkit: error: the device was never opened, or has been closed\n"


PRELUDE = """
    #include "kernels.h"
    #include "particle.h"
    struct swapped { float y, x; };
    struct whole { int x, y; };
    struct shorter { struct vec at; double mass; short tags[2]; };
    void f(oclkit_device *d, oclkit_float_buffer x, oclkit_double_buffer xd, oclkit_int_buffer grid, float *host,
           double *real, const double *fixed, int *bins, struct vec v, struct swapped s, struct whole w) {
      OCLKIT_BUFFER(struct particle) good = {0};
      OCLKIT_BUFFER(struct shorter) bad = {0};
"""


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("kernels_saxpy(d, 1, 2, x, x)", ("x)", "xd)"), "argument 3 'y' is 'float *', so pass a buffer of float"),
        ("kernels_saxpy(d, 1, 2, x, x)", ("x)", "host)"), "so pass a buffer of float"),
        ("kernels_saxpy(d, 1, 2, x, x)", ("1", "1.5"), "a range is an integer"),
        ("kernels_saxpy(d, 1, 2, x, x)", ("2, ", ""), "requires 5 arguments"),
        ("kernels_label(d, {1, 1}, 2, 2, grid)", ("2, grid", "2.5, grid"), "'ny' is 'int', so pass an integer"),
        ("kernels_survey(d, 1, xd, real, bins)", ("real", "host"), "or a pointer to double"),
        ("kernels_survey(d, 1, xd, real, bins)", ("real", "fixed"), "that is not const"),
        ("kernels_push(d, 1, good, v)", ("v)", "s)"), "member 'x' of 'struct vec' has 4 bytes, from byte 0"),
        ("kernels_push(d, 1, good, v)", ("v)", "w)"), "member 'x' of 'struct vec' is 'float'"),
        ("kernels_push(d, 1, good, v)", ("good", "bad"), "member 'tags' of 'struct particle' has 6 bytes"),
        ("kernels_get_gain(d, real)", ("real", "host"), "variable 'gain' is 'double'"),
        ("oclkit_read(x, host, 1)", ("host", "real"), "do not have the type of the buffer's"),
    ],
)
def test_wrong_argument_does_not_compile(programs, right, wrong, message):
    def compile_(call, status):
        write({"call.c": f"{PRELUDE}{call}; }}"})
        return run("gcc", "-fsyntax-only", f"-I{BUILD}/include", "call.c", status=status).stderr

    compile_(right, 0)
    assert message in compile_(right.replace(*wrong), 1).replace("\\'", "'")
