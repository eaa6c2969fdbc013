! Friction, with Smagorinsky's viscosity, which grows where the flow shears or stretches.
module turbulence
  use halos
  use state
  implicit none
  private
  public :: start_turbulence, find_viscosity, friction
  real(wp), parameter :: smagorinsky = 0.2_wp
  real(wp), allocatable :: eddy_viscosity(:, :, :)
  !$acc declare create(eddy_viscosity)

contains
  subroutine start_turbulence
    call make_field(eddy_viscosity, levels)
    !$acc update device(eddy_viscosity)
  end subroutine

  subroutine find_viscosity(flow)
    type(currents), intent(in) :: flow
    real(wp) :: tension, shear
    integer :: i, j, k
    !$acc parallel loop tile(32, 4, 1) private(tension, shear)
    do k = 1, levels
      do j = first, last
        do i = 1, columns
          tension = flow%u(i, j, k) - flow%u(i - 1, j, k) - flow%v(i, j, k) + flow%v(i, j - 1, k)
          shear = (flow%u(i, j + 1, k) - flow%u(i, j - 1, k) + flow%v(i + 1, j, k) - flow%v(i - 1, j, k)) / 2
          eddy_viscosity(i, j, k) = smagorinsky**2 * spacing * sqrt(tension**2 + shear**2)
        end do
      end do
    end do
    call fill_halos(eddy_viscosity)
  end subroutine

  pure real(wp) function friction(field, i, j, k)
    !$acc routine seq
    real(wp), intent(in) :: field(0:, first - 1:, :)
    integer, intent(in) :: i, j, k
    friction = field(i - 1, j, k) + field(i + 1, j, k) + field(i, j - 1, k) + field(i, j + 1, k) - 4 * field(i, j, k)
    friction = (viscosity + eddy_viscosity(i, j, k)) * friction / spacing**2
    if (k == levels) friction = friction - bottom_drag * abs(field(i, j, k)) * field(i, j, k) / thickness(k)
  end function
end module
