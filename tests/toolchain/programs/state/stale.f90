module addresses
  use iso_c_binding
  implicit none
  integer(c_intptr_t) :: kept
contains
  !$ocl kernel
  subroutine keep_address(x)
    integer, target :: x(4)
    kept = transfer(c_loc(x), kept)
  end subroutine

  !$ocl kernel
  subroutine follow_address(y)
    integer :: y(4)
    integer, pointer :: x(:)
    call c_f_pointer(transfer(kept, c_null_ptr), x, [4])
    y(1) = x(2)
  end subroutine
end module
