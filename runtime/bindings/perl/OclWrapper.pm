# OclWrapper's Perl interface. Sizes count elements, and types are the codes of CTypes.
# This file packs and unpacks; OclWrapper.xs moves bytes.
package OclWrapper;
use strict;
use warnings;
use File::Basename qw(dirname);
use Scalar::Util qw(blessed looks_like_number reftype);
use XSLoader;

XSLoader::load(__PACKAGE__);

my %TEMPLATES = (4, 'f', 8, 'd', 17, 'C', 18, 'S', 20, 'L', 24, 'Q', 49, 'c', 50, 's', 52, 'l', 56, 'q');

sub _fail {
    my ($message) = @_;
    my $level = 0;
    $level++ while caller($level) eq __PACKAGE__;
    my (undef, $file, $line) = caller $level;
    print STDERR "ERROR: $message, at $file line $line (-30)\n";
    exit 1;
}

sub _template {
    my ($type) = @_;
    return $TEMPLATES{ $type // '' } // _fail(_shown($type) . ' is not one of the types of CTypes');
}

sub _shown { return defined $_[0] ? "'$_[0]'" : 'undef' }

sub _count {
    my ($what, $n) = @_;
    _fail("$what is " . _shown($n) . ', not a count') unless looks_like_number($n) && $n >= 0 && $n < 2**59;
    return int $n;
}

sub _bytes {
    my ($type, $n) = @_;
    _template($type);
    return ($type & 15) * _count('the number of elements', $n);
}

sub _array {
    my ($array) = @_;
    _fail(_shown($array) . ' is not an array reference') unless (reftype($array) // '') eq 'ARRAY';
    return $array;
}

sub _is { return blessed($_[0]) && $_[0]->isa($_[1]) }

sub _buffer {
    my ($buffer) = @_;
    _fail(_shown($buffer) . ' is not a buffer from makeReadBuffer or makeWriteBuffer')
      unless _is($buffer, 'OclWrapper::Buffer');
    return $buffer;
}

sub _remembered {
    my ($buffer) = @_;
    return _buffer($buffer)->{array} // _fail('the buffer was made without an array');
}

sub _pack {
    my ($type, $n, $array) = @_;
    my $template = _template($type);
    _fail("the array has " . @$array . " elements, but $n are to be written") if @$array < $n;
    my $packed = eval {
        use warnings FATAL => 'numeric';
        no warnings qw(pack uninitialized);    # as in C, integers wrap; as in Perl, a hole is 0
        pack "$template$n", @$array;
    };
    return $packed // _fail($@ =~ s/(?: in pack)? at .*//sr);
}

# The library that `scons install` wrote holds the device and the kernel options.
sub _installed_library {
    my @places = defined $ENV{OPENCL_DIR} ? "$ENV{OPENCL_DIR}/OpenCLIntegration" : ();
    my ($toolkit) = grep { -d } @places, dirname(__FILE__) . '/..';
    my @directories = "$toolkit/lib";
    my $data = $ENV{XDG_DATA_HOME} || ($ENV{HOME} // '') . '/.local/share';
    use filetest 'access';
    unshift @directories, "$data/oclkit/lib" unless -w $directories[0];
    my ($library) = grep { -f } map { "$_/libOclWrapperF.so" } @directories;
    return $library // '';
}
my $LIBRARY = _installed_library();

sub new {
    my ($class, $file, $kernel) = @_;
    _fail('new OclWrapper takes a kernel file and the name of a kernel') unless defined $file && defined $kernel;
    return bless { session => _open($LIBRARY, $file, $kernel), threads => 1 }, ref $class || $class;
}

sub getMaxComputeUnits { return _compute_units($_[0]{session}) }

sub _new_buffer {
    my ($self, $output, $type, $n, $array) = @_;
    my $memory = _make_buffer($self->{session}, $output, _bytes($type, $n));
    $array = _array($array) if defined $array;
    return bless { memory => $memory, output => $output, type => $type, n => $n, array => $array }, 'OclWrapper::Buffer';
}

sub makeReadBuffer  { my $self = shift; return $self->_new_buffer(0, @_) }
sub makeWriteBuffer { my $self = shift; return $self->_new_buffer(1, @_) }

sub writeArray {
    my ($self, $buffer, $type, $n, $array) = @_;
    $n = _count('the number of elements', $n);
    _write($self->{session}, _buffer($buffer)->{memory}, _pack($type, $n, _array($array)));
    return;
}

sub readArray {
    my ($self, $buffer, $type, $n) = @_;
    return [ unpack _template($type) . '*', _read($self->{session}, _buffer($buffer)->{memory}, _bytes($type, $n)) ];
}

sub writeBuffer {
    my ($self, $buffer) = @_;
    my $array = _remembered($buffer);
    return $self->writeArray($buffer, @$buffer{qw(type n)}, $array);
}

sub readBuffer {
    my ($self, $buffer) = @_;
    my $array = _remembered($buffer);
    @$array = @{ $self->readArray($buffer, @$buffer{qw(type n)}) };
    return $array;
}

sub setArrayArg {
    my ($self, $position, $buffer) = @_;
    _set_buffer($self->{session}, _count('the position', $position), _buffer($buffer)->{memory});
    $self->{arguments}[$position] = $buffer;    # a kernel does not keep its buffers alive
    return;
}

sub setConstArg {
    my ($self, $position, $type, $value) = @_;
    _fail('the value of a constant argument is undef') unless defined $value;
    my $is_floating = _template($type) =~ /[fd]/ ? 1 : 0;
    _set_value($self->{session}, _count('the position', $position), _pack($type, 1, [$value]), $is_floating);
    return;
}

sub makeConstArg {
    my ($self, $type, $value) = @_;
    _template($type);
    return bless { type => $type, value => $value }, 'OclWrapper::Constant';
}

sub run {
    my ($self, $global, $local) = @_;
    return _run($self->{session}, _count('the global range', $global), _count('the local range', $local // 0));
}

sub setNThreads {
    my ($self, $threads) = @_;
    return $self->setRange(undef, $threads);
}

sub setRange {
    my ($self, $global, $local) = @_;
    @$self{qw(global threads)} = ($global, _count('the local range', $local));
    return;
}

sub runKernel {
    my ($self, @arguments) = @_;
    my @buffers;
    for my $position (0 .. $#arguments) {
        my $argument = $arguments[$position];
        if (_is($argument, 'OclWrapper::Constant')) {
            $self->setConstArg($position, @$argument{qw(type value)});
        } elsif (_is($argument, 'OclWrapper::Buffer')) {
            $self->setArrayArg($position, $argument);
            push @buffers, $argument if $argument->{array};
        } else {
            _fail("argument $position of runKernel is " . _shown($argument) . '; pass a buffer or makeConstArg');
        }
    }
    $self->writeBuffer($_) for grep { !$_->{output} } @buffers;
    my $milliseconds = $self->run($self->{global} || $self->getMaxComputeUnits * $self->{threads}, $self->{threads});
    $self->readBuffer($_) for grep { $_->{output} } @buffers;
    return $milliseconds;
}

# A new thread must not get a second owner of a handle.
sub OclWrapper::Session::CLONE_SKIP { return 1 }
sub OclWrapper::Memory::CLONE_SKIP  { return 1 }

1;
