! A wind-driven ocean basin, with OpenACC and MPI.
program main
  use averages
  use diagnostics
  use drifters
  use dynamics
  use ice
  use mixing
  use plankton
  use restart
  use state
  use tracers
  use turbulence
  implicit none
  integer, parameter :: drifting_interval = 10
  type(ocean_state), target :: model
  type(running_mean) :: northward
  real(wp) :: volume
  integer :: step

  call start_ranks
  call read_settings
  call make_grid
  call start_state(model)
  call read_restart(model)
  call start_turbulence
  call start_ice
  call start_plankton
  call release_drifters
  call start_means(northward, model%flow%v)
  do step = 1, steps
    call step_dynamics(model)
    call transport_tracers(model)
    call freeze_and_melt(model%tracers(temperature)%values, model%tracers(salinity)%values)
    call grow_plankton(model)
    call mix_columns(model)
    call add_to_means(northward)
    if (modulo(step, drifting_interval) == 0) call move_drifters(model%flow, drifting_interval * time_step)
    model%time = model%time + time_step
    if (modulo(step, report_interval) /= 0) cycle
    call report(model)
    call report_drifters
  end do
  call report_overturning(northward)
  volume = ice_volume()
  if (rank == 0) print '("Sea ice:", f12.5, " cubic km")', volume
  call write_restart(model)
  call end_state(model)
  call draw_surface(model)
  call end_ranks
end program
