"""Casts of bytes to wider types work in every image, and cost aligned code nothing."""

import re
from pathlib import Path

import pytest
from support import run, write
from toolchain.kit import MARKS, PROGRAMS, host_flags, host_program, oclcc, run_checks

OCLGRIND = Path("/usr/lib/oclgrind/liboclgrind-rt-icd.so")
STB = Path("/usr/include/stb/stb_sprintf.h")
RIGHT = {"all": "ok", "lanes": "ok"}


def build(directory, *options):
    source = [PROGRAMS / "misaligned.c", "-fno-strict-aliasing", *options]
    oclcc(*source, "-o", "kernels.o", "--header=kernels.hpp", cwd=directory)
    run("gcc", "-c", *source, "-O0", "-o", "host.o", *host_flags("--cflags"), cwd=directory)
    return host_program(directory, PROGRAMS / "misaligned.cc", "kernels.o", "host.o")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return build(tmp_path_factory.mktemp("misaligned"))


@pytest.fixture
def strict_device():
    """Unlike a processor, Oclgrind reports each misaligned access."""
    if not OCLGRIND.exists():
        pytest.skip("needs Oclgrind")
    write({"vendors/oclgrind.icd": f"{OCLGRIND}\n"})
    return {"OCLKIT_DEVICE": "Oclgrind", "OCL_ICD_VENDORS": f"{Path.cwd()}/vendors/", "OCL_ICD_FILENAMES": None}


def test_results_are_gccs(program, image):
    assert run_checks(program, OCLKIT_IMAGE=image) == RIGHT


def test_no_access_is_misaligned(program, strict_device):
    assert run_checks(program, **strict_device) == RIGHT


@pytest.mark.skipif(not STB.exists(), reason="needs libstb-dev")
def test_stb_sprintf(strict_device):
    program = build(".", "-DSTB_SPRINTF_IMPLEMENTATION", "-O0")
    assert run_checks(program, **strict_device) == RIGHT


ALIGNED = """
    #include <stdint.h>
    #include <stdlib.h>
    struct node { struct node *next; const char *name; uint32_t *counts; int value; };
    __attribute__((noinline)) static void *allocate(size_t size) { return calloc(1, size); }
    __attribute__((noinline)) static int first(const void *p) { return *(const int *)p; }
    __attribute__((noinline)) static int walk(const struct node *n) {
      int sum = 0;
      for (; n; n = n->next) sum += n->value + *n->name + n->counts[1];
      return sum;
    }
    OCL_KERNEL void k(ocl_index i, int *out, const char *text, void *any, uint32_t *counts) {
      struct node *list = NULL;
      for (int n = 0; n < out[i]; ++n) {
        struct node *made = allocate(sizeof *made);
        *made = (struct node){list, text + n, counts + n, n};
        list = made;
      }
      ptrdiff_t row = 16 * i;
      out[i] = walk(list) + first(out + i) + ((int *)any)[i] + *(const int *)(text + row + 4) +
               *(const int *)(((uintptr_t)(text + i) + 3) & ~(uintptr_t)3) + *(const int *)(text + STEP * i);
    }
    """


@pytest.mark.parametrize(("step", "count"), [(4, 0), (3, 1)])
def test_aligned_accesses_stay_whole(step, count):
    write({"k.c": ALIGNED})
    code = oclcc(*MARKS, f"-DSTEP={step}", "-O0", "--emit=llvm", "k.c").stdout
    assert len(re.findall(r"(?:load|store) (?:i32|i64|ptr)\b.*, align [12]\b", code)) == count
