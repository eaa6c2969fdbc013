! Where OpenACC keeps data. The cases that start with `device_` show what only a device's own copy can.
module data_cases
  use support
  use openacc
  implicit none
  real(8), allocatable :: declared(:)
  real(8) :: gain = 2, table(4) = [1, 2, 3, 4]
  !$acc declare create(declared, gain) copyin(table)
contains
  subroutine add(x, amount)
    real(8), intent(inout) :: x(:)
    real(8), intent(in) :: amount
    integer :: i
    !$acc parallel loop present(x)
    do i = 1, size(x)
      x(i) = x(i) + amount * i
    end do
  end subroutine

  subroutine case_data_construct
    real(8) :: x(n), y(n), work(n)
    integer :: i
    x = numbers(n, 1)
    !$acc data copyin(x) copyout(y) create(work)
    !$acc parallel loop
    do i = 1, n
      work(i) = 2 * x(i)
    end do
    !$acc parallel loop default(present)
    do i = 1, n
      y(i) = work(n + 1 - i)
    end do
    !$acc end data
    call show(y)
  end subroutine

  subroutine case_enter_and_exit
    real(8), allocatable :: x(:)
    x = numbers(n, 2)
    !$acc enter data copyin(x)
    call add(x, 1d0)
    !$acc exit data copyout(x)
    call show(x)
  end subroutine

  subroutine case_update
    real(8) :: x(n)
    x = 0
    !$acc data copy(x)
    call add(x, 1d0)
    !$acc update host(x(10:20))
    x(10:20) = -x(10:20)
    !$acc update device(x(10:20))
    call add(x, 2d0)
    !$acc end data
    call show(x)
  end subroutine

  subroutine case_update_of_a_row
    real(8) :: a(nx, ny)
    a = grid(1)
    !$acc data copy(a)
    call add(a(:, 2), 1d0)
    !$acc update self(a(3, :))
    a(3, :) = a(3, :) + 50
    !$acc update device(a(3, :))
    !$acc end data
    call show([a])
  end subroutine

  subroutine case_section
    real(8) :: x(-5:n)
    integer :: i
    x = 1
    !$acc parallel loop copy(x(100:200))
    do i = 100, 200
      x(i) = i
    end do
    call show(x)
  end subroutine

  subroutine case_section_of_columns
    real(8) :: a(nx, ny)
    integer :: i, j
    a = grid(2)
    !$acc data copy(a(:, 3:7))
    !$acc parallel loop collapse(2)
    do j = 3, 7
      do i = 1, nx
        a(i, j) = j
      end do
    end do
    !$acc end data
    call show([a])
  end subroutine

  subroutine case_section_with_gaps
    real(8) :: a(nx, ny)
    integer :: i, j
    a = grid(3)
    !$acc parallel loop collapse(2) copyout(a(2:9, 3:7))
    do j = 3, 7
      do i = 2, 9
        a(i, j) = i * j
      end do
    end do
    call show([a])
  end subroutine

  subroutine case_strided_argument
    real(8) :: a(nx, ny)
    a = grid(4)
    !$acc data copy(a)
    call add(a(5, :), 1d0)
    call add(a(nx:1:-3, 2), 2d0)
    !$acc end data
    call show([a])
  end subroutine

  subroutine case_old_spellings
    real(8) :: x(n), y(n)
    x = 1; y = 2
    !$acc data pcopy(x) present_or_copy(y)
    call add(x, 1d0); call add(y, 3d0)
    !$acc end data
    call show([x, y])
  end subroutine

  subroutine case_data_if
    real(8) :: x(n)
    integer :: i
    logical :: wanted
    x = 1; wanted = .false.
    !$acc data copyin(x) if(wanted)
    !$acc parallel loop
    do i = 1, n
      x(i) = i
    end do
    !$acc end data
    call show(x)
  end subroutine

  real(8) function scaled(i)
    !$acc routine seq
    integer, intent(in) :: i
    scaled = gain * declared(i) + table(modulo(i, 4) + 1)
  end function

  subroutine case_declare_in_module
    real(8) :: x(n)
    integer :: i, round
    do round = 1, 2
      allocate (declared(n))
      declared = numbers(n, round); gain = 2 + round
      !$acc update device(declared, gain)
      !$acc parallel loop
      do i = 1, n
        x(i) = scaled(i)
      end do
      call show(x)
      deallocate (declared)
    end do
  end subroutine

  subroutine with_declare(x, early)
    real(8), intent(inout) :: x(n)
    logical, intent(in) :: early
    !$acc declare copy(x)
    call add(x, 1d0)
    if (early) return
    call add(x, 5d0)
  end subroutine

  subroutine case_declare_in_procedure
    real(8) :: x(n)
    x = 0
    call with_declare(x, .true.); call show(x)
    call with_declare(x, .false.); call show(x)
  end subroutine

  subroutine case_routines_for_data
    real(8) :: x(n)
    x = numbers(n, 5)
    call acc_copyin(x)
    call add(x, 1d0)
    call acc_update_self(x)
    x(1) = 99
    call acc_update_device(x)
    call add(x, 1d0)
    call acc_copyout(x)
    call show(x)
  end subroutine

  subroutine through_addresses(x, count)
    integer, intent(in) :: count
    real(8), intent(inout) :: x(count)
    integer :: i
    !$acc parallel loop deviceptr(x)
    do i = 1, count
      x(i) = x(i) + i
    end do
  end subroutine

  subroutine case_host_data
    real(8) :: x(n)
    x = numbers(n, 6)
    !$acc data copy(x)
    !$acc host_data use_device(x)
    call through_addresses(x, n)
    !$acc end host_data
    !$acc end data
    call show(x)
  end subroutine

  subroutine case_swapped_allocatables
    real(8), allocatable :: x(:), y(:), spare(:)
    integer :: round
    x = numbers(n, 7); y = numbers(n, 8)
    !$acc enter data copyin(x, y)
    do round = 1, 3
      call add(x, 1d0)
      call move_alloc(x, spare); call move_alloc(y, x); call move_alloc(spare, y)
    end do
    !$acc exit data copyout(x, y)
    call show([x, y])
  end subroutine

  subroutine device_copies_are_apart
    real(8) :: x(n)
    x = 0
    !$acc data copy(x)
    call add(x, 1d0)
    call expect(all(x == 0))
    !$acc end data
    call expect(x(n) == n)
  end subroutine

  subroutine device_counts_references
    real(8) :: x(n)
    x = 0
    !$acc enter data copyin(x)
    !$acc enter data copyin(x)
    call add(x, 1d0)
    !$acc exit data copyout(x)
    call expect(x(n) == 0 .and. acc_is_present(x))
    !$acc enter data copyin(x)
    !$acc exit data copyout(x) finalize
    call expect(x(n) == n .and. .not. acc_is_present(x))
  end subroutine

  subroutine device_exit_spares_a_construct
    real(8) :: x(n)
    x = 0
    !$acc data copy(x)
    !$acc exit data delete(x)
    call add(x, 1d0)
    !$acc end data
    call expect(x(n) == n)
  end subroutine

  subroutine device_scalars_are_firstprivate
    integer :: s
    s = 1
    !$acc serial
    s = 2
    !$acc end serial
    call expect(s == 1)
    !$acc serial copy(s)
    s = 3
    !$acc end serial
    call expect(s == 3)
  end subroutine

  subroutine device_queries
    logical :: on_host
    call expect(acc_get_num_devices(acc_get_device_type()) >= 1 .and. acc_on_device(acc_device_host))
    !$acc serial copyout(on_host)
    on_host = acc_on_device(acc_device_host)
    !$acc end serial
    call expect(.not. on_host)
    call acc_wait_all()
    call expect(acc_async_test_all())
  end subroutine

  subroutine fails_not_present ! "'x'" "data.f90:14" "present"
    real(8) :: x(n)
    call add(x, 1d0)
  end subroutine

  subroutine fails_default_present ! "'y'" "present"
    real(8) :: y(n)
    !$acc kernels default(present)
    y = 1
    !$acc end kernels
    call show(y)
  end subroutine

  subroutine fails_update_of_absent ! "'y'" "present"
    real(8) :: y(n)
    !$acc update self(y) if_present
    !$acc update device(y)
  end subroutine

  subroutine fails_partly_present ! "'y(5:20)'"
    real(8) :: y(n)
    !$acc enter data create(y(1:10))
    !$acc enter data create(y(5:20))
  end subroutine
end module
