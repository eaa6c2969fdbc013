module mixed
  use, intrinsic :: iso_c_binding
  implicit none
  type, bind(c) :: span
    type(c_ptr) :: data
    integer(c_long) :: size
  end type
  type(span), parameter :: nothing = span(c_null_ptr, 0)
contains
  integer(c_int) function first_in_fortran(part) bind(c)
    type(span), intent(in) :: part
    integer(c_int), pointer :: values(:)
    call c_f_pointer(part%data, values, [part%size])
    first_in_fortran = values(1)
  end function

  subroutine longer(into, from)
    type(span) :: into, from
    if (from%size > into%size) into = from
  end subroutine

  !$ocl kernel index(i) reduce(longer, nothing: longest)
  subroutine from_fortran(i, x, longest)
    integer :: i
    integer, target :: x(*)
    type(span) :: longest
    call longer(longest, span(c_loc(x(i)), x(i)))
  end subroutine
end module
