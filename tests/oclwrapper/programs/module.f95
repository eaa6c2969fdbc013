! Module oclWrapper, apart from the 140 array subroutines. The library was built with NTH=7.
program module_test
  use oclWrapper
  implicit none
  ! Names that the module uses privately.
  integer :: instance, bytes, slot, launch, c_int, c_init

  call starts()
  call ranges()
  call transfers()
  call tables()
  call oclInit('kernels.cl', 'scale')
  call oclGetMaxComputeUnits(instance)
  call oclGetNThreadsHint(bytes)
  call check(instance == oclNunits .and. bytes == oclNthreadsHint .and. ocl(0) /= 0 .and. ocl(7) == 0, 'queries')
  print '(i0, 1x, i0)', instance, bytes

contains

  subroutine check(condition, what)
    logical :: condition
    character(len=*) :: what
    if (.not. condition) error stop what
  end subroutine

  subroutine expect_macros(expected)
    integer :: expected(2), seen(2)
    integer(8) :: buf
    call oclMakeWriteBuffer(buf, 8)
    call oclSetIntArrayArg(0, buf)
    call runOcl(1, 0)
    call oclRead1DIntArrayBuffer(buf, [2], seen)
    call check(all(seen == expected), 'macros')
  end subroutine

  subroutine starts()
    character(len=64) :: file = './kernels.cl', kernel = 'macros', terminated = 'macros' // achar(0), opts = '-DEXTRA=3'
    call oclInit(file, kernel)
    call expect_macros([7, -1])
    call oclInitOpts(file, terminated, opts)
    call expect_macros([7, 3])
    call oclInitDev('kernels.cl', 'macros', 0)
    call expect_macros([7, -1])
    call oclInitOptsDev(file, kernel, opts, 0)
    call expect_macros([7, 3])
  end subroutine

  subroutine ranges()
    integer :: seen(24)
    integer(8) :: buf
    real(4) :: milliseconds
    call oclInit('kernels.cl', 'where')
    call oclMakeReadWriteBuffer(buf, 96)
    call oclSetArrayArg(0, buf)
    oclGlobalRange = 5
    oclLocalRange = 4
    call padRange(oclGlobalRange, oclLocalRange)
    call padRange(oclGlobalRange, oclLocalRange)
    milliseconds = -1
    call runOcl(oclGlobalRange, oclLocalRange, milliseconds)
    call oclReadIntBuffer(buf, [2, 2, 2], seen)
    call check(oclGlobalRange == 8 .and. seen(8) == 114007 .and. milliseconds >= 0, '1-D')
    oclGlobal2DRange = [4, 6]
    oclLocal2DRange = [2, 3]
    call runOcl2DRange(oclGlobal2DRange, oclLocal2DRange, milliseconds)
    call oclReadIntBuffer(buf, [2, 3, 4], seen)
    call check(seen(24) == 132053, '2-D')
    oclGlobal3DRange = [2, 3, 4]
    oclLocal3DRange = [1, 3, 2]
    call runOcl3DRange(oclGlobal3DRange, oclLocal3DRange, milliseconds)
    call oclReadIntBuffer(buf, [2, 3, 4], seen)
    call check(seen(24) == 231321, '3-D')
  end subroutine

  subroutine upload(buf, array)
    integer(8), intent(in) :: buf
    real, intent(in) :: array(0:, -1:, :)
    call oclWriteBuffer(buf, shape(array), array)
  end subroutine

  subroutine transfers()
    real :: cube(2, 2, 2), flat(8), rows(3, 8)
    integer :: whole(2, 2, 2), back(8), i
    integer(8) :: x, y
    cube = reshape([(real(i), i = 1, 8)], shape(cube))
    whole = int(cube)
    call oclInit('kernels.cl', 'scale')
    call oclMakeReadBuffer(x, 32)
    call oclMakeWriteBuffer(y, 32)
    call upload(x, cube)
    call oclSetFloatConstArg(2, 2.0)
    call oclSetIntConstArg(3, 1)
    call oclSetFloatArrayArg(1, y)
    call oclSetFloatArrayArg(0, x)
    call runOcl(2 * 4, 0)
    call oclReadBuffer(y, shape(cube), cube)
    call check(all(nint(cube) == 2 * whole + 1), 'extents')

    flat = 0
    call oclWriteBuffer(x, 8, flat)
    call runOcl(8, 2)
    call oclReadBuffer(y, 12, flat)
    call check(all(nint(flat) == [1, 1, 7, 0, 0, 0, 0, 0]), 'a count of bytes')
    call oclReadRawBuffer(y, 4, flat)
    call check(all(nint(flat) == [1, 1, 7, 9, 0, 0, 0, 0]), 'raw')

    rows = reshape([(real(i), i = 1, 24)], shape(rows))
    call oclWrite1DFloatArrayBuffer(x, [8], rows(2, :))
    call oclRead3DFloatArrayBuffer(x, [2, 2, 2], rows(3, :))
    call check(all(nint(rows(3, :)) == [(i, i = 2, 24, 3)]) .and. nint(rows(1, 8)) == 22, 'strided')

    call oclMakeFloatArrayReadBuffer(x, shape(cube), cube)
    call oclMakeFloatArrayReadWriteBuffer(oclBuffers(256), shape(cube), cube + 1)
    call oclReadRawBuffer(x, 8, flat)
    call oclReadBufferById(256, shape(cube), cube)
    call check(nint(flat(8)) == 17 .and. nint(cube(2, 2, 2)) == 18, 'older Float names')
    call oclWriteBufferById(256, shape(cube), -cube)
    call oclReadRawBuffer(oclBuffers(256), 8, flat)
    call check(nint(flat(8)) == -18, 'by id')

    call oclMakeIntArrayReadBuffer(x, shape(whole), whole)
    call oclMakeIntArrayReadWriteBuffer(y, shape(whole), -whole)
    call oclWriteIntBuffer(y, [1, 2, 1], whole)
    call oclReadIntBuffer(y, shape(whole), back)
    call check(all(back == [1, 2, -3, -4, -5, -6, -7, -8]), 'older Int names')
    call oclReadIntBuffer(x, shape(whole), back)
    call check(back(8) == 8, 'older Int names')
  end subroutine

  subroutine tables()
    integer(8) :: buf
    oclBuffers(3) = 11
    call oclStoreBuffer(3, 22_8)
    call oclLoadBuffer(3, buf)
    call check(buf == 22 .and. oclBuffers(3) == 11 .and. oclBuffersPerInst(0, 3) == 22, 'tables')
  end subroutine
end program
