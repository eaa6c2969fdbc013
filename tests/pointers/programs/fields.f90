module fields
  use, intrinsic :: iso_c_binding
  implicit none
  type :: field
    integer :: length
    type(c_ptr) :: values
  end type
  type(c_ptr) :: offsets
  !$ocl export(offsets)
contains
  real function element(address, i)
    type(c_ptr), intent(in) :: address
    integer, intent(in) :: i
    real, pointer :: values(:)
    call c_f_pointer(address, values, [i])
    element = values(i)
  end function

  !$ocl kernel index(i)
  subroutine keep(i, x, rows)
    integer :: i
    real, target :: x(2, *)
    type(c_ptr) :: rows(*)
    rows(i) = c_loc(x(1, i))
  end subroutine

  !$ocl kernel index(i)
  subroutine gather(i, f, plain, copied, rows, y)
    integer :: i
    type(field) :: f
    type(c_ptr) :: plain, rows(*)
    type(c_ptr), value :: copied
    real :: y(*)
    y(i) = element(f%values, f%length) + element(plain, i) + element(copied, i) + element(rows(i), 2) + element(offsets, i)
  end subroutine
end module
