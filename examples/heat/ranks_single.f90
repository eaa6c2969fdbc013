! Takes the place of ranks_mpi.f90 where there is no MPI.
module ranks
  implicit none
  integer, parameter :: rank = 0, rank_count = 1

contains

  subroutine start_ranks()
  end subroutine

  subroutine stop_ranks()
  end subroutine

  subroutine exchange(plane, other)
    real(8), intent(inout) :: plane(:, :)
    integer, intent(in) :: other
    error stop 'a single rank has no neighbour'
  end subroutine

  ! The sum over one rank is what it holds.
  subroutine sum_on_first(values, count)
    integer, intent(in) :: count
    real(8), intent(inout) :: values(count)
  end subroutine
end module
