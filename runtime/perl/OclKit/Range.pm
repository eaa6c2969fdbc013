package OclKit::Range;

use strict;
use warnings;

use Carp qw(croak);

use OclKit::Type;

my $INDEX = OclKit::Type->named('long');

sub _point {
    my @numbers = map { ref eq 'ARRAY' ? @$_ : $_ } @_;
    return [$INDEX->unpack_all($INDEX->pack_all(\@numbers, 'a range'))];
}

# With an empty begin, the end holds counts.
sub new {
    my ($class, $begin, $end) = @_;
    return bless {begin => _point($begin), end => _point($end), local => [], padded => 0}, $class;
}

sub local {
    my ($self, @sizes) = @_;
    return bless {%$self, local => _point(@sizes)}, ref $self;
}

sub padded { return bless {%{$_[0]}, padded => 1}, ref $_[0] }

1;
