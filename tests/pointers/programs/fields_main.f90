program main
  use, intrinsic :: iso_c_binding
  use oclkit
  use fields, only: field
  use stubs
  implicit none
  type(ocl_device) :: device
  type(ocl_real32_buffer) :: x, z, y
  type(ocl_pointer_buffer) :: rows
  real, target :: ys(2)
  integer :: stat
  call device%open()
  call x%create(device, [1.0, 2.0, 3.0, 4.0])
  call z%create(device, [10.0, 20.0, 100.0, 200.0, 1000.0, 2000.0, 10000.0])
  call y%create(device, 2)
  call rows%create(device, 2)
  call stubs_keep(device, 2, x, rows)
  call stubs_set_offsets(device, z%address(4))
  call stubs_gather(device, 2, field(7, z%address()), z%address(), z%address(2), rows, y)
  call y%read(ys)
  print '(i0, 1x, i0)', nint(ys)
  call stubs_gather(device, 2, field(2, c_loc(ys)), z%address(), z%address(), rows, y, stat=stat)
  if (stat /= 0) print '(a)', ocl_message()
end program
