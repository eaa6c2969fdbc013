module kinds
  use, intrinsic :: iso_fortran_env, only: real64
  implicit none
  integer, parameter :: wp = real64
  real(wp), parameter :: gravity = 9.81_wp, reference_density = 1027, seconds_per_day = 86400
end module
