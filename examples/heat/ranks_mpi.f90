! All that the solver needs of MPI.
module ranks
  use mpi_f08
  implicit none
  private
  public :: start_ranks, stop_ranks, exchange, sum_on_first
  integer, public, protected :: rank, rank_count

contains

  subroutine start_ranks()
    call MPI_Init()
    call MPI_Comm_rank(MPI_COMM_WORLD, rank)
    call MPI_Comm_size(MPI_COMM_WORLD, rank_count)
  end subroutine

  subroutine stop_ranks()
    call MPI_Finalize()
  end subroutine

  ! Swaps a plane for that of rank `other`.
  subroutine exchange(plane, other)
    real(8), intent(inout), contiguous :: plane(:, :)
    integer, intent(in) :: other
    call MPI_Sendrecv_replace(plane, size(plane), MPI_REAL8, other, 0, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
  end subroutine

  subroutine sum_on_first(values, count)
    integer, intent(in) :: count
    real(8), intent(inout) :: values(count)
    real(8) :: unused(1)
    if (rank == 0) then
      call MPI_Reduce(MPI_IN_PLACE, values, count, MPI_REAL8, MPI_SUM, 0, MPI_COMM_WORLD)
    else
      call MPI_Reduce(values, unused, count, MPI_REAL8, MPI_SUM, 0, MPI_COMM_WORLD)
    end if
  end subroutine
end module
