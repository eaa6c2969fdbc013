! What a run can change, in a namelist file whose name is the program's argument.
module settings
  use kinds
  implicit none
  integer :: columns = 96, rows = 64, levels = 8, steps = 120, report_interval = 40
  real(wp) :: spacing = 20000, time_step = 60, depth = 800
  real(wp) :: coriolis = 7e-5_wp, beta = 2e-11_wp, viscosity = 4000, bottom_drag = 2e-3_wp
  real(wp) :: wind_stress = 0.15_wp, diffusivity = 600, vertical_mixing = 1e-3_wp, convective_mixing = 1
  character(200) :: restart_from = '', restart_to = ''
  namelist /ocean/ columns, rows, levels, steps, report_interval, spacing, time_step, depth, coriolis, beta, &
    viscosity, bottom_drag, wind_stress, diffusivity, vertical_mixing, convective_mixing, restart_from, restart_to
  !$acc declare create(columns, rows, levels, spacing, viscosity, bottom_drag, wind_stress)

contains
  subroutine read_settings
    character(256) :: path
    integer :: unit
    if (command_argument_count() > 0) then
      call get_command_argument(1, path)
      open (newunit=unit, file=path, status='old', action='read')
      read (unit, nml=ocean)
      close (unit)
    end if
    if (2 * time_step * sqrt(gravity * depth) > spacing) error stop 'the time step is too long for surface waves'
    !$acc update device(columns, rows, levels, spacing, viscosity, bottom_drag, wind_stress)
  end subroutine
end module
