"""A call means what it looks like, or is refused."""

from support import run, write


def flags(*options):
    return run("pkg-config", *options, "oclkit").stdout.split()


def refused_lines(compiler, name, head, calls, tail):
    """Compiles one call to a line, and returns those that the errors point to."""
    write({name: "\n".join([*head, *calls, *tail]) + "\n"})
    errors = run(*compiler, "-fsyntax-only", name, *flags("--cflags"), status=1).stderr
    return [call for line, call in enumerate(calls, len(head) + 1) if f"{name}:{line}:" in errors]


def test_cxx_refusals():
    wrong = ["x.write(a, 3);", "x.read(b, 3);", "x.write_async(c, 3);", "auto e = x.read_async(d, 3);"]
    wrong += ["Device first(0);", "Device::timed(0);", "Buffer<bool>(device, 2, flags);", "bits.fill(flags);"]
    right = ["x.write(a);", "x.write(a, 3, 0);", "x.read(b, 2, 1);", "x.write(v, 3);", "x.write(&a[0], 3);"]
    right += ["x.write({1, 2}, 3);", "bits.fill(1);", "Buffer<bool>(device, 2, true);", 'Device named("#0");']
    head = ["#include <oclkit/oclkit.hpp>", "using namespace oclkit;", "int a[3], b[4], c[5], d[6]; bool flags[2];"]
    head += ["void f(Device device, Buffer<int> x, Buffer<bool> bits, std::vector<int> v) {"]
    assert refused_lines(["g++", "-std=c++17"], "calls.cc", head, wrong + right, ["}"]) == wrong


def test_cxx_meanings():
    source = """
        #include <oclkit/oclkit.hpp>
        #include <iostream>
        int main() try {
          oclkit::Device device;
          oclkit::Buffer<int> x(device, 12);
          oclkit::Event event;
          int a[3] = {1, 2, 3};
          x.write(a, 2, 1);
          device.record(event);
          for (int value : x.slice(0, 4).read()) std::cout << value;
          std::cout << (event.raw() ? " recorded" : " nothing");
          x.write(a, sizeof a, 0);
        } catch (const oclkit::Error &error) {
          std::cerr << error.what();
        }
    """
    write({"main.cc": source})
    run("g++", "-std=c++17", "main.cc", "-o", "main", *flags("--cflags", "--libs"))
    result = run("./main")
    assert result.stdout == "0120 recorded"
    assert "the count is 12, but the array has 3 elements" in result.stderr


def test_c():
    head = ["#include <oclkit/oclkit.h>", "typedef struct { int a, b; } pair;", "typedef OCLKIT_BUFFER(pair) pairs;"]
    head += ["void f(oclkit_int_buffer x, pairs p, int value) {"]
    calls = ["oclkit_fill(x, &value);", "oclkit_fill(x, value);", "oclkit_fill(p, {0});"]
    assert refused_lines(["gcc"], "calls.c", head, calls, ["}"]) == calls[:1]

    source = """
        #include <oclkit/oclkit.h>
        #include <stdio.h>
        int main(void) {
          int a[3] = {1, 2, 3}, calls = 0;
          oclkit_device *device;
          oclkit_int_buffer x;
          oclkit_check(oclkit_open(&device, NULL));
          oclkit_check(oclkit_create(&x, device, 12 + calls++, NULL));
          oclkit_check(oclkit_write_part(x, a, 2 + calls++, 9));
          printf("%d %d %d ", calls, oclkit_create(&x, device, sizeof a, a), oclkit_read_part(x, a, sizeof a, 0));
          printf("%d %d ", oclkit_write(x, a, sizeof a), oclkit_read(x, a, sizeof a));
          puts(oclkit_message());
        }
    """
    write({"main.c": source})
    run("gcc", "-Wall", "-Wextra", "-pedantic", "-Werror", "main.c", "-o", "main", *flags("--cflags", "--libs"))
    assert run("./main").stdout.startswith("2 -30 -30 -30 -30 the count is more than the host's array holds")


def test_fortran():
    write({"k.c": "#include <oclkit/kernel.h>\nstruct p { int a; };\nOCL_KERNEL void k(struct p *all) {}"})
    run("oclcc", "k.c", "-o", "kernels.o", "--fortran-module=stubs.f90")
    run("gfortran", "-fsyntax-only", "stubs.f90", *flags("--cflags"))
    shapes = ["read({1}, n)", "write({1}, n)", "create(device, {1}, n)", "fill({1}(1), n)", "copy_from({0}, n)"]
    wrong = [("call {0}%" + shape).format(*names) for shape in shapes for names in ["xa", "yb"]]
    right = [call.replace(" n)", " stat=n)") for call in wrong] + [c.replace(" n)", " offset=n)") for c in wrong[:4]]
    head = ["use oclkit", "use kernels", "type(ocl_device) :: device", "type(ocl_int32_buffer) :: x"]
    head += ["type(kernels_p_buffer) :: y", "type(kernels_p) :: b(3)", "integer :: a(3), n"]
    assert refused_lines(["gfortran"], "calls.f90", head, wrong + right, ["end"]) == wrong


def test_perl():
    script = r"""
        use OclKit qw(range);
        my $device = OclKit::Device->new;
        my $x = $device->buffer(int => 4);
        for my $call (sub { $x->read(3) }, sub { $x->values(3) }, sub { $x->write([1], 1, 2) }, sub { $x->write(1234, 0) },
            sub { $x->fill(1, 2) }, sub { $x->copy_from($x, 2) }, sub { $device->buffer(int => 1, 2, 3) },
            sub { range(8)->local(4); 1 }, sub { range(8)->padded(4) }, sub { $x->write('1234', 0) }) {
            print eval { my @result = $call->(); 1 } ? "accepted\n" : $@;
        }
    """
    write({"calls.pl": script})
    expected = [
        "either",
        "either",
        "too many",
        "not the number",
        *["too many"] * 3,
        "new range",
        "no arguments",
        "accepted",
    ]
    for part, line in zip(expected, run("perl", "calls.pl").stdout.splitlines(), strict=True):
        assert part in line
