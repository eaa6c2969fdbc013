# Names for C's arithmetic types, as OclWrapper takes them.
# In a code, the low four bits are the size in bytes, 16 marks an integer and 32 a signed one.
package CTypes;
use strict;
use warnings;
use Exporter 'import';

use constant {
    float    => 4,
    double   => 8,
    uint8_t  => 17,
    uint16_t => 18,
    uint32_t => 20,
    uint64_t => 24,
    int8_t   => 49,
    int16_t  => 50,
    int32_t  => 52,
    int64_t  => 56,
    char     => 49,
    short    => 50,
    int      => 52,
};

# The optional argument is the `int` of `long int`.
sub long : prototype(;$) { return 56 }

sub unsigned : prototype($) { return $_[0] - 32 }

our @EXPORT_OK = qw(float double uint8_t uint16_t uint32_t uint64_t int8_t int16_t int32_t int64_t
  char short int long unsigned);
our %EXPORT_TAGS = (all => \@EXPORT_OK);

1;
