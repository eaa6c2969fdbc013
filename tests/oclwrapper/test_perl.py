"""Modules OclWrapper and CTypes."""

import os
from pathlib import Path

import pytest
from oclwrapper.kit import KIT, PROGRAMS, TWO_CPUS, failure, scons
from support import run, write

SHOW_NTH = """
    use OclWrapper; use CTypes 'int';
    my $ocl = new OclWrapper('kernels.cl', 'macros');
    $ocl->setRange(1, 1);
    $ocl->runKernel($ocl->makeWriteBuffer(int, 2, \\my @seen));
    print $seen[0];
"""


def test_modules_need_no_compiler():
    perl = run("perl", "-e", "print $^X").stdout
    write({"bin/.keep": ""})
    Path("bin/ld").symlink_to("/usr/bin/ld")  # PoCL links its kernels
    assert run(perl, PROGRAMS / "module.pl", env={"PATH": Path("bin").resolve()}).stdout.endswith("\n1..26\n")


def test_sum_in_the_classic_form():
    write(
        {
            "sum.cl": """
            __kernel void partial_sums(__global const float *cells, __global float *sums, unsigned width) {
              if (get_local_id(0)) return;
              float sum = 0;
              for (unsigned i = get_group_id(0); i < width * width; i += get_num_groups(0)) sum += cells[i];
              sums[get_group_id(0)] = sum;
            }
            """,
            "sum.pl": """
            use OclWrapper;
            use CTypes qw(float unsigned int);
            my ($width, $count, $total) = (20, 400, 0);
            my $device = new OclWrapper('sum.cl', 'partial_sums');
            my $groups = $device->getMaxComputeUnits();
            my ($cells, $sums) = ($device->makeReadBuffer(float, $count), $device->makeWriteBuffer(float, $groups));
            $device->setArrayArg(0, $cells);
            $device->setArrayArg(1, $sums);
            $device->setConstArg(2, unsigned int, $width);
            $device->writeArray($cells, float, $count, [1 .. $count]);
            $device->run($groups * 16, 16);
            $total += $_ for @{ $device->readArray($sums, float, $groups) };
            print $total;
            """,
        }
    )
    assert run("perl", f"-I{KIT}/Perl", "sum.pl", env={"PERL5LIB": None, "OPENCL_DIR": None}).stdout == "80200"


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("new OclWrapper('absent.cl', 'k')", "absent.cl"),
        ("new OclWrapper('other.cl', 'k')", "answer"),
        ("$ocl->makeReadBuffer(3, 4)", "'3' is not one of the types"),
        ("$ocl->makeReadBuffer(float, -1)", "'-1', not a count, at -e line 1"),
        ("$ocl->writeArray($x, float, 4, [1, 2])", "has 2 elements, but 4"),
        ("$ocl->writeArray($x, float, 2, [1, 'two'])", '"two" isn\'t numeric'),
        ("$ocl->writeArray($x, float, 1, 5)", "not an array reference"),
        ("$ocl->readArray($x, float, 5)", "the buffer has 16 bytes"),
        ("$ocl->readBuffer($x)", "without an array"),
        ("$ocl->setArrayArg(0, [])", "not a buffer"),
        ("$ocl->setConstArg(2, double, 1)", "argument 2 'a'"),
        ("$ocl->runKernel($x, $x, 2)", "makeConstArg"),
        ("$ocl->run(4, 0)", "not set"),
    ],
)
def test_mistakes(statement, cause):
    start = "my $ocl = new OclWrapper('kernels.cl', 'scale'); my $x = $ocl->makeReadBuffer(float, 4)"
    script = f"{start}; END {{ print qq(before\\n) }} {statement}"
    assert cause in failure("perl", "-MOclWrapper", "-MCTypes=float,double", "-e", script)


def test_fork():
    script = f"""
        my $child = fork; unless ($child) {{ {SHOW_NTH}; exit }} waitpid $child, 0;
        my $used = new OclWrapper('other.cl', 'answer');
        $child = fork; exit unless $child; waitpid $child, 0; print " $?";
        $child = fork; $used->run(1, 1) unless $child; waitpid $child, 0; print " ", $? >> 8;
    """
    result = run("perl", "-e", script)
    assert result.stdout == "1 0 1"
    assert "fork" in result.stderr


@pytest.mark.parametrize("writable", [True, False])
def test_install_chooses_the_options(writable):
    if not writable and os.geteuid() == 0:
        pytest.skip("nothing is read-only for root")
    write({"home/OpenCLIntegration/lib/.keep": ""})
    home = Path("home").resolve()
    (home / "OpenCLIntegration/lib").chmod(0o755 if writable else 0o555)
    env = {**TWO_CPUS, "OPENCL_DIR": home, "XDG_DATA_HOME": home / "data"}
    before = sorted((KIT / "Perl").iterdir())
    assert run("perl", "-e", SHOW_NTH, env=env).stdout == "1"
    scons("-f", "SConstruct.Perl.py", "dev=CPU", "nth=9", "install", cwd=KIT / "Perl", env=env)
    assert run("perl", "-e", SHOW_NTH, env=env).stdout == "9"
    assert (home / ("OpenCLIntegration" if writable else "data/oclkit") / "lib/libOclWrapperF.so").is_file()
    assert sorted((KIT / "Perl").iterdir()) == before
