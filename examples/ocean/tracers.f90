! Upwind transport and sideways diffusion.
module tracers
  use forcing
  use halos
  implicit none
  private
  public :: transport_tracers

contains
  ! What comes into a cell through one face, in a second.
  elemental real(wp) function gain(own, beyond, inflow, conductance)
    !$acc routine seq
    real(wp), intent(in) :: own, beyond, inflow, conductance
    gain = (max(inflow, 0.0_wp) + conductance) * (beyond - own)
  end function

  subroutine transport(values, flow)
    real(wp), intent(inout) :: values(0:, first - 1:, :)
    type(currents), intent(in) :: flow
    real(wp) :: own, sideways, upright, conductance
    integer :: i, j, k
    conductance = diffusivity / spacing
    !$acc parallel present(values, change)
    !$acc loop gang collapse(2)
    do k = 1, levels
      do j = first, last
        !$acc loop vector private(own, sideways, upright)
        do i = 1, columns
          own = values(i, j, k)
          sideways = gain(own, values(i - 1, j, k), flow%u(i - 1, j, k), conductance * open_east(i - 1, j)) &
                     + gain(own, values(i + 1, j, k), -flow%u(i, j, k), conductance * open_east(i, j)) &
                     + gain(own, values(i, j - 1, k), flow%v(i, j - 1, k), conductance * open_north(i, j - 1)) &
                     + gain(own, values(i, j + 1, k), -flow%v(i, j, k), conductance * open_north(i, j))
          upright = gain(own, values(i, j, max(k - 1, 1)), -flow%w(i, j, k), 0.0_wp) &
                    + gain(own, values(i, j, min(k + 1, levels)), flow%w(i, j, k + 1), 0.0_wp)
          change(i, j, k) = sideways / spacing + upright / thickness(k)
        end do
      end do
    end do
    !$acc end parallel
    !$acc kernels present(values, change)
    values(1:columns, first:last, :) = values(1:columns, first:last, :) + time_step * change(1:columns, first:last, :)
    !$acc end kernels
  end subroutine

  subroutine transport_tracers(model)
    type(ocean_state), intent(inout) :: model
    integer :: t
    call apply_surface_fluxes(model)
    do t = 1, size(model%tracers)
      call fill_halos(model%tracers(t)%values)
      call transport(model%tracers(t)%values, model%flow)
      call fill_halos(model%tracers(t)%values)
    end do
  end subroutine
end module
