! Prints each check that fails.
program api
  use, intrinsic :: iso_c_binding
  use oclkit
  use kernels
  implicit none
  type(ocl_device) :: device
  integer :: failures = 0, stat
  character(300) :: errmsg
  character(64) :: selector

  selector = '#99'
  call device%open(selector, stat, errmsg)
  call expect_error("'#99'.")
  call device%open('#0' // c_null_char // 'rubbish')
  call check(len(device%name()) > 0 .and. device%compute_units() > 0 .and. len(device%type()) == 3, 'queries')
  call sections()
  call sizes()
  call ownership()
  call ranges()
  call reductions_and_variables()
  call structs_and_scalars()
  call by_name()
  call kernels_require(device, 0, stat, errmsg)
  if (stat == 0) call device%finish(stat, errmsg)
  call expect_error('condition')
  call device%close()
  call device%finish(stat, errmsg)
  call expect_error('has been closed')
  print '(i0, a)', failures, ' failures'

contains

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    print *, 'failed: ', what
    failures = failures + 1
  end subroutine

  subroutine expect_error(text)
    character(*), intent(in) :: text
    call check(stat < 0 .and. index(errmsg, text) > 0 .and. index(errmsg, c_null_char) == 0, text // ': ' // errmsg)
    errmsg = repeat(c_null_char, len(errmsg))
  end subroutine

  subroutine sections()
    type :: pair
      real :: a
      integer :: b
    end type
    type(ocl_real32_buffer) :: x, y, part
    type(ocl_complex64_buffer) :: z
    real :: matrix(0:3, 5), before(0:3, 5), got(5), deep(2, 1, 2, 1, 1, 1, 5)
    type(pair) :: pairs(5)
    complex(8) :: waves(2)
    integer :: i
    matrix = reshape([(real(i), i=1, 20)], [4, 5])
    before = matrix
    call x%create(device, matrix(1, :))
    call y%create(device, matrix(2, 5:1:-1))
    call kernels_saxpy(device, 5, 2.0, x, y)
    call y%read(matrix(3, :))
    call check(all(matrix(3, :) == before(2, 5:1:-1) + 2 * before(1, :)) .and. all(matrix(:2, :) == before(:2, :)), 'row')
    pairs = pair(0, 7)
    call x%read(pairs%a)
    call check(all(pairs%a == before(1, :)) .and. all(pairs%b == 7), 'component')
    call x%write(before(0:2:2, 1), offset=3_8)
    call part%slice(x, 1, 1)
    call part%fill(-1.0)
    call y%copy_from(x)
    call y%read(got)
    call check(all(got == [2, -1, 10, 1, 3]), 'parts')
    call x%create(device, before)
    call x%read(deep)
    call check(all(reshape(deep, [4, 5]) == before), 'rank 7')
    call x%read(matrix(0, :), stat=stat, errmsg=errmsg)
    call expect_error("has 20 elements, but the host's side has 5")
    call check(all(matrix(0, :) == before(0, :)), 'a failed read changes nothing')
    call x%read(got, offset=1.0, stat=stat, errmsg=errmsg)
    call expect_error('must be an integer')
    call z%create(device, 2)
    call z%fill((1d0, 2d0))
    call z%read(waves)
    call check(all(waves == (1d0, 2d0)), 'complex')
  end subroutine

  subroutine sizes()
    type(ocl_real64_buffer) :: x
    real(8) :: none(0)
    call x%allocate(device, [2, 3, 4])
    call x%allocate(device, [2000000, 2000000], stat, errmsg)
    call expect_error('32000000000000')
    call x%allocate(device, [huge(1), huge(1), huge(1)], stat, errmsg)
    call expect_error('more than 2^63')
    call x%create(device, -3, stat, errmsg)
    call expect_error('negative: -3')
    call check(x%size() == 24, 'a failed create keeps the buffer')
    call x%create(device, none)
    call x%read(none)
    call check(x%size() == 0, 'empty')
  end subroutine

  subroutine ownership()
    type(ocl_int32_buffer) :: a, b
    type(ocl_int32_buffer), allocatable :: borrower
    integer(4) :: got(1)
    call a%create(device, [1_4])
    call b%create(device, [2_4])
    block
      type(ocl_int32_buffer) :: spare
      spare = a
      a = b
      b = spare
      call spare%create(device, 1)
      allocate (borrower, source=spare)
    end block
    call borrower%read(got, stat=stat, errmsg=errmsg)
    call expect_error('has been freed')
    deallocate (borrower)
    allocate (borrower, source=b)
    deallocate (borrower)
    call a%free()
    call b%read(got)
    call check(got(1) == 1 .and. a%size() == 0, 'swap')
  end subroutine

  subroutine ranges()
    type(ocl_int32_buffer) :: grid
    type(ocl_real32_buffer) :: x
    integer(4) :: got(0:3, 0:2), wanted(0:3, 0:2)
    integer(8) :: total
    real :: row(4)
    call grid%allocate(device, shape(got))
    call kernels_label(device, ocl_range([1, 1], [2_8, 2_8]), 4, 3, grid)
    call kernels_label(device, [4, 1], ny=3, nx=4, grid=grid)
    call grid%read(got)
    wanted = reshape([1, 2, 3, 4, 0, 102, 103, 0, 0, 202, 203, 0], [4, 3])
    call check(all(got == wanted), 'two indices')
    call kernels_label(device, [1, 1, 1, 1, 1, 1, 1, 1], 4, 3, grid, stat, errmsg)
    call expect_error('at most 7 dimensions, not 8')
    total = 5
    call kernels_count(device, [2_8, 3_8, 4_8], total)
    call check(total == 5 + 12 + 240 + 3600, 'three indices')
    call x%create(device, [1.0, 2.0, 3.0, 4.0])
    call kernels_reverse(device, ocl_range(4, local=2), x, 2, [0.0, 0.0, 0.0, 10.0])
    call x%read(row)
    call check(all(row == [12, 11, 14, 13]), 'work-groups')
  end subroutine

  subroutine reductions_and_variables()
    type(ocl_real64_buffer) :: x, peaks
    type(ocl_int32_buffer) :: counts
    real(8) :: peak, gain, last(1)
    integer(4) :: bins(8), table(3, 2)
    table = 0
    table(3, 2) = 7
    call kernels_set_table(device, table)
    call kernels_set_gain(device, 0.5d0)
    call x%create(device, [3d0, 1d0, 4d0, 1d0, 5d0, 2d0])
    peak = 0
    bins = 1
    call kernels_survey(device, 6, x, peak, bins(::2))
    call check(peak == 2.5 .and. all(bins == [15, 1, 15, 1, 8, 1, 8, 1]), 'reductions to the host')
    call kernels_survey(device, 6, x, peak, bins, stat, errmsg)
    call expect_error('got 8 elements for a reduction of 4')
    call peaks%create(device, 1)
    call counts%create(device, 4)
    call kernels_survey(device, ocl_range(1, 3), x, peaks, counts)
    call peaks%read(last)
    table = 0
    call kernels_get_table(device, table)
    call kernels_get_gain(device, gain)
    call check(last(1) == 2 .and. gain == 0.5 .and. table(3, 2) == 7, 'variables')
  end subroutine

  subroutine structs_and_scalars()
    type, bind(c) :: vec
      real(c_float) :: x, y
    end type
    type(kernels_particle) :: all_of(3)
    type(kernels_particle_buffer) :: particles
    type(ocl_real64_buffer) :: out
    type(ocl_real32_buffer) :: maybe
    real(8) :: got(4)
    all_of = kernels_particle(kernels_vec(4, 5), 6, 0)
    call particles%create(device, all_of(::2))
    call kernels_set_origin(device, all_of(1))
    call kernels_push(device, 2, particles, vec(10, 20))
    call particles%read(all_of(::2))
    call check(all(all_of%at%y == [25, 5, 25]) .and. all_of(3)%mass == 12 .and. all_of(3)%tags(3) == 1, 'structs')
    call out%create(device, 4)
    call maybe%create(device, [8.0])
    call kernels_mix(device, -4_1, -1_8, .true._c_bool, (1d0, 2d0), out, maybe)
    call out%read(got)
    call check(all(got == [-4, 15, 2, 8]), 'scalars')
  end subroutine

  subroutine by_name()
    type(ocl_module) :: compiled, linked
    type(ocl_int32_buffer) :: x
    character(64) :: name, flags(1)
    integer(4) :: got(2)
    integer :: unit
    real(8) :: gain
    open (newunit=unit, file='add.cl')
    write (unit, '(a)') '__kernel void add(__global int *x, int n) { x[get_global_id(0)] += N * n; }'
    close (unit)
    name = 'add'
    flags = '-DN=123'
    call compiled%compile(device, ['add.cl  '], flags)
    call x%create(device, 2)
    call compiled%launch(device, name, ocl_range(2), [ocl_arg(x), ocl_arg(2_8)])
    call x%read(got)
    call check(all(got == 246), 'compiled at run time')
    call compiled%launch(device, name, ocl_range(2), [ocl_arg(x), ocl_arg(2.5)], stat, errmsg)
    call expect_error("argument 2 'n' is 'int', but got float")
    call compiled%load('absent.so', stat, errmsg)
    call expect_error('absent.so')
    linked = kernels_module()
    call linked%set(device, 'gain', ocl_arg(3))
    call linked%get(device, 'gain', gain)
    call check(gain == 3, 'variable by name')
  end subroutine
end program
