#!/usr/bin/env perl
# Prints Intel, Altera, Xilinx, AMD or NONE, with no newline: the value of OPENCL_ACC.
use strict;
use warnings;
use FindBin '$RealBin';

exec("$RealBin/oclkit-detect", 'ACC') or die "cannot run $RealBin/oclkit-detect: $!\n";
