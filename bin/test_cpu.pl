#!/usr/bin/env perl
# Prints Intel, AMD or NONE, with no newline: the value of OPENCL_CPU.
use strict;
use warnings;
use FindBin '$RealBin';

exec("$RealBin/oclkit-detect", 'CPU') or die "cannot run $RealBin/oclkit-detect: $!\n";
