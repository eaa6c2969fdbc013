! The same loop under an OpenACC directive.
program saxpy
  use openacc
  implicit none
  integer, parameter :: n = 1000
  real :: x(n) = 1, y(n) = 2
  logical :: on_device
  integer :: i

  !$acc parallel loop copyin(x) copy(y) copyout(on_device)
  do i = 1, n
    y(i) = y(i) + 3 * x(i)
    if (i == 1) on_device = acc_on_device(acc_device_not_host)
  end do
  print '(f3.1, 1x, a)', y(n), trim(merge('on a device', 'on the host', on_device))
end program
