! Each kernel reaches element x(1), counted from 0, of something with 8 elements.
module checked
  implicit none
  integer :: weights(0:7) = [1, 2, 3, 4, 5, 6, 7, 8]
  !$ocl export(weights)
contains
  subroutine put(a, n)
    integer :: a(0:), n
    a(n) = 1 ! put
  end subroutine

  !$ocl kernel index(i)
  subroutine f_scatter(i, x, y)
    integer :: i, x(*), y(0:*)
    y(x(1)) = 1 ! f_scatter
  end subroutine

  !$ocl kernel index(i)
  subroutine f_shaped(i, x, y)
    integer :: i, x(*), y(8)
    call put(y, x(1))
  end subroutine

  !$ocl kernel index(i)
  subroutine f_local(i, x, out)
    integer :: i, x(*), out(*), work(0:7)
    work = 0
    out(1) = work(x(1)) ! f_local
  end subroutine

  !$ocl kernel index(i)
  subroutine f_module(i, x, out)
    integer :: i, x(*), out(*)
    out(1) = weights(x(1)) ! f_module
  end subroutine
end module
