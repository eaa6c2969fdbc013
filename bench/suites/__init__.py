"""Each module measures one subject. To add a suite, list it here."""

from suites import fortran, kernels, layers, memory, overheads, toolchain

SUITES = [*kernels.SUITES, *fortran.SUITES, *overheads.SUITES, *layers.SUITES, *memory.SUITES, *toolchain.SUITES]
