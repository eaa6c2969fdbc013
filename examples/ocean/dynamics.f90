! The hydrostatic equations with a free surface, stepped forward and backward.
module dynamics
  use forcing
  use halos
  implicit none
  private
  public :: step_dynamics

contains
  subroutine step_dynamics(model)
    type(ocean_state), intent(inout) :: model
    call find_pressure(model)
    call accelerate_east(model%flow, model%time)
    call add_change(model%flow%u, open_east)
    call accelerate_north(model%flow)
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

  pure real(wp) function friction(field, i, j, k)
    !$acc routine seq
    real(wp), intent(in) :: field(0:, first - 1:, :)
    integer, intent(in) :: i, j, k
    friction = field(i - 1, j, k) + field(i + 1, j, k) + field(i, j - 1, k) + field(i, j + 1, k) - 4 * field(i, j, k)
    friction = viscosity * friction / spacing**2
    if (k == levels) friction = friction - bottom_drag * abs(field(i, j, k)) * field(i, j, k) / thickness(k)
  end function

  subroutine accelerate_east(flow, time)
    type(currents), intent(in) :: flow
    real(wp), intent(in) :: time
    real(wp) :: across, advection
    integer :: i, j, k
    !$acc parallel loop collapse(3) private(across, advection)
    do k = 1, levels
      do j = first, last
        do i = 1, columns
          across = (flow%v(i, j, k) + flow%v(i + 1, j, k) + flow%v(i, j - 1, k) + flow%v(i + 1, j - 1, k)) / 4
          advection = flow%u(i, j, k) * (flow%u(i + 1, j, k) - flow%u(i - 1, j, k)) &
                      + across * (flow%u(i, j + 1, k) - flow%u(i, j - 1, k))
          change(i, j, k) = rotation(j) * across + friction(flow%u, i, j, k) &
                            - (pressure(i + 1, j, k) - pressure(i, j, k) + advection / 2) / spacing
          if (k == 1) change(i, j, k) = change(i, j, k) + wind_at(j, time) / (reference_density * thickness(1))
        end do
      end do
    end do
  end subroutine

  subroutine accelerate_north(flow)
    type(currents), intent(in) :: flow
    real(wp) :: across, advection
    integer :: i, j, k
    !$acc parallel loop collapse(3) private(across, advection)
    do k = 1, levels
      do j = first, last
        do i = 1, columns
          across = (flow%u(i, j, k) + flow%u(i - 1, j, k) + flow%u(i, j + 1, k) + flow%u(i - 1, j + 1, k)) / 4
          advection = flow%v(i, j, k) * (flow%v(i, j + 1, k) - flow%v(i, j - 1, k)) &
                      + across * (flow%v(i + 1, j, k) - flow%v(i - 1, j, k))
          change(i, j, k) = friction(flow%v, i, j, k) - (rotation(j) + rotation(j + 1)) / 2 * across &
                            - (pressure(i, j + 1, k) - pressure(i, j, k) + advection / 2) / spacing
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
