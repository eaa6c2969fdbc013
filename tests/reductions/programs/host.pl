use strict;
use warnings;
use OclKit qw(between);

my ($device, $module) = (OclKit::Device->new, OclKit::Module->new('./kernels.so'));
my ($total, $best, $worst, @bins) = (0, {value => 9, where => -1}, {value => 0, where => -1, tag => 0}, 0, 0);
$module->four($device, between([0, 0, 0, 1], [2, 2, 2, 3]), \$total);
$module->five($device, [2, 1, 1, 1, 2], 2, \@bins);
$module->search($device, 3, $device->buffer(float => [3, 1, 2]), \$best, \$worst);
print "$total @bins $best->{where} $worst->{where}\n";
