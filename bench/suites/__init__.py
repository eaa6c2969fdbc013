"""Each module measures one subject. To add a suite, list it here."""

from suites import fortran, kernels, layers, memory, overheads, textbook, toolchain

SUITES = [
    *textbook.SUITES,
    *kernels.SUITES,
    *fortran.SUITES,
    *overheads.SUITES,
    *layers.SUITES,
    *memory.SUITES,
    *toolchain.SUITES,
]
