program host
  use, intrinsic :: iso_c_binding
  use oclkit
  use kernels
  use state
  implicit none
  type(ocl_device) :: device
  type(ocl_int32_buffer) :: start, column
  type(ocl_real64_buffer) :: value, x, y
  type(ocl_pointer_buffer) :: table
  type(kernels_matrix) :: a
  type(c_ptr) :: weights, grid(2, 3), ends(3)
  real(8), target :: ys(2)
  integer :: stat
  call device%open()
  call start%create(device, [0, 1, 3])
  call column%create(device, [1, 0, 1])
  call value%create(device, [2d0, 3d0, 4d0])
  call x%create(device, [10d0, 100d0])
  call y%create(device, 2)
  a = kernels_matrix(2, start%address(), column%address(), value%address())
  call kernels_multiply(device, 2, a, x, y)
  call table%create(device, [y%address(), y%address(offset=1)])
  call kernels_scale_rows(device, [1, 2], 2d0, table)
  call state_set_weights(device, value%address())
  call state_weigh(device, 2, y)
  call state_get_weights(device, weights)
  call y%read(ys)
  print '(i0, 2(1x, i0))', nint(ys), merge(1, 0, c_associated(weights, a%value))

  grid = c_null_ptr
  grid(2, 3) = x%address()
  call table%create(device, reshape(grid, [6]))
  call table%write(grid(2, :), offset=0)
  call table%read(ends(3:1:-1), offset=0)
  if (table%size() /= 6 .or. .not. c_associated(ends(1), x%address())) error stop 'a table has the wrong shape'

  a%value = c_loc(ys)
  call kernels_multiply(device, 2, a, x, y, stat=stat)
  if (stat /= 0) print '(a)', ocl_message()
  call table%create(device, [y%address(), c_loc(ys)], stat=stat)
  if (stat /= 0) print '(a)', ocl_message()
end program
