# Device code. Its manifest tells how to convert each argument.
package OclKit::Module;

use strict;
use warnings;

use parent 'OclKit::Handle';

use Carp qw(croak);
use Scalar::Util qw(blessed readonly);

use OclKit::Type;

# As in <oclkit/oclkit.h>.
use constant {VALUE => 0, HOST => 1, MEMORY => 2, LOCAL => 3, NULL_MEMORY => 1};

sub _adopt {
    my ($class, $handle) = @_;
    my $self = bless {handle => $handle}, $class;
    my $manifest = OclKit::C::manifest($handle);
    $self->{name} = $manifest->{name};
    $self->{$_} = {map { $_->{name} => $_ } @{$manifest->{$_}}} for qw(kernels variables);
    for my $kernel (values %{$self->{kernels}}) {
        my $number = 0;
        $kernel->{parameters} = [grep { $_->{role} ne 'index' } @{$kernel->{parameters}}];
        $_->{subject} = "$kernel->{name}: argument " . ++$number . " '$_->{name}'" for @{$kernel->{parameters}};
    }
    return $self;
}

sub new {
    my ($class, $path) = @_;
    return $class->_adopt(OclKit::C::load($path // croak 'a module needs the path of a file from oclcc -shared'));
}

sub compile {
    my ($class, $device, $sources, @flags) = @_;
    my @pairs = map {
        my $texts = $_;
        ref eq 'HASH' ? map { ($_, $texts->{$_} // croak "the source '$_' has no text") } sort keys %$texts : ($_, undef)
    } ref $sources eq 'ARRAY' ? @$sources : $sources // ();
    return $class->_adopt(
        OclKit::C::compile(OclKit::Device->handle_of($device), \@pairs, [map { ref eq 'ARRAY' ? @$_ : $_ } @flags]));
}

sub name         { return $_[0]{name} }
sub kernel_names { my @names = sort keys %{$_[0]{kernels}}; return @names }

sub _find {
    my ($self, $sort, $name) = @_;
    my $known = $self->{"${sort}s"};
    return $known->{$name // ''} // croak "module '$self->{name}' has no $sort '" . ($name // 'undef') . "'; it has "
        . (join(', ', sort keys %$known) || 'none');
}

sub type {
    my ($self, $name) = @_;
    my @holders = map { @{$self->{kernels}{$_}{parameters}} } $self->kernel_names;
    push @holders, map { $self->{variables}{$_} } sort keys %{$self->{variables}};
    for my $type (map { $_->{type}->parts } @holders) {
        return $type if $type->{name} =~ /(?:^|^struct |^union |::)\Q$name\E\z/;
    }
    croak "no kernel or variable of module '$self->{name}' has the type '$name'";
}

sub _buffer_argument {
    my ($parameter, $buffer) = @_;
    my ($have, $want) = ($buffer->{type}, $parameter->{type});
    # The runtime would tell structs apart by their sizes alone.
    croak "$parameter->{subject} is '$parameter->{spelling}', but got a buffer of $have->{name}"
        if @{$have->{members}} && @{$want->{members}} && $have->layout != $want->layout;
    return [MEMORY, $buffer->{handle}];
}

# The form and the data of one argument; for a result on the host, also the code that delivers it.
sub _argument {
    my ($parameter, $given) = @_;
    my ($role, $type, $subject) = @$parameter{qw(role type subject)};
    return [VALUE, $type->pack_one($given, $subject)] if $role eq 'value';
    return _buffer_argument($parameter, $given) if blessed $given && $given->isa('OclKit::Buffer');
    return [MEMORY, NULL_MEMORY] if $role eq 'buffer' && ref $given eq 'SCALAR' && $given == \undef;
    if ($role eq 'local') {
        my $count = OclKit::Type->named('uint');
        return [LOCAL, $count->unpack_one($count->pack_one($given, $subject)) * ($type->{size} || 1)];
    }
    if ($role eq 'result' && ref $given eq 'ARRAY') {
        return [HOST, $type->pack_all($given, $subject), sub { @$given = $type->unpack_all(@_) }];
    }
    if ($role eq 'result' && ref($given) =~ /^(?:SCALAR|REF)\z/ && !readonly $$given) {
        return [HOST, $type->pack_one($$given, $subject), sub { $$given = $type->unpack_one(@_) }];
    }
    my %advice = (buffer => 'so pass an OclKit::Buffer', result => 'so pass a reference to a variable or an array, or a buffer');
    croak "$subject is '$parameter->{spelling}', " . ($advice{$role} // 'which Perl cannot pass');
}

sub launch {
    my ($self, $device, $name, @given) = @_;
    my $handle = OclKit::Device->handle_of($device);
    my $kernel = $self->_find(kernel => $name);
    my @parameters = @{$kernel->{parameters}};
    my @expected = ($kernel->{has_range} ? 'a range' : (), map { $_->{name} } @parameters);
    croak "$name takes " . @expected . ' arguments after the device (' . join(', ', @expected) . '), but got ' . @given
        if @given != @expected;
    my $range = $kernel->{has_range} ? shift @given : [];
    $range = OclKit::Range->new([], $range) unless blessed $range && $range->isa('OclKit::Range');
    my @arguments = map { _argument($parameters[$_], $given[$_]) } 0 .. $#given;
    OclKit::C::launch($self->{handle}, $handle, $name, @$range{qw(begin end local padded)}, \@arguments);
    $_->[2]->($_->[1]) for grep { $_->[2] } @arguments;
    return;
}

sub kernel {
    my ($self, $name) = @_;
    $self->_find(kernel => $name);
    return sub { $self->launch(shift, $name, @_) };
}

# $module->saxpy($device, ...)
sub AUTOLOAD {
    my ($self, $device, @given) = @_;
    my $name = our $AUTOLOAD =~ s/.*:://r;
    croak "OclKit::Module has no method '$name'" unless ref $self;
    $self->_find(kernel => $name);
    return $self->launch($device, $name, @given);
}

sub set {
    my $self = shift;
    my ($device, $name, $value) = $self->_at_most(3, 'set($device, $name, $value)', @_);
    my $bytes = $self->_find(variable => $name)->{type}->pack_one($value, "variable '$name'");
    OclKit::C::variable($self->{handle}, OclKit::Device->handle_of($device), $name, 1, [HOST, $bytes]);
    return;
}

sub get {
    my $self = shift;
    my ($device, $name) = $self->_at_most(2, 'get($device, $name), which returns the value', @_);
    my $type = $self->_find(variable => $name)->{type};
    my $result = [HOST, "\0" x $type->{size}];
    OclKit::C::variable($self->{handle}, OclKit::Device->handle_of($device), $name, 0, $result);
    return $type->unpack_one($result->[1]);
}

1;
