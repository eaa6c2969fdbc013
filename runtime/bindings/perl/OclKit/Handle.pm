# What devices, buffers and modules share: each owns a handle of the C API.
package OclKit::Handle;

use strict;
use warnings;

use Carp qw(croak);
use Scalar::Util qw(blessed);

# The handle of an object that must be of this class.
sub handle_of {
    my ($class, $object) = @_;
    croak "expected an $class, but got " . ($object // 'undef') unless blessed $object && $object->isa($class);
    return $object->{handle};
}

# Perl drops surplus arguments, and flattens an array that was meant to be one.
sub _at_most {
    my ($class, $most, $usage, @given) = @_;
    croak "too many arguments for $usage" if @given > $most;
    return @given;
}

sub DESTROY { OclKit::C::release($_[0]{handle}) }

# A new thread's copy would release the handle when that thread ends.
sub CLONE_SKIP {1}

1;
