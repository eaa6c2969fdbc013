! Heat spreads from two hot balls in a cube with cold walls. Each rank has a slab of the cube on its own device.
! Usage: mpirun -n 4 ./heat [CELLS-PER-SIDE [STEPS]]
program heat
  use oclkit
  use kernels
  use conduction, only: diffuse, ratio
  use picture
  use ranks
  implicit none
  type(ocl_device) :: device
  type(ocl_real64_buffer) :: u, next, spare
  real(8), allocatable :: cube(:, :, :)
  real(8) :: total(1) = 0
  integer :: n, steps, below, planes, step
  integer(8) :: start, finish, rate

  call start_ranks()
  n = argument(1, 96)
  steps = argument(2, 200)
  if (n < rank_count) error stop 'each rank needs at least one plane of cells'
  below = n * rank / rank_count
  planes = n * (rank + 1) / rank_count - below
  ratio = 0.15d0

  call device%open()
  call kernels_set_ratio(device, ratio)
  call set_initial(cube)
  call u%create(device, cube(:, :, below:below + planes + 1))
  call next%create(device, u%size())

  call system_clock(start, rate)
  do step = 1, steps
    call kernels_diffuse(device, [n, n, planes], n, planes, u, next)
    spare = u
    u = next
    next = spare
    ! Even ranks look up first and odd ranks down, so that the pairs exchange at the same time.
    call exchange_halo(upwards=mod(rank, 2) == 0)
    call exchange_halo(upwards=mod(rank, 2) /= 0)
  end do
  call kernels_measure(device, [n, n, planes], n, planes, u, total(1))
  call system_clock(finish)

  cube = 0
  call u%read(cube(:, :, below + 1:below + planes), offset=(n + 2_8)**2)
  call sum_on_first(cube, size(cube))
  call sum_on_first(total, 1)
  call stop_ranks()
  if (rank == 0) call report()

contains

  integer function argument(position, default)
    integer, intent(in) :: position, default
    character(32) :: text
    integer :: failed
    argument = default
    if (command_argument_count() < position) return
    call get_command_argument(position, text)
    read (text, *, iostat=failed) argument
    if (failed /= 0 .or. argument < 1) error stop 'usage: heat [CELLS-PER-SIDE [STEPS]], both at least 1'
  end function

  subroutine set_initial(field)
    real(8), allocatable, intent(out) :: field(:, :, :)
    integer :: i, j, k
    allocate (field(0:n + 1, 0:n + 1, 0:n + 1), source=0d0)
    do concurrent(k=1:n, j=1:n, i=1:n)
      if (norm2([i, j, k] - n * [0.35, 0.5, 0.3]) < 0.2 * n) field(i, j, k) = 100
      if (norm2([i, j, k] - n * [0.7, 0.5, 0.7]) < 0.15 * n) field(i, j, k) = 60
    end do
  end subroutine

  ! Sends the slab's outermost plane to a neighbour, and puts the neighbour's beyond it.
  subroutine exchange_halo(upwards)
    logical, intent(in) :: upwards
    real(8), allocatable :: plane(:, :)
    integer :: other
    other = rank + merge(1, -1, upwards)
    if (other < 0 .or. other >= rank_count) return
    allocate (plane(0:n + 1, 0:n + 1))
    call u%read(plane, offset=merge(planes, 1, upwards) * size(plane, kind=8))
    call exchange(plane, other)
    call u%write(plane, offset=merge(planes + 1, 0, upwards) * size(plane, kind=8))
  end subroutine

  subroutine report()
    real(8), allocatable :: serial(:, :, :), following(:, :, :)
    integer :: i, j, k, pass
    call draw(cube(1:n, (n + 1) / 2, 1:n), 'heat.ppm')
    print '(a, i0, a, i0, a, i0, a, i0, a)', 'heat: ', n, '^3 cells, ', steps, ' steps, ', rank_count, ' ranks, ', &
      1000 * (finish - start) / rate, ' ms with any build by the driver'
    call set_initial(serial)
    following = serial
    do pass = 1, steps
      do k = 1, n
        do j = 1, n
          do i = 1, n
            call diffuse(i, j, k, n, n, serial, following)
          end do
        end do
      end do
      serial = following
    end do
    ! Each cell must agree to the last bit. Only a sum depends on the order.
    if (any(cube /= serial) .or. abs(total(1) - sum(serial)) > 1d-9 * sum(serial)) error stop 'differs from the host'
    print '(a, es15.9, 3a)', 'total ', total(1), ' on ', device%name(), ': same as the host'
  end subroutine
end program
