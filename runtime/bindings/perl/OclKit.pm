# OclKit's Perl API. See docs/perl-api.md.
package OclKit;

use strict;
use warnings;

use Carp qw(croak);
use Exporter qw(import);
use XSLoader;

use OclKit::Buffer;
use OclKit::Device;
use OclKit::Module;
use OclKit::Range;

our @EXPORT_OK = qw(range between);

XSLoader::load(__PACKAGE__);

# Errors then name the line of the user's script.
$Carp::Internal{$_} = 1 for __PACKAGE__, map {"OclKit::$_"} qw(Buffer Device Handle Module Range Type);

sub range { return OclKit::Range->new([], @_ == 1 ? $_[0] : [@_]) }

sub between {
    croak 'between takes a begin and an end' if @_ != 2;
    return OclKit::Range->new(@_);
}

1;
