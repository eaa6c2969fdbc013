"""`print` and `write` on a device, beside gfortran's."""

from support import run, write

REALS = "0d0, -0d0, 1d0, -0.5d0, 0.09999d0, 9.9996d0, 123456.789d0, 1d17, -1d-120, huge(1d0), x / (x - x), (x - x) / (x - x)"
EDITS = """f8.3 f0.2 f4.3 f5.0 e12.4 e9.4 e14.5e3 1pe12.4 -1pe12.4 d13.5 es12.3 es10.2e1 g12.4 g14.5e3 1pg12.4 g0 g0.4
    sp,f9.2 f3.1 en14.3 en12.0 en13.1e3""".split()
STATEMENTS = [
    *(f"print '(*(\"|\", {edit}))', values" for edit in EDITS),
    "print *, values",
    "print *, real(values(:8)), cmplx(values(3:8), values(2:7)), cmplx(values(3:8), values(2:7), 8)",
    "print *, 'a', 'b', 1, 'c', .true., -3_1, 4_2, huge(1_8), [character(2) :: 'x', 'yz']",
    "print *",
    "print '(i3, i0, i5.4, i2, i3.0, z8, b10.8, o4, g5.2)', 1, -20, -3, 456, 0, -1, 5, 8, 7",
    "print '(a, a2, a6, l3, t2, a, tr30, a, tl3, a)', 'one', 'two', 'three', .false., 'X', 'YYY', 'Z'",
    'print \'("head", 2(i2, 2(1x, i1)), :, " tail", /, ("next", 2i2))\', (k, k = 1, 11)',
    'print \'(i2, " it""s", i2, " unseen")\', 1',
    "write (*, '(a, 2x)', advance='no') 'start'; print '(3hend)'",
    "print '(300i4)', (k, k = 1, 300)",
    "write (lines, '(i4)') 1, 2; print '(3(a, \"|\"))', lines",
    "write (lines(1), *) 'in'; print *, lines(1), len_trim(lines(1))",
]


def test_output_is_gfortrans(best_image):
    start = ["real(8) :: x, values(12)", "character(14) :: lines(3)", "lines = 'old'", "x = 1", f"values = [{REALS}]"]
    write({"main.f90": "\n".join([*start, "!$acc serial", *STATEMENTS, "!$acc end serial", "end", ""])})
    flags = ["-ffree-line-length-none", "-fno-range-check", "main.f90"]
    run("gfortran", *flags, "-o", "theirs")
    run("oclkit-fc", "-fopenacc", *flags)
    for image in {best_image, "portable"}:
        assert run("./a.out", env={"OCLKIT_IMAGE": image}).stdout.splitlines() == run("./theirs").stdout.splitlines()
