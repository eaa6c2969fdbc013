! Copies of the neighbours' outermost rows.
module halos
  use state
  implicit none
  private
  public :: fill_halos

contains
  subroutine fill_halos(field)
    real(wp), intent(inout) :: field(0:, first - 1:, :)
    call pass_row(field(:, last, :), north, field(:, first - 1, :), south, rank > 0)
    call pass_row(field(:, first, :), south, field(:, last + 1, :), north, rank < rank_count - 1)
  end subroutine

  subroutine pass_row(inner, destination, halo, source, has_source)
    real(wp), intent(in) :: inner(:, :)
    real(wp), intent(inout) :: halo(:, :)
    integer, intent(in) :: destination, source
    logical, intent(in) :: has_source
    real(wp) :: sent(size(inner, 1), size(inner, 2)), received(size(inner, 1), size(inner, 2))
    !$acc kernels copyout(sent)
    sent(:, :) = inner(:, :)
    !$acc end kernels
    call exchange(sent, destination, received, source)
    if (.not. has_source) return
    !$acc kernels copyin(received)
    halo(:, :) = received(:, :)
    !$acc end kernels
  end subroutine
end module
