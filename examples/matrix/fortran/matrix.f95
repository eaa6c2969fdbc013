! Multiplies two matrices on the device, and checks the product on the host.
program matrix
  use oclWrapper
  implicit none
  integer, parameter :: n = 64
  real :: a(n, n), b(n, n), c(n, n), milliseconds
  integer(8) :: a_buffer, b_buffer, c_buffer
  integer :: i, wrong

  a = reshape([(real(mod(i, 7)), i = 1, n * n)], shape(a))
  b = reshape([(real(mod(i, 5)), i = 1, n * n)], shape(b))

  call oclInit('matrix.cl', 'multiply')
  call oclMake2DFloatArrayReadBuffer(a_buffer, shape(a), a)
  call oclMake2DFloatArrayReadBuffer(b_buffer, shape(b), b)
  call oclMake2DFloatArrayWriteBuffer(c_buffer, shape(c))
  ! The kernel stores by rows and Fortran by columns, so the factors change places.
  call oclSetFloatArrayArg(0, b_buffer)
  call oclSetFloatArrayArg(1, a_buffer)
  call oclSetFloatArrayArg(2, c_buffer)
  call oclSetIntConstArg(3, n)
  call runOcl(n * n, 0, milliseconds)
  call oclRead2DFloatArrayBuffer(c_buffer, shape(c), c)

  wrong = count(abs(c - matmul(a, b)) > 0)
  print '(i0, a, g0.3, a)', wrong, ' wrong elements, ', milliseconds, ' ms'
  if (wrong /= 0) stop 1
end program
