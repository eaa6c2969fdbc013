#!/usr/bin/perl
# Multiplies two matrices on the device, and checks the product on the host. There is nothing to build: perl matrix.pl
use strict;
use warnings;
use CTypes qw(float int);
use List::Util qw(sum);
use OclWrapper;

my $n     = 64;
my @left  = map { $_ % 7 } 1 .. $n * $n;
my @right = map { $_ % 5 } 1 .. $n * $n;
my @product;

my $ocl = OclWrapper->new('matrix.cl', 'multiply');
$ocl->setRange($n * $n, 0);
my $milliseconds = $ocl->runKernel(
    $ocl->makeReadBuffer(float, $n * $n, \@left),
    $ocl->makeReadBuffer(float, $n * $n, \@right),
    $ocl->makeWriteBuffer(float, $n * $n, \@product),
    $ocl->makeConstArg(int, $n),
);

my $wrong = 0;
for my $row (0 .. $n - 1) {
    for my $column (0 .. $n - 1) {
        my $expected = sum map { $left[ $row * $n + $_ ] * $right[ $_ * $n + $column ] } 0 .. $n - 1;
        $wrong++ if $product[ $row * $n + $column ] != $expected;
    }
}
print "$wrong wrong elements, $milliseconds ms\n";
exit($wrong ? 1 : 0);
