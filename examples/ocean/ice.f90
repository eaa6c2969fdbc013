! Sea ice that grows under cold air and melts over warm water. It holds no heat, and does not drift.
module ice
  use state
  implicit none
  private
  public :: start_ice, freeze_and_melt, ice_volume, cover
  real(wp), parameter :: conductivity = 2.03_wp, latent_heat = 3.0e8_wp ! the second is of a cubic metre
  real(wp), parameter :: heat_capacity = 4.1e6_wp, air_transfer = 20, water_transfer = 8, closing_thickness = 0.5_wp
  real(wp), allocatable :: depth_of_ice(:, :), cover(:, :)
  !$acc declare create(depth_of_ice, cover)

contains
  subroutine start_ice
    integer :: j
    allocate (depth_of_ice, cover, mold=sea)
    do j = first - 1, last + 1
      depth_of_ice(:, j) = sea(:, j) * max(0.0_wp, 4.0_wp * j / rows - 3.4_wp)
    end do
    cover = min(1.0_wp, depth_of_ice / closing_thickness)
    !$acc update device(depth_of_ice, cover)
  end subroutine

  elemental real(wp) function freezing_point(salt)
    !$acc routine seq
    real(wp), intent(in) :: salt
    freezing_point = -0.054_wp * salt
  end function

  ! The surface radiates, so its temperature is found by Newton's method.
  pure real(wp) function upward_flux(air, bottom, slab)
    !$acc routine seq
    real(wp), intent(in) :: air, bottom, slab
    real(wp), parameter :: radiation = 5.5e-8_wp, zero = 273.15_wp
    real(wp) :: top, excess, slope
    integer :: round
    top = air
    do round = 1, 20
      excess = radiation * ((top + zero)**4 - (air + zero)**4) + air_transfer * (top - air) &
               - conductivity * (bottom - top) / slab
      slope = 4 * radiation * (top + zero)**3 + air_transfer + conductivity / slab
      top = top - excess / slope
      if (abs(excess) < 1e-6_wp) exit
    end do
    upward_flux = conductivity * (bottom - min(top, 0.0_wp)) / slab
  end function

  subroutine freeze_and_melt(warmth, salt)
    real(wp), intent(inout) :: warmth(0:, first - 1:, :), salt(0:, first - 1:, :)
    real(wp) :: bottom, from_water, growth
    integer :: i, j
    !$acc parallel loop collapse(2) private(bottom, from_water, growth) default(present)
    do j = first, last
      do i = 1, columns
        if (depth_of_ice(i, j) == 0) cycle
        bottom = freezing_point(salt(i, j, 1))
        from_water = water_transfer * (warmth(i, j, 1) - bottom)
        growth = upward_flux(air_at(j), bottom, max(depth_of_ice(i, j), 0.05_wp)) - from_water
        growth = max(cover(i, j) * growth * time_step / latent_heat, -depth_of_ice(i, j))
        depth_of_ice(i, j) = depth_of_ice(i, j) + growth
        warmth(i, j, 1) = warmth(i, j, 1) - cover(i, j) * from_water * time_step / (heat_capacity * thickness(1))
        salt(i, j, 1) = salt(i, j, 1) * (1 + growth / thickness(1))
      end do
    end do
    !$acc kernels
    cover(:, :) = min(1.0_wp, depth_of_ice / closing_thickness)
    !$acc end kernels
  end subroutine

  ! In cubic kilometres.
  real(wp) function ice_volume()
    real(wp) :: total
    !$acc kernels
    total = sum(depth_of_ice(1:columns, first:last))
    !$acc end kernels
    ice_volume = sum_over_ranks(total) * spacing**2 / 1e9_wp
  end function
end module
