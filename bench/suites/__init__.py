"""Each module measures one subject. To add a suite, list it here."""

from suites import (
    cxx,
    directives,
    fortran,
    kernels,
    layers,
    libraries,
    memory,
    models,
    overheads,
    pointers,
    python,
    reductions,
    textbook,
    toolchain,
)

SUITES = [
    *textbook.SUITES,
    *kernels.SUITES,
    *cxx.SUITES,
    *fortran.SUITES,
    *directives.SUITES,
    *models.SUITES,
    *reductions.SUITES,
    *pointers.SUITES,
    *overheads.SUITES,
    *python.SUITES,
    *layers.SUITES,
    *memory.SUITES,
    *toolchain.SUITES,
    *libraries.SUITES,
]
