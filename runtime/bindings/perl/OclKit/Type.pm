# A device's type, which turns Perl data into its bytes and back. The compiled part makes them all.
package OclKit::Type;

use strict;
use warnings;
no warnings 'recursion';

use Carp qw(croak);
use Scalar::Util qw(blessed looks_like_number);

# As in <oclkit/oclkit.h>.
use constant {BOOL => 1, SIGNED => 2, UNSIGNED => 3, FLOATING => 5, COMPLEX => 6};

# By kind, then by size. A half is its bits.
my %LETTERS = (
    BOOL,     {1 => 'C'},
    SIGNED,   {1 => 'c', 2 => 's', 4 => 'l', 8 => 'q'},
    UNSIGNED, {1 => 'C', 2 => 'S', 4 => 'L', 8 => 'Q'},
    FLOATING, {2 => 'S', 4 => 'f', 8 => 'd', 16 => 'D'},
);

my %NAMED;

sub named {
    my ($class, $name) = @_;
    return $name if blessed $name && $name->isa($class);
    return $NAMED{$name // ''} //= OclKit::C::scalar_type($name // '')
        // croak "there is no type '" . ($name // 'undef')
        . "'; use a name such as float, double, int or uint64, or a module's ->type(NAME)";
}

sub name { return $_[0]{name} }
sub size { return $_[0]{size} }

sub _letter { return $LETTERS{$_[0]{kind}}{$_[0]{size}} }

# This type, and all that are inside it. The members of a struct that comes again are left out.
sub parts {
    my ($self, $seen) = @_;
    $seen //= {};
    my @members = $seen->{$self->{members}}++ ? () : @{$self->{members}};
    return ($self, map { $_->parts($seen) } $self->{element} // (), map { $_->{type} } @members);
}

my (%LAYOUTS, $LAYOUT_COUNT);

# A number that types share if their sizes, and their members' names and places, agree at every level.
sub layout {
    my ($self) = @_;
    return $self->{layout} //= do {
        my $text = join ' ', $self->{size}, $self->{element} ? $self->{element}->layout : '',
            map { (@$_{qw(name offset bits)}, $_->{type}->layout) } @{$self->{members}};
        $LAYOUTS{$text} //= ++$LAYOUT_COUNT;
    };
}

# pack would truncate, wrap and take text for zero, all in silence.
sub _check_numbers {
    my ($self, $numbers, $what, $bits) = @_;
    my $is_real = $self->{kind} == FLOATING && $self->{size} > 2;
    $bits ||= $self->{kind} == BOOL ? 1 : 8 * $self->{size};
    my $most = ~0 >> (64 - ($bits < 64 ? $bits : 64) + ($self->{kind} == SIGNED));
    my $least = $self->{kind} == SIGNED ? -$most - 1 : 0;
    my $too_large = $self->{size} == 4 ? 2**128 - 2**103 : 9**9**9;
    for my $number (@$numbers) {
        croak "$what: '" . ($number // 'undef') . "' is not a number" unless looks_like_number($number);
        next if $is_real && !(abs $number >= $too_large && abs $number != 9**9**9);
        my $fits = !$is_real && $number == int $number && $number >= $least && $number <= $most;
        croak "$what: $number does not fit in '$self->{name}'" unless $fits && ($number < 2**63 || _is_exact($number, $most));
    }
    return;
}

# 2**63 and 2**64 are reals, and compare equal to the largest integers, which are one less.
sub _is_exact {
    my ($number, $most) = @_;
    return $number != $most || "$number" eq "$most";
}

# Anonymous structs and unions give their members to the record that holds them.
sub _fields {
    my ($self, $start) = @_;
    return map {
        length $_->{name} ? {%$_, offset => $start + $_->{offset}} : $_->{type}->_fields($start + $_->{offset})
    } @{$self->{members}};
}

sub _pack_record {
    my ($self, $record, $what) = @_;
    my %fields = map { $_->{name} => $_ } $self->_fields(0);
    my $bytes = "\0" x $self->{size};
    for my $name (sort keys %$record) {
        my $field = $fields{$name} // croak "$what: '$self->{name}' has no member '$name'";
        my ($type, $offset, $bits, $value) = (@$field{qw(type offset bits)}, $record->{$name});
        if ($bits) {
            $type->_check_numbers([$value], "$what, member '$name'", $bits);
            my $packed = pack $value < 0 ? 'q' : 'Q', $value;
            vec($bytes, $offset + $_, 1) = vec($packed, $_, 1) for 0 .. $bits - 1;
        } else {
            substr($bytes, $offset / 8, $type->{size}) = $type->pack_one($value, "$what, member '$name'");
        }
    }
    return $bytes;
}

sub _unpack_field {
    my ($field, $bytes) = @_;
    my ($type, $offset, $bits) = @$field{qw(type offset bits)};
    return $type->unpack_one(substr $bytes, $offset / 8, $type->{size}) unless $bits;
    my $digits = substr unpack('b*', $bytes), $offset, $bits;
    my $is_signed = $type->{kind} == SIGNED;
    return unpack $is_signed ? 'q' : 'Q', pack 'b64', $digits . ($is_signed ? substr $digits, -1 : '0') x (64 - $bits);
}

sub pack_all {
    my ($self, $values, $what) = @_;
    my $letter = $self->_letter or return join '', map { $self->pack_one($_, $what) } @$values;
    # Perl's own false is an empty string.
    $values = [map { $_ ? 1 : 0 } @$values] if $self->{kind} == BOOL;
    $self->_check_numbers($values, $what);
    return pack "$letter*", @$values;
}

sub pack_one {
    my ($self, $value, $what) = @_;
    return $self->pack_all([$value], $what) if $self->_letter;
    return $self->_pack_record($value, $what) if ref $value eq 'HASH' && @{$self->{members}};
    $value = [$value, 0] if $self->{kind} == COMPLEX && !ref $value;
    if (ref $value eq 'ARRAY' && $self->{element}) {
        croak "$what: '$self->{name}' has $self->{count} elements, not " . @$value if @$value != $self->{count};
        return pack "a$self->{size}", $self->{element}->pack_all($value, $what);
    }
    return $value if defined $value && !ref $value && (length $value == $self->{size} || !$self->{size});
    my $forms = @{$self->{members}} ? 'a hash reference or ' : $self->{element} ? 'an array reference or ' : '';
    croak "$what: '$self->{name}' takes ${forms}a packed string of $self->{size} bytes";
}

sub unpack_all {
    my ($self, $bytes) = @_;
    my @values = $self->_letter ? unpack $self->_letter . '*', $bytes
        : map { $self->unpack_one($_) } $self->{size} ? unpack "(a$self->{size})*", $bytes : ();
    return @values;
}

sub unpack_one {
    my ($self, $bytes) = @_;
    return scalar unpack $self->_letter, $bytes if $self->_letter;
    return {map { $_->{name} => _unpack_field($_, $bytes) } $self->_fields(0)} if @{$self->{members}};
    my $element = $self->{element} or return $bytes;
    return [$element->unpack_all(substr $bytes, 0, $self->{count} * $element->{size})];
}

1;
