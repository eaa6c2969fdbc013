"""The parts of OclBuilder. `toolkit`, `sdks`, `machine` and `shell` also work without SCons."""
