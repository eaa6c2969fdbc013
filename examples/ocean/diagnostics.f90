module diagnostics
  use state
  implicit none
  private
  public :: report, draw_surface

contains
  real(wp) function mean_of(values)
    real(wp), intent(in) :: values(0:, first - 1:, :)
    real(wp) :: total, volume
    integer :: i, j, k
    total = 0
    volume = 0
    !$acc parallel loop collapse(3) reduction(+:total, volume) present(values)
    do k = 1, levels
      do j = first, last
        do i = 1, columns
          total = total + sea(i, j) * thickness(k) * values(i, j, k)
          volume = volume + sea(i, j) * thickness(k)
        end do
      end do
    end do
    mean_of = sum_over_ranks(total) / sum_over_ranks(volume)
  end function

  subroutine report(model)
    type(ocean_state), intent(in) :: model
    real(wp) :: fastest, highest, means(size(model%tracers))
    integer :: t
    !$acc kernels
    fastest = maxval(max(abs(model%flow%u(:, first:last, :)), abs(model%flow%v(:, first:last, :))))
    highest = maxval(model%height(:, first:last, 1))
    !$acc end kernels
    fastest = max_over_ranks(fastest)
    highest = max_over_ranks(highest)
    do t = 1, size(means)
      means(t) = mean_of(model%tracers(t)%values)
    end do
    if (rank /= 0) return
    print '(f6.2, " h: fastest", es22.14, " m/s, highest", es22.14, " m")', model%time / 3600, fastest, highest
    print '(10x, 4(a, es14.6, :, ", "))', (trim(model%tracers(t)%name), means(t), t = 1, size(means))
  end subroutine

  ! The first rank's rows, from the host's copy.
  subroutine draw_surface(model)
    type(ocean_state), intent(in) :: model
    character(*), parameter :: shades = ' .:-=+*%@'
    real(wp) :: low, range
    integer :: i, j
    if (rank /= 0) return
    low = minval(model%height)
    range = maxval(model%height) - low + tiny(low)
    do j = last, first, -2
      print '(*(a))', (shade(i, j), i = 1, columns)
    end do
  contains
    character function shade(i, j)
      integer, intent(in) :: i, j
      integer :: step
      step = 1 + nint((len(shades) - 1) * (model%height(i, j, 1) - low) / range)
      shade = merge(shades(step:step), '#', is_sea(i, j))
    end function
  end subroutine
end module
