! The hydrostatic equations with a free surface, stepped forward and backward.
module dynamics
  use forcing
  use halos
  use ice, only: cover
  use turbulence
  implicit none
  private
  public :: step_dynamics

contains
  subroutine step_dynamics(model)
    type(ocean_state), intent(inout) :: model
    call find_pressure(model)
    call find_viscosity(model%flow)
    call accelerate(model%flow%u, model%flow%v, 1, 0, model%time)
    call add_change(model%flow%u, open_east)
    call accelerate(model%flow%v, model%flow%u, 0, 1, model%time)
    call add_change(model%flow%v, open_north)
    call follow_continuity(model%flow, model%height)
  end subroutine

  ! Divided by the reference density.
  subroutine find_pressure(model)
    type(ocean_state), intent(in) :: model
    real(wp) :: above, weight
    integer :: i, j, k
    !$acc kernels
    density(:, :, :) = density_of(model%tracers(temperature)%values, model%tracers(salinity)%values)
    !$acc end kernels
    !$acc parallel loop collapse(2) private(above, weight)
    do j = first - 1, last + 1
      do i = 0, columns + 1
        above = gravity * model%height(i, j, 1)
        !$acc loop seq
        do k = 1, levels
          weight = gravity * density(i, j, k) * thickness(k) / reference_density
          pressure(i, j, k) = above + weight / 2
          above = above + weight
        end do
      end do
    end do
  end subroutine

  ! Of one component, given the other at its place.
  pure real(wp) function advection(field, eastward, northward, i, j, k)
    !$acc routine seq
    real(wp), intent(in) :: field(0:, first - 1:, :), eastward, northward
    integer, intent(in) :: i, j, k
    advection = (eastward * (field(i + 1, j, k) - field(i - 1, j, k)) &
                 + northward * (field(i, j + 1, k) - field(i, j - 1, k))) / (2 * spacing)
  end function

  ! Along x if `east` is 1 and `north` 0, and the other way round along y.
  subroutine accelerate(along, other, east, north, time)
    real(wp), intent(in) :: along(0:, first - 1:, :), other(0:, first - 1:, :), time
    integer, intent(in) :: east, north
    real(wp) :: own, across
    integer :: i, j, k
    !$acc parallel loop collapse(3) private(own, across) present(along, other)
    do k = 1, levels
      do j = first, last
        do i = 1, columns
          own = along(i, j, k)
          across = (other(i, j, k) + other(i + east, j + north, k) + other(i - north, j - east, k) &
                    + other(i + east - north, j + north - east, k)) / 4
          change(i, j, k) = (east - north) * (rotation(j) + rotation(j + north)) / 2 * across &
                            + friction(along, i, j, k) &
                            - advection(along, merge(own, across, east == 1), merge(across, own, east == 1), i, j, k) &
                            - (pressure(i + east, j + north, k) - pressure(i, j, k)) / spacing
          if (k == 1 .and. east == 1) change(i, j, k) = change(i, j, k) &
            + (1 - cover(i, j)) * wind_at(j, time) / (reference_density * thickness(1))
        end do
      end do
    end do
  end subroutine

  subroutine add_change(field, is_open)
    real(wp), intent(inout) :: field(0:, first - 1:, :)
    real(wp), intent(in) :: is_open(0:, first - 1:)
    integer :: i, j, k
    !$acc kernels present(field, is_open, change)
    do k = 1, levels
      do j = first, last
        do i = 1, columns
          field(i, j, k) = is_open(i, j) * (field(i, j, k) + time_step * change(i, j, k))
        end do
      end do
    end do
    !$acc end kernels
    call fill_halos(field)
  end subroutine

  subroutine follow_continuity(flow, height)
    type(currents), intent(inout) :: flow
    real(wp), intent(inout) :: height(0:, first - 1:, :)
    integer :: i, j, k
    !$acc parallel loop collapse(2) present(height)
    do j = first, last
      do i = 1, columns
        do k = levels, 1, -1
          flow%w(i, j, k) = flow%w(i, j, k + 1) - thickness(k) / spacing &
                            * (flow%u(i, j, k) - flow%u(i - 1, j, k) + flow%v(i, j, k) - flow%v(i, j - 1, k))
        end do
        height(i, j, 1) = height(i, j, 1) + time_step * flow%w(i, j, 1)
      end do
    end do
    call fill_halos(height)
  end subroutine
end module
