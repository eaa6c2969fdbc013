! Each rank has a band of rows.
module ranks
  use mpi
  use kinds
  implicit none
  private
  public :: start_ranks, end_ranks, exchange, sum_over_ranks, add_over_ranks, max_over_ranks
  integer, public, protected :: rank, rank_count, south, north

contains
  subroutine start_ranks
    integer :: status
    call mpi_init(status)
    call mpi_comm_rank(mpi_comm_world, rank, status)
    call mpi_comm_size(mpi_comm_world, rank_count, status)
    south = merge(rank - 1, mpi_proc_null, rank > 0)
    north = merge(rank + 1, mpi_proc_null, rank < rank_count - 1)
  end subroutine

  subroutine end_ranks
    integer :: status
    call mpi_finalize(status)
  end subroutine

  subroutine exchange(sent, destination, received, source)
    real(wp), contiguous, intent(in) :: sent(:, :)
    real(wp), contiguous, intent(inout) :: received(:, :)
    integer, intent(in) :: destination, source
    integer :: status
    call mpi_sendrecv(sent, size(sent), mpi_double_precision, destination, 0, received, size(received), &
                      mpi_double_precision, source, 0, mpi_comm_world, mpi_status_ignore, status)
  end subroutine

  real(wp) function sum_over_ranks(own)
    real(wp), intent(in) :: own
    integer :: status
    call mpi_allreduce(own, sum_over_ranks, 1, mpi_double_precision, mpi_sum, mpi_comm_world, status)
  end function

  subroutine add_over_ranks(values)
    real(wp), contiguous, intent(inout) :: values(:, :)
    integer :: status
    call mpi_allreduce(mpi_in_place, values, size(values), mpi_double_precision, mpi_sum, mpi_comm_world, status)
  end subroutine

  real(wp) function max_over_ranks(own)
    real(wp), intent(in) :: own
    integer :: status
    call mpi_allreduce(own, max_over_ranks, 1, mpi_double_precision, mpi_max, mpi_comm_world, status)
  end function
end module
