package OclKit::Range;

use strict;
use warnings;

use Carp qw(croak);

use OclKit::Type;

sub _point {
    my @numbers = map { ref eq 'ARRAY' ? @$_ : $_ } @_;
    my $index = OclKit::Type->named('long');
    return [$index->unpack_all($index->pack_all(\@numbers, 'a range'))];
}

# With an empty begin, the end holds counts.
sub new {
    my ($class, $begin, $end) = @_;
    return bless {begin => _point($begin), end => _point($end), local => [], padded => 0}, $class;
}

sub local {
    my ($self, @sizes) = @_;
    croak 'local returns a new range, and leaves this one as it is' unless defined wantarray;
    return bless {%$self, local => _point(@sizes)}, ref $self;
}

sub padded {
    my ($self, @surplus) = @_;
    croak 'padded takes no arguments; give the work-group size to local' if @surplus;
    croak 'padded returns a new range, and leaves this one as it is' unless defined wantarray;
    return bless {%$self, padded => 1}, ref $self;
}

1;
