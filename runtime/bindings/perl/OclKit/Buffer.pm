package OclKit::Buffer;

use strict;
use warnings;

use parent 'OclKit::Handle';

use B ();
use Carp qw(croak);

use OclKit::Type;

sub _count {
    my ($number, $what) = @_;
    my $size = OclKit::Type->named('size_t');
    return $size->unpack_one($size->pack_one($number, $what));
}

# A reference to the packed form of a list or of a string, so that bulk data is not copied; and its count.
sub _packed {
    my ($type, $data, $what) = @_;
    return (\$type->pack_all($data, $what), scalar @$data) if ref $data eq 'ARRAY';
    croak "$what takes a packed string, or a reference to one or to an array" unless ref $data eq 'SCALAR' && defined $$data;
    croak "$what takes a packed string or a reference to an array, not the number $$data"
        unless B::svref_2object($data)->FLAGS & B::SVf_POK;
    croak "$what: the string has characters that are not bytes" if utf8::is_utf8($$data) && $$data =~ /[^\0-\xff]/;
    my $bytes = length $$data;
    croak "$what: $bytes bytes are not whole elements of '$type->{name}', which has $type->{size}" if $bytes % $type->{size};
    return ($data, $bytes / $type->{size});
}

sub new {
    my $class = shift;
    my ($device, $type, $contents) = $class->_at_most(3, 'buffer($type, $count) or buffer($type, \@values)', @_);
    $type = OclKit::Type->named($type);
    croak "a buffer's elements cannot have size 0" unless $type->{size};
    my ($packed, $count) =
        ref $contents ? _packed($type, $contents, 'a new buffer') : (\undef, _count($contents, "a new buffer's count"));
    my $handle = OclKit::C::create(OclKit::Device->handle_of($device), @$type{qw(kind size)}, $count, $$packed);
    return bless {handle => $handle, type => $type, size => $count}, $class;
}

sub size { return $_[0]{size} }
sub type { return $_[0]{type} }

sub slice {
    my $self = shift;
    my ($offset, $count) = $self->_at_most(2, 'slice($offset, $count)', @_);
    $offset = _count($offset, 'the offset');
    $count = _count($count // ($offset < $self->{size} ? $self->{size} - $offset : 0), 'the count');
    return bless {%$self, handle => OclKit::C::slice($self->{handle}, $offset, $count), size => $count}, ref $self;
}

sub read {
    my ($self, @part) = @_;
    croak 'read and values take an offset and a count, or nothing: one number could be either' if @part && @part != 2;
    return $self->slice(@part)->read if @part;
    return OclKit::C::read($self->{handle}, $self->{type}{size}, $self->{size});
}

sub values {
    my ($self, @part) = @_;
    return $self->{type}->unpack_all($self->read(@part));
}

sub write {
    my $self = shift;
    my ($data, $offset) = $self->_at_most(2, 'write($data, $offset)', @_);
    my ($packed, $count) = _packed($self->{type}, ref $data ? $data : \$data, 'write');
    OclKit::C::write($self->{handle}, $$packed, $count, defined $offset ? _count($offset, 'the offset') : undef);
    return;
}

sub fill {
    my $self = shift;
    my ($value) = $self->_at_most(1, 'fill($value); fill a slice instead', @_);
    OclKit::C::fill($self->{handle}, $self->{type}->pack_one($value, 'fill'));
    return;
}

sub copy_from {
    my $self = shift;
    my ($source) = $self->_at_most(1, 'copy_from($buffer); copy slices instead', @_);
    OclKit::C::copy($self->{handle}, __PACKAGE__->handle_of($source));
    return;
}

1;
