! A food chain of nutrient, algae, grazers and detritus, each as a tracer of nitrogen.
module plankton
  use ice, only: cover
  use state
  implicit none
  private
  public :: start_plankton, grow_plankton

  ! The rates are for a day.
  type food_chain
    real(wp) :: growth = 1.4_wp, grazing = 0.6_wp, death = 0.05_wp, decay = 0.04_wp
    real(wp) :: half_nutrient = 0.5_wp, half_light = 25, half_algae = 1, eaten = 0.7_wp
    real(wp) :: sinking = 8 ! metres
  end type
  type(food_chain) :: chain
  !$acc declare create(chain)

contains
  subroutine start_plankton
    !$acc update device(chain)
  end subroutine

  ! What each of the four gains in a day. The sum is zero.
  pure subroutine find_rates(stock, light, rates)
    !$acc routine seq
    real(wp), intent(in) :: stock(nutrient:detritus), light
    real(wp), intent(out) :: rates(nutrient:detritus)
    real(wp) :: uptake, grazed, dying(algae:grazers)
    uptake = chain%growth * stock(algae) * min(limit(stock(nutrient), chain%half_nutrient), limit(light, chain%half_light))
    grazed = chain%grazing * stock(grazers) * limit(stock(algae)**2, chain%half_algae**2)
    dying = chain%death * stock(algae:grazers)
    rates(nutrient) = chain%decay * stock(detritus) - uptake
    rates(algae) = uptake - grazed - dying(algae)
    rates(grazers) = chain%eaten * grazed - dying(grazers)
    rates(detritus) = (1 - chain%eaten) * grazed + sum(dying) - chain%decay * stock(detritus)
  end subroutine

  elemental real(wp) function limit(supply, half)
    !$acc routine seq
    real(wp), intent(in) :: supply, half
    limit = supply / (supply + half)
  end function

  ! Light and detritus both go down a column, so each column is one iteration.
  subroutine grow_plankton(model)
    type(ocean_state), intent(inout) :: model
    real(wp) :: stock(nutrient:detritus), rates(nutrient:detritus), light, falling, leaving, days
    integer :: i, j, k, t
    days = time_step / seconds_per_day
    !$acc parallel loop collapse(2) private(stock, rates, light, falling, leaving) present(model)
    do j = first, last
      do i = 1, columns
        light = sea(i, j) * (1 - cover(i, j)) * (120 - 80.0_wp * j / rows)
        falling = 0
        !$acc loop seq
        do k = 1, levels
          do t = nutrient, detritus
            stock(t) = model%tracers(t)%values(i, j, k)
          end do
          light = light / (1 + (0.04_wp + 0.03_wp * stock(algae)) * thickness(k) / 2)
          call find_rates(stock, light, rates)
          leaving = merge(chain%sinking * stock(detritus), 0.0_wp, k < levels)
          rates(detritus) = rates(detritus) + (falling - leaving) / thickness(k)
          falling = leaving
          do t = nutrient, detritus
            model%tracers(t)%values(i, j, k) = stock(t) + days * rates(t)
          end do
        end do
      end do
    end do
  end subroutine
end module
