! The model's fields, which stay on the device from the first step to the last.
module state
  use grid
  implicit none
  integer, parameter :: temperature = 1, salinity = 2, age = 3, nutrient = 4, algae = 5, grazers = 6, detritus = 7

  type tracer
    character(12) :: name
    real(wp), allocatable :: values(:, :, :)
  end type

  type currents
    real(wp), allocatable :: u(:, :, :), v(:, :, :), w(:, :, :) ! `w` is upwards, at a cell's top
  end type

  type ocean_state
    type(currents) :: flow
    type(tracer), allocatable :: tracers(:)
    real(wp), allocatable :: height(:, :, :) ! with one level
    real(wp) :: time = 0
  end type

  real(wp), allocatable :: density(:, :, :), pressure(:, :, :), change(:, :, :)

contains
  subroutine make_field(field, count)
    real(wp), allocatable, intent(out) :: field(:, :, :)
    integer, intent(in) :: count
    allocate (field(0:columns + 1, first - 1:last + 1, count), source=0.0_wp)
  end subroutine

  subroutine start_state(model)
    type(ocean_state), intent(out) :: model
    integer :: j, k, t
    call make_field(model%flow%u, levels)
    call make_field(model%flow%v, levels)
    call make_field(model%flow%w, levels + 1)
    call make_field(model%height, 1)
    call make_field(density, levels)
    call make_field(pressure, levels)
    call make_field(change, levels)
    allocate (model%tracers(detritus))
    model%tracers%name = [character(12) :: 'temperature', 'salinity', 'age', 'nutrient', 'algae', 'grazers', 'detritus']
    do t = 1, size(model%tracers)
      call make_field(model%tracers(t)%values, levels)
    end do
    do k = 1, levels
      do j = first - 1, last + 1
        model%tracers(temperature)%values(:, j, k) = 4 + (18 - 12.0_wp * j / rows) / (1 + middle(k) / 150)
        model%tracers(salinity)%values(:, j, k) = 35 + 0.3_wp * middle(k) / depth
      end do
      model%tracers(nutrient)%values(:, :, k) = 1 + 20 * middle(k) / depth
      model%tracers(algae)%values(:, :, k) = 0.8_wp / k
      model%tracers(grazers)%values(:, :, k) = 0.2_wp / k
    end do

    !$acc enter data copyin(model)
    !$acc enter data copyin(model%tracers, model%flow%u, model%flow%v, model%flow%w, model%height)
    !$acc enter data copyin(density, pressure, change)
    do t = 1, size(model%tracers)
      !$acc enter data copyin(model%tracers(t)%values)
    end do
  end subroutine

  subroutine end_state(model)
    type(ocean_state), intent(inout) :: model
    integer :: t
    do t = 1, size(model%tracers)
      !$acc exit data copyout(model%tracers(t)%values)
    end do
    !$acc exit data copyout(model%flow%u, model%flow%v, model%height) delete(model%flow%w)
    !$acc exit data delete(model%tracers)
    !$acc exit data delete(model, density, pressure, change)
  end subroutine

  pure real(wp) function air_at(j)
    !$acc routine seq
    integer, intent(in) :: j
    air_at = 26 - 40.0_wp * j / rows
  end function

  ! Its difference from the reference density.
  elemental real(wp) function density_of(warmth, salt)
    !$acc routine seq
    real(wp), intent(in) :: warmth, salt
    density_of = 0.78_wp * (salt - 35) - (0.065_wp + 0.005_wp * warmth) * (warmth - 10)
  end function
end module
