! With multi=1, each thread drives the device whose number it gives. Each prints what it computed.
program instances
  use oclWrapper
  use omp_lib
  implicit none
  integer :: seen(2, 0:1), thread
  integer(8) :: buf
  character(len=16) :: opts

  !$omp parallel num_threads(2) private(thread, buf, opts)
  thread = omp_get_thread_num()
  write (opts, '(a, i0)') '-DEXTRA=', thread + 3
  call oclInitOptsDev('kernels.cl', 'macros', opts, thread)
  call oclMakeWriteBuffer(buf, 8)
  call oclStoreBuffer(1, buf)
  !$omp barrier
  call oclLoadBuffer(1, buf)
  call oclSetArrayArg(0, buf)
  call runOcl(1, 0)
  call oclRead1DIntArrayBuffer(buf, [2], seen(:, thread))
  !$omp end parallel
  if (ocl(0) == ocl(1) .or. oclBuffersPerInst(0, 1) == oclBuffersPerInst(1, 1) .or. oclinstmap == 0) error stop
  print '(i0, 1x, i0)', seen(2, :)
end program
