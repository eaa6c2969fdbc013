use strict;
use warnings;

use Test::More;
use OclKit qw(range between);

sub dies {
    my ($code, $text) = @_;
    my $line = (caller)[2];
    like eval { $code->(); 'it lived' } // $@, qr/\Q$text\E.* at \Q$0\E line $line\b/s, $text;
}

sub in_child {
    my ($code) = @_;
    my $child = fork // die "fork: $!";
    exit $code->() unless $child;
    waitpid $child, 0;
    return $?;
}

my $module = OclKit::Module->new('kernels.so');
is in_child(sub { OclKit::Device->new->buffer(int => [7])->values }), 1 << 8, 'a child can be the first to open a device';

dies sub { OclKit::Device->new('#99') }, 'no OpenCL device';
my $device = OclKit::Device->new;
ok length $device->name && $device->compute_units > 0, 'queries';

my $x = $device->buffer(float => [1 .. 5]);
my $y = OclKit::Buffer->new($device, 'float', \pack 'f*', (10) x 5);
$module->launch($device, 'saxpy', 5, 2, $x, $y);
$module->saxpy($device, between(3, 5), '0.5', $x, $y);
is $y->read, pack('f*', 12, 14, 16, 20, 22.5), 'launches';
$y->write(pack('f', -1), 1);
$y->slice(3)->fill(9);
$x->copy_from($y);
is_deeply [$x->values(1, 3)], [-1, 16, 9], 'parts';
is_deeply [$device->buffer(double => 0)->values], [], 'empty';

dies sub { $module->saxpy($device, 5, 2, $x) }, 'saxpy takes 4 arguments after the device (a range, a, x, y), but got 3';
dies sub { $module->saxpy($device, 5, 'two', $x, $y) }, "saxpy: argument 1 'a': 'two' is not a number";
dies sub { $module->saxpy($device, 5, 1e39, $x, $y) }, "does not fit in 'float'";
dies sub { $module->saxpy($device, 2.5, 2, $x, $y) }, 'a range: 2.5 does not fit';
dies sub { $module->saxpy($device, 5, 2, undef, $y) }, 'so pass an OclKit::Buffer';
dies sub { $module->saxpy($device, 5, 2, $device->buffer(double => 5), $y) }, 'but got a buffer of double';
dies sub { $module->saxpi($device) }, "has no kernel 'saxpi'";
dies sub { $module->saxpy($x, 5, 2, $x, $y) }, 'expected an OclKit::Device';
dies sub { $x->write([1, 2]) }, "has 5 elements, but the host's side has 2";
dies sub { $x->write('abcde') }, '5 bytes are not whole elements';
dies sub { $x->write("\x{100}" x 20) }, 'characters that are not bytes';
dies sub { $device->buffer(uchar => [256]) }, "256 does not fit in 'uchar'";
dies sub { $device->buffer(long => [2**63]) }, "does not fit in 'long'";
dies sub { $device->buffer(float => -1) }, '-1 does not fit';
dies sub { $device->buffer(real => 1) }, "there is no type 'real'";
my @limits = (-9223372036854775807 - 1, 9223372036854775807);
is_deeply [$device->buffer(long => \@limits)->values], \@limits, '64 bits';

my $grid = $device->buffer(int => 6);
$module->kernel('label')->($device, between([1, 0], [3, 2]), 3, 2, $grid);
is_deeply [$grid->values], [0, 2, 3, 0, 102, 103], 'two indices';
$module->count($device, [2, 3, 4], \(my $total = 5));
is $total, 5 + 12 + 240 + 3600, 'three indices';
$x->write([1 .. 5]);
$module->reverse($device, range(4)->local(2), $x, 2, [0, 0, 0, 10]);
is_deeply [$x->values], [12, 11, 14, 13, 5], 'work-groups';

$module->set($device, gain => 0.5);
$module->set($device, table => [[0, 0, 0], [0, 0, 7]]);
my ($peak, @bins) = (0, 1, 1, 1, 1);
my $samples = $device->buffer(double => [3, 1, 4, 1, 5, 2]);
$module->survey($device, 6, $samples, \$peak, \@bins);
is_deeply [$peak, @bins], [2.5, 15, 15, 8, 8], 'reductions';
is_deeply $module->get($device, 'table')->[1], [0, 0, 7], 'an array variable';
dies sub { $module->survey($device, 6, $samples, $peak, \@bins) }, 'so pass a reference';
dies sub { $module->survey($device, 6, $samples, \$peak, [0]) }, 'got 1 element for a reduction of 4';

my $particles = $device->buffer($module->type('particle'), [{mass => 1}, {at => {x => 4, y => 5}, tags => [7, 8, 9]}]);
$module->set($device, origin => {mass => 3});
$module->push($device, 2, $particles, {x => 10, y => 20});
is $particles->read(1, 1), pack('f2 d s3 x2', 14, 25, 3, 7, 8, 1), 'structs';
is_deeply(($particles->values)[0], {at => {x => 10, y => 20}, mass => 4, tags => [0, 0, 0]}, 'structs as hashes');
dies sub { $module->push($device, 2, $particles, {z => 1}) }, "'struct vec' has no member 'z'";
$module->set($device, flags => {low => 2, high => -3, real => 1.5});
$module->step_flags($device);
is_deeply $module->get($device, 'flags'), {low => 3, high => -4, real => -1.5, bits => 0xbfc00000}, 'bit-fields';
dies sub { $module->set($device, flags => {low => 8}) }, '8 does not fit';
dies sub { $module->push($device, 0, $device->buffer($module->type('vec'), 3), {}) }, 'got a buffer of struct vec';

my $out = $device->buffer(double => 4);
$module->mix($device, -4, ~0, 1 == 1, [1, 2], $out, \undef);
is_deeply [$out->values], [-4, 15, 2, -1], 'scalars';

my $add = {'add.cl' => '__kernel void add(__global int *x, int n) { x[get_global_id(0)] += N * n; }'};
dies sub { OclKit::Module->compile($device, $add) }, "'N'";
OclKit::Module->compile($device, $add, '-DN=3')->add($device, 1, $grid, 5);
is(($grid->values)[0], 15, 'compiled at run time');

dies sub { $module->require($device, 0); $device->finish }, 'condition';
is in_child(sub { eval { $x->read }; $@ =~ /after fork\(\)/ ? 7 : 1 }), 7 << 8, 'a later child fails at once';
is scalar $x->values, 5, 'and the parent goes on';

done_testing;
