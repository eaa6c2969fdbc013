"""Each module measures one subject. To add a suite, list it here."""

from suites import kernels, memory, overheads, toolchain

SUITES = [*kernels.SUITES, *overheads.SUITES, *memory.SUITES, *toolchain.SUITES]
