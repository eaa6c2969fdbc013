package OclKit::Device;

use strict;
use warnings;

use parent 'OclKit::Handle';

sub new {
    my ($class, $selector) = @_;
    return bless {handle => OclKit::C::open($selector // '')}, $class;
}

sub finish { OclKit::C::finish($_[0]{handle}) }

sub buffer { return OclKit::Buffer->new(@_) }

for my $query (qw(name platform_name type compute_units memory_size max_buffer_size)) {
    no strict 'refs';
    *{$query} = sub { return OclKit::C::describe($_[0]{handle})->{$query} };
}

1;
