"""OpenCL C at run time: its includes and its messages."""

import pytest
from mock_driver import mock
from support import on_nvidia, write

KERNEL = "kernel void k(global int *out) { out[get_global_id(0)] = VALUE; }"


def test_headers_as_users_save_them(probe):
    directory = "my 'head-gers', \\ $x"
    write(
        {
            "src/k.cl": b'\xef\xbb\xbf#include "near.h"\r\n/*\r\n#include "wrong.h"\r\n'
            b"*/ # include <far.h> // caf\xe9\r\n"
            b"#ifndef __OPENCL_VERSION__\r\n#include <host_only.h>\r\n#endif\r\n" + KERNEL.encode() + b" /* end */",
            "src/near.h": '#pragma once\n#include "near.h"\n#include <far.h>\n'
            "int near(void) { return 40; } // no newline",
            "src/wrong.h": "#error this is in a comment",
            f"{directory}/far.h": b'\xef\xbb\xbf#ifndef FAR\n#define FAR\n#include "src/near.h"\n'
            b"#define VALUE near() + D\n#endif",
        }
    )
    for expected in ["miss", "hit"]:
        result = probe("layer", f'-I "{directory}" -D D=2', "src/k.cl", env={"OCLKIT_LOG": 1})
        assert result.stdout == "42 42 42 42\n"
        assert f"cache {expected}" in result.stderr


def test_the_driver_decides_the_branches(probe):
    source = '#ifndef __OPENCL_VERSION__\n#include "host.h"\n#else\n#include "device.h"\n#endif\n'
    write({"k.cl": source + KERNEL, "host.h": "#define VALUE 1", "device.h": "#define VALUE 2"})
    assert probe("layer", "", "k.cl").stdout == "2 2 2 2\n"


def test_headers_are_found_without_oclcc(probe):
    write({"src/k.cl": '#include "a.h"\n' + KERNEL, "src/a.h": "#include <v.h>", "far/v.h": "#define VALUE 4"})
    assert probe("layer", "-Ifar", "src/k.cl", env={"OCLKIT_OCLCC": "/gone/oclcc"}).stdout == "4 4 4 4\n"


def test_computed_include_is_never_stale(probe):
    write({"k.cl": '#define NAME "v.h"\n#include NAME\n' + KERNEL, "v.h": "#define VALUE 5"})
    result = probe("layer", "", "k.cl", env={"OCLKIT_LOG": 1})
    assert result.stdout == "5 5 5 5\n"
    assert "cache skipped" in result.stderr


def test_a_file_that_includes_itself_as_a_template(probe):
    write(
        {
            "k.cl": '#include "twice.h"\n' + KERNEL,
            "twice.h": '#ifndef AGAIN\n#define AGAIN\n#define VALUE 1\n#include "twice.h"\n'
            "#else\n#undef VALUE\n#define VALUE 2\n#endif\n",
        }
    )
    assert probe("layer", "", "k.cl").stdout == "2 2 2 2\n"


def test_utf16_is_named(probe):
    write({"k.cl": '#include "v.h"\n' + KERNEL, "v.h": "#define VALUE 1".encode("utf-16")})
    assert "v.h is saved as UTF-16" in probe("layer", "", "k.cl", env=mock(), status=3).stderr


def test_errors_name_the_users_lines(probe):
    write(
        {
            "k.cl": '#if 0\n#include "a.h"\n#endif\n#include "a.h"\nint y = wrong_two;\n',
            "a.h": "//\n\nint x = wrong_one;\n",
        }
    )
    message = probe("layer", "", "k.cl", status=3).stderr
    assert "a.h:3:" in message
    assert "k.cl:5:" in message


def test_errors_name_the_users_lines_where_the_driver_ignores_line_directives(probe):
    write({"k.cl": '#if 0\n#include "a.h"\n#endif\n#include "a b.h"\nmock_mistake\n'})
    write({"a.h": "//\n", "a b.h": "//\n\nmock_mistake\n"})
    assert "\na b.h:3:1: error\nk.cl:5:1: error" in probe("layer", "", "k.cl", env=mock(), status=3).stderr


def test_missing_file(probe):
    assert "cannot read 'gone.cl': No such file" in probe("layer", "", "gone.cl", env=mock(), status=3).stderr


def test_errors_name_a_path_with_a_backslash_and_a_quote(probe):
    write({"k.cl": "#include <a.h>\n", 'c:\\new "x/a.h': b"\n//\nint x = wrong;\n"})
    assert 'c:\\new "x/a.h:3:' in probe("layer", """-I 'c:\\new "x'""", "k.cl", status=3).stderr


@pytest.mark.parametrize("options", ["", "-cl-opt-disable"])
def test_plain_inline_helper(probe, options):
    if options and on_nvidia():
        pytest.skip("NVIDIA's driver needs `static` there")
    write({"k.cl": "inline int seven(void) { return 7; }\n#define VALUE seven()\n" + KERNEL})
    assert probe("layer", options, "k.cl").stdout == "7 7 7 7\n"
