! Makes the mistake that its argument names.
program mistakes
  use oclWrapper
  implicit none
  character(len=32) :: mistake
  integer(8) :: buf
  integer :: n
  real :: array(8)
  real(8), allocatable :: large(:, :)

  call get_command_argument(1, mistake)
  print '(a)', 'before'
  if (mistake == 'no-init') call oclMakeReadBuffer(buf, 4)
  call oclInit('kernels.cl', 'scale')
  call oclMakeReadBuffer(buf, 16)
  n = 5
  select case (mistake)
  case ('overrun'); call oclRead1DFloatArrayBuffer(buf, [8], array)
  case ('extent'); call oclMake2DFloatArrayWriteBuffer(buf, [-2, -2])
  case ('overflow'); call oclMake3DLongArrayWriteBuffer(buf, [huge(n), huge(n), huge(n)])
  case ('too-large'); call oclMake2DFloatArrayWriteBuffer(buf, [2**20, 2**20])
  case ('no-buffer'); call oclSetFloatArrayArg(0, oclBuffers(9))
  case ('not-a-buffer'); call oclSetFloatArrayArg(0, 12345_8)
  case ('index'); call oclStoreBuffer(257, buf)
  case ('pad'); call padRange(n, 0)
  case ('unset'); call runOcl(4, 0)
  case ('negative-range'); call runOcl(-4, 0)
  case ('large')
    ! No mistake: a little over 2 GiB.
    allocate (large(2**14, 2**14 + 1))
    large(2**14, 2**14 + 1) = 42
    call oclMake2DDoubleArrayReadBuffer(buf, shape(large), large)
    large(2**14, 2**14 + 1) = 0
    call oclRead2DDoubleArrayBuffer(buf, shape(large), large)
    print '(i0)', nint(large(2**14, 2**14 + 1))
  end select
end program
