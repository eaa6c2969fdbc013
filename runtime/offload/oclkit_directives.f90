! What the host's code for a directive calls. fortran_constructs.cc has the procedures, and format/fortran_offload.hpp
! the meaning of `use`. They are said to be pure so that a pure procedure may have a `do concurrent`.
module oclkit_directives
  use, intrinsic :: iso_c_binding, only: oclkit_c_ptr => c_ptr, oclkit_c_f_pointer => c_f_pointer, oclkit_end => c_null_char
  implicit none

  type, bind(c) :: oclkit_place
    type(oclkit_c_ptr) :: address
    integer(8) :: count, lower(15), upper(15)
  end type

  interface
    pure subroutine oclkit_start(line, condition, device, runs)
      character, intent(in) :: line(*)
      logical(4), intent(in) :: condition
      integer(8), intent(in) :: device
      logical(4), intent(out) :: runs
    end subroutine

    ! With `target`, gfortran assumes that any later call may change the variable.
    pure subroutine oclkit_pass(use, name, variable, lower)
      integer(4), intent(in) :: use
      character, intent(in) :: name(*)
      type(*), target, intent(in) :: variable(..)
      integer(8), optional, intent(in) :: lower(*)
    end subroutine

    ! A type with bindings cannot be a `type(*)`.
    pure subroutine oclkit_pass_objects(use, name, address, bits, layout, is_contiguous, rank, extents, lower)
      integer(4), intent(in) :: use, rank
      character, intent(in) :: name(*)
      integer(8), intent(in) :: address, bits, layout(*)
      logical(4), intent(in) :: is_contiguous
      integer(8), optional, intent(in) :: extents(*), lower(*)
    end subroutine

    pure subroutine oclkit_pass_absent(use, name, rank, size)
      integer(4), intent(in) :: use, rank
      character, intent(in) :: name(*)
      integer(8), intent(in) :: size
    end subroutine

    pure subroutine oclkit_fetch(value)
      type(*), intent(inout) :: value
    end subroutine

    pure subroutine oclkit_enter()
    end subroutine

    pure subroutine oclkit_run(id, teams, threads)
      integer(8), intent(in) :: id, teams, threads
    end subroutine

    pure subroutine oclkit_leave(waits)
      logical(4), intent(in) :: waits
    end subroutine

    pure subroutine oclkit_move(move)
      integer(4), intent(in) :: move
    end subroutine

    subroutine oclkit_find(place)
      import :: oclkit_place
      type(oclkit_place), intent(out) :: place
    end subroutine

    subroutine oclkit_wait()
    end subroutine

    subroutine oclkit_choose(device)
      integer(8), intent(in) :: device
    end subroutine
  end interface
end module
