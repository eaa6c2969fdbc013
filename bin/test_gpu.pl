#!/usr/bin/env perl
# Prints NVIDIA, AMD, Intel or NONE, with no newline: the value of OPENCL_GPU.
use strict;
use warnings;
use FindBin '$RealBin';

exec("$RealBin/oclkit-detect", 'GPU') or die "cannot run $RealBin/oclkit-detect: $!\n";
