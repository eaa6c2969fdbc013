"""Existing Libcl projects, with and without edits, after the steps of the migration page."""

import re
import shutil
from pathlib import Path

import pytest
from layers.kit import PROGRAMS, build, need
from layers.pages import follow
from support import BUILD, ROOT, run, write

PARAGRAPHS = (PROGRAMS / "libcl_steps.c").read_text().split("\n\n")[1:]
STEPS = {re.search(r"(\w+)\(", text)[1]: f'#include "../includes/libcl.h"\n{text}\n' for text in PARAGRAPHS}
USER_STRUCTS = """
    #ifndef CL_USER_STRUCTS_H
    #define CL_USER_STRUCTS_H
    #include "kernel_structs.h"
    typedef struct s_elements { int *a, *b, NDRANGE; char *kernel_name, *function_name, *include_flag; t_test *test; } t_elems;
    typedef struct s_cl_items { cl_mem a_mem_obj, b_mem_obj, c_mem_obj, test_mem_obj; } t_cl_items;
    #endif
    """
KERNEL = """
    #include "kernel_structs.h"
    #ifndef FIRST
    #define FIRST 0
    #endif
    __kernel void add(__global const int *a, __global const int *b, __global int *c, __constant t_test *test) {
      const int i = get_global_id(0);
      c[i] = FIRST + a[i] + b[i] + test->last + get_local_size(0);
    }"""
MAIN = """
    #include "libcl.h"
    int main(void) {
      t_test test = {.last = 300};
      t_cl *cl = init_opencl_structs();
      t_elems *elems = init_opencl_elems(128, "kernels/kernel.cl", "add", "-I ./kernel_includes");
      elems->test = &test;
      for (int round = 1; round <= 2; ++round) {
        for (int i = 0; i < 128; ++i) elems->a[i] = i, elems->b[i] = 1000 * round - i;
        printf("%d ", opencl_calc(cl, elems)[127]);
        cl_clean_up(cl);
        cl_clean_up_all(cl);
      }
      cl_clean_structs(cl, elems);
    }"""
MAKEFILE = """
    cl_test: main.c FORCE
    \t$(MAKE) -C libcl
    \tgcc -Wall -Wextra -Werror -framework OpenCL -I libcl/includes -I kernel_includes main.c libcl/libcl.a -o $@
    FORCE:
    """


@pytest.fixture(autouse=True)
def project(in_scratch_directory):
    need("make")
    theirs = ["includes/libcl.h", "includes/cl_structs.h", "includes/cl_errors.h", "Makefile", "libcl.a"]
    write({f"libcl/{name}": "#error this is the original's file\n" for name in theirs})
    write(
        {
            "Makefile": MAKEFILE,
            "main.c": MAIN,
            "kernels/kernel.cl": KERNEL,
            "kernel_includes/kernel_structs.h": "typedef struct s_test { int unused[100], last; } t_test;\n",
            "libcl/includes/cl_user_structs.h": USER_STRUCTS,
        }
    )


def keep(names):
    for name in STEPS:
        path = Path(f"libcl/srcs/{name}.c")
        if name not in names:
            path.unlink(missing_ok=True)
        elif not path.exists():
            write({path: STEPS[name]})


def edit(name, old, new):
    assert old in STEPS[name]
    write({f"libcl/srcs/{name}.c": STEPS[name].replace(old, new)})


def printed():
    run("make")
    # glibc then fills what malloc returns, and what free takes.
    return run("./cl_test", env={"MALLOC_PERTURB_": 165}).stdout


def test_unedited_sources_build_and_any_may_go():
    keep(STEPS)
    assert "warning" not in follow("Libcl").stderr
    assert printed() == "1364 2364 "
    names = list(STEPS)
    for kept in (names[::2], names[1::2], names[:2] + names[-5:], []):
        keep(kept)
        assert printed() == "1364 2364 ", kept


def test_edits_take_effect():
    edit("exec_kernel", "group = 64", "group = 16")
    follow("Libcl")
    assert printed() == "1316 2316 "
    edit("create_program", "FIRST 0", "FIRST 50000")
    edit("cpy_to_buffs", "NDRange, b,", "NDRange, a,")
    assert printed() == "50570 50570 "
    Path("libcl/srcs/deeper").mkdir()
    Path("libcl/srcs/exec_kernel.c").rename("libcl/srcs/deeper/launch.c")
    Path("libcl/srcs/cpy_to_buffs.c").unlink()
    assert printed() == "51316 52316 "


def test_edits_of_the_first_generation_take_effect():
    source = """
        #include "libcl.h"
        void prep_kernel(t_cl *cl, char *function_name) {
          create_program(cl);
          build_program(cl, "-D FIRST=70000");
          cl->context->kernel = clCreateKernel(cl->context->program, function_name, NULL);
          set_kernel_args(cl);
        }"""
    write({"libcl/srcs/prep.c": source})
    follow("Libcl")
    assert printed() == "71364 72364 "


def test_edits_that_do_not_fit_stop_the_build():
    edit("read_buff", "int *read_buff", "void *read_buff")
    assert "libcl/srcs/read_buff.c does not fit" in follow("Libcl", status=2).stderr
    write({"libcl/srcs/read_buff.c": STEPS["read_buff"]})
    shutil.copy(BUILD / "lib/oclkit/libcl_data.c", "libcl")
    assert re.search(r"read_buff\.o.*multiple definition of .read_buff", run("make", status=2).stderr, re.DOTALL)


def test_wider_elements_are_refused():
    write({"libcl/includes/cl_user_structs.h": USER_STRUCTS.replace("int *a, *b,", "long *a, *b; int")})
    assert "a and b of t_elems have another size" in follow("Libcl", "./cl_test", status=1).stderr


@pytest.mark.parametrize(
    "making",
    [
        'init_opencl_elems(128, "kernels/kernel.cl", "add")',
        '(init_opencl_elems)(128, "kernels/kernel.cl", "add", NULL)',
        'malloc(sizeof *elems); *elems = (t_elems){malloc(512), malloc(512), 128, "kernels/kernel.cl", "add", 0, 0}',
    ],
)
def test_toolkits_library_passes_all_of_t_test(making):
    write({"main.c": re.sub(r"init_opencl_elems\(.*\)", making, MAIN)})
    assert run(build("main", "-Ikernel_includes", "main.c", "-lcl", "-lOpenCL")).stdout == "1364 2364 "


def test_toolkits_library_refuses_structs_that_it_does_not_know():
    for name in ("libcl.h", "cl_structs.h", "cl_errors.h"):
        shutil.copy(ROOT / "runtime/compat/libcl/include" / name, "libcl/includes")
    line = ["main", "-Ikernel_includes", "-Ilibcl/includes", "main.c", "-lcl", "-lOpenCL"]
    assert run(build(*line)).stdout == "1364 2364 "
    write({"main.c": MAIN.replace(', "-I ./kernel_includes"', "")})
    assert "the size of t_test is not known" in run(build(*line), status=1).stderr
    write({"libcl/includes/cl_user_structs.h": USER_STRUCTS.replace("int *a,", "char mine[40]; int *a,")})
    assert "members that -lcl lacks" in run(build(*line), status=1).stderr
