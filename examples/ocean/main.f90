! A wind-driven ocean basin, with OpenACC and MPI.
program main
  use diagnostics
  use dynamics
  use mixing
  use state
  use tracers
  implicit none
  type(ocean_state) :: model
  integer :: step

  call start_ranks
  call read_settings
  call make_grid
  call start_state(model)
  do step = 1, steps
    call step_dynamics(model)
    call transport_tracers(model)
    call mix_columns(model)
    model%time = model%time + time_step
    if (modulo(step, report_interval) == 0) call report(model)
  end do
  call end_state(model)
  call draw_surface(model)
  call end_ranks
end program
