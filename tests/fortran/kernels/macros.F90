#include "macros.h"

#if ORDER == 1
!$ocl kernel index(i)
subroutine left_out(i)
end subroutine
#endif

#if ORDER == 2
!$ocl kernel index(i)
#else
!$ocl kernel index(no_such_argument)
#endif
subroutine preprocessed(i, x, y)
  include 'columns.inc'
  y(1, i) = SQUARE(x(ORDER, i) + 1)
end subroutine
