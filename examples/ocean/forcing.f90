! The wind and the air, which drive two gyres and cool the north.
module forcing
  use state
  implicit none
  real(wp), parameter :: restoring_time = 2 * seconds_per_day

contains
  ! Westerlies in the middle of the basin, and easterlies at its sides.
  pure real(wp) function wind_at(j, time)
    !$acc routine seq
    integer, intent(in) :: j
    real(wp), intent(in) :: time
    real(wp) :: y
    y = abs(2.0_wp * j / rows - 1)
    wind_at = wind_stress * min(1.0_wp, time / 3600) * (1 - 6 * y**2 + 4 * y**3)
  end function

  subroutine apply_surface_fluxes(model)
    type(ocean_state), intent(inout) :: model
    real(wp) :: air
    integer :: i, j, k
    !$acc parallel loop collapse(2) private(air)
    do j = first, last
      do i = 1, columns
        air = air_at(j)
        associate (warmth => model%tracers(temperature)%values(i, j, 1))
          warmth = warmth + sea(i, j) * (air - warmth) * time_step / restoring_time
        end associate
        model%tracers(age)%values(i, j, 1) = 0
      end do
    end do
    !$acc parallel loop collapse(3)
    do k = 2, levels
      do j = first, last
        do i = 1, columns
          model%tracers(age)%values(i, j, k) = model%tracers(age)%values(i, j, k) + time_step / seconds_per_day
        end do
      end do
    end do
  end subroutine
end module
