! Computes the trace of a matrix's square on the device, and checks it on the host.
program trace
  use oclWrapper
  implicit none
  integer, parameter :: n = 100
  integer :: a(n, n), diagonal(n), i, wrong

  a = reshape([(mod(i, 11), i = 1, n * n)], shape(a))

  call oclInit('trace.cl', 'diagonal')
  call oclMake2DIntArrayReadBuffer(oclBuffers(1), shape(a), a)
  call oclMake1DIntArrayWriteBuffer(oclBuffers(2), shape(diagonal))
  call oclSetIntArrayArg(0, oclBuffers(1))
  call oclSetIntArrayArg(1, oclBuffers(2))
  call oclSetIntConstArg(2, n)
  oclGlobalRange = n
  call padRange(oclGlobalRange, 16)
  call runOcl(oclGlobalRange, 16)
  call oclRead1DIntArrayBuffer(oclBuffers(2), shape(diagonal), diagonal)

  wrong = count(diagonal /= sum(a * transpose(a), 1))
  print '(i0, a, i0)', wrong, ' wrong elements, trace ', sum(diagonal)
  if (wrong /= 0) stop 1
end program
