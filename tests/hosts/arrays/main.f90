! Each pair of lines is the device's result and then the host's. With an argument, it makes that mistake.
program main
  use oclkit
  use kernels
  use model
  implicit none
  type(ocl_device) :: device
  type(ocl_real64_buffer) :: a_all, b_all, a_part, b_part, x_all, table_all
  type(ocl_int32_buffer) :: list_all, list_part
  type(kernels_chunk_buffer) :: chunks, shared_chunk
  real(8) :: a(6, 5), b(4, 7), got(4, 7), x(3), got_x(3), total, got_total
  integer, target :: list(5) = [1, 9, -1, 9, 0]
  type(chunk) :: c, back
  character(20) :: mistake
  integer :: i, j

  call get_command_argument(1, mistake)
  call device%open()
  a = reshape([(i * 1.5d0, i = 1, 30)], shape(a))
  b = 0
  call a_all%create(device, a)
  call b_all%allocate(device, shape(b))
  call a_part%section(a_all, [6, 1], [1, 5], [-2, 2])
  call b_part%section(b_all, [2, 3], [4, 5])
  if (mistake == 'range') call kernels_smooth(device, [3, 30], a_part, b_part)
  if (mistake == 'read') call b_part%read(got)
  if (mistake == 'section') call a_part%section(a_all, [1, 1], [7, 5])
  call kernels_smooth(device, [3, 3], a_part, b_part)
  call b_all%read(got)
  do j = 1, 3
    do i = 1, 3
      call smooth(i, j, a(6:1:-2, 1:5:2), b(2:4, 3:5))
    end do
  end do
  print '(28f7.1)', got, b

  total = 0
  got_total = 0
  if (mistake == 'rank') call kernels_add_up(device, 6, a_all, got_total)
  call a_part%section(a_all, [2, 1], [2, 5], [0, 1])
  if (mistake == 'gaps') call kernels_add_up(device, 5, a_part, got_total)
  call a_part%section(a_all, [1, 4], [6, 4], [1, 0])
  call kernels_add_up(device, 6, a_part, got_total)
  do i = 1, 6
    call add_up(i, a(:, 4), total)
  end do
  print '(f9.1)', got_total, total

  allocate (table(-1:1, 3:4), source=a(1:3, 1:2))
  picks => list(::2)
  call table_all%create(device, table)
  call list_all%create(device, list)
  call list_part%section(list_all, [1], [5], [2])
  if (mistake /= 'unset') call kernels_set_table(device, table_all, lbound(table))
  call kernels_set_picks(device, list_part, [1])
  call x_all%create(device, 3)
  if (mistake /= 'unfilled') call kernels_fill(device, 4)
  if (mistake == 'freed') call table_all%free()
  call kernels_look_up(device, 3, x_all)
  call x_all%read(got_x)
  call fill(4)
  do i = 1, 3
    call look_up(i, x)
  end do
  print '(3f7.1)', got_x, x

  c%gain = [1, 2]
  allocate (c%tiles(2))
  do i = 1, 2
    allocate (c%tiles(i)%field%density(3, 1 - i:1), source=a(i:i + 2, :i + 1))
    c%tiles(i)%field%scale = i + 0.5
  end do
  c%tiles(2)%name = 'cab'
  shared = c
  back = c
  call chunks%create(device, c)
  call shared_chunk%create(device, shared)
  call kernels_set_shared(device, shared_chunk)
  if (mistake == 'grown') call kernels_grow(device, chunks)
  call kernels_advance(device, [3, 2], chunks)
  call kernels_copy_and_change(device, 2, chunks, x_all)
  if (mistake == 'other') deallocate (back%tiles(2)%field%density)
  call chunks%read(back)
  call x_all%read(got_x)
  do i = 1, 2
    do j = 1, 3
      call advance(j, i, c)
    end do
  end do
  print '(15f7.1, 2i2)', (back%tiles(i)%field%density, i = 1, 2), back%tiles%field%steps, &
    (c%tiles(i)%field%density, i = 1, 2), c%tiles%field%steps
  do i = 1, 2
    x(i) = size(c%tiles(i)%field%density) + 10 * sum(c%tiles(3 - i)%field%density) + 100 * sum(c%tiles(i)%field%density)
  end do
  print '(2f9.1)', got_x(:2), x(:2)
end program
