# Modules OclWrapper and CTypes.
use strict;
use warnings;
use Test::More;
use OclWrapper;
use CTypes qw(float double unsigned int unsigned long char short
  uint8_t int8_t uint16_t int16_t uint32_t int32_t uint64_t int64_t);

is_deeply [ float, double, uint8_t, uint16_t, uint32_t, uint64_t ], [ 4, 8, 17, 18, 20, 24 ];
is_deeply [ int8_t, char, int16_t, short, int32_t, int, int64_t, long, long int ], [ 49, 49, 50, 50, 52, 52, 56, 56, 56 ];
is_deeply [ unsigned int, 5, unsigned long, 6, unsigned long int, unsigned char ], [ 20, 5, 24, 6, 24, 17 ];

my $ocl    = new OclWrapper('kernels.cl', 'copy_bytes');
my %limits = (
    float,    [ -1.5, 2**100 ],
    double,   [ 0.1,  -1e300 ],
    uint8_t,  [ 0,    255 ],
    int8_t,   [ -128, 127 ],
    uint16_t, [ 1,    65535 ],
    int16_t,  [ -32768, 32767 ],
    uint32_t, [ 2, 4294967295 ],
    int32_t,  [ -2147483648, 2147483647 ],
    uint64_t, [ 3, 18446744073709551615 ],
    int64_t,  [ -9223372036854775807, 9223372036854775807 ],
);
for my $type (sort keys %limits) {
    my ($from, $to) = ($ocl->makeReadBuffer($type, 2), $ocl->makeWriteBuffer($type, 2));
    $ocl->writeArray($from, $type, 2, [ @{ $limits{$type} }, 99 ]);
    $ocl->setArrayArg(0, $from);
    $ocl->setArrayArg(1, $to);
    undef $from;
    cmp_ok $ocl->run(2 * ($type & 15), 1), '>=', 0;
    is_deeply $ocl->readArray($to, $type, 2), $limits{$type}, "type $type";
}

$ocl = OclWrapper->new('kernels.cl', 'scale');
my $n = 2 * $ocl->getMaxComputeUnits();
my @x = 1 .. $n;
my @y = ('stale') x (3 * $n);
my ($x, $y) = ($ocl->makeReadBuffer(float, $n, \@x), $ocl->makeWriteBuffer(float, $n, \@y));
$x[0] = 100;
$ocl->setNThreads(2);
$ocl->runKernel($x, $y, $ocl->makeConstArg(float, 0.5), $ocl->makeConstArg(int, -3));
is_deeply \@y, [ map { $_ / 2 - 3 } @x ], 'runKernel';

$x[1] = 7;
$ocl->writeBuffer($x);
$ocl->setConstArg(2, float, 2);
$ocl->setConstArg(3, unsigned int, 4);
$ocl->run($n, 0);
$ocl->readBuffer($y);
is_deeply \@y, [ map { 2 * $_ + 4 } @x ], 'remembered arrays';

$ocl = OclWrapper->new('kernels.cl', 'where');
$ocl->setRange(6, 3);
$ocl->runKernel($ocl->makeWriteBuffer(int, 6, \my @where));
is_deeply \@where, [ 113000 .. 113005 ], 'setRange';

done_testing;
