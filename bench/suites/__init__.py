"""Each module measures one subject. To add a suite, list it here."""

from suites import kernels, layers, memory, overheads, toolchain

SUITES = [*kernels.SUITES, *overheads.SUITES, *layers.SUITES, *memory.SUITES, *toolchain.SUITES]
