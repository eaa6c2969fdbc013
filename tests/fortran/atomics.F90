! The kernel that tests/toolchain/programs/directives/compare.c runs.
#define OMP(directive) !$omp directive
!$ocl kernel index(i) reduce(+:total)
subroutine update(i, w, tickets, total)
  integer :: i
  integer(8) :: w(64), tickets(0:*), t
  real(8) :: total
  !$omp atomic
  w(1) = w(1) + i
  !$OMP ATOMIC UPDATE SEQ_CST
  w(2) = 5 - w(2)
  !$omp atomic &
  ! A comment.
  !$omp& update
  w(3) = max(int(mod(i, 1000), 8), &
             w(3), 7_8)
  !$omp end atomic
  OMP(atomic)
  w(4) = ieor(w(4), i * 2654435761_8); t = 0
  !$acc atomic
  w(bin(i * 3)) = w(bin(i * 3)) + 1
  !$omp atomic capture
  t = w(9)
  w(9) = w(9) + 1
  !$omp end atomic
  !$omp atomic
  tickets(t) = tickets(t) + 1
  !$acc atomic capture
  w(10) = w(10) + 1.0d0
  t = w(10)
  !$acc end atomic
  !$omp atomic
  tickets(t - 1) = tickets(t - 1) + 16
  !$omp atomic compare
  if (w(11) == 0) then
    w(11) = 3
  end if
#if 0
  !$omp critical
#endif
  !$omp atomic
  total = total + 1
  call others(i, w(20), w(21), w(22), w(23), w(24), w(26))
  call fixed(i, w(30))
contains
  pure integer function bin(k)
    integer, intent(in) :: k
    bin = 5 + mod(k, 4)
  end function
end

pure subroutine others(i, r, h, l, c, z, d)
  integer, intent(in) :: i
  real, intent(inout) :: r(2)
  integer(2), intent(inout) :: h(4)
  logical, intent(inout) :: l(2)
  complex, intent(inout) :: c
  complex(8), intent(inout) :: z
  real(8), intent(inout) :: d(2)
  real :: seen
  !$acc atomic
  r(1) = r(1) + 0.25d0
  !$acc atomic write
  r(2) = 3
  !$acc atomic read
  seen = r(2)
  !$acc atomic
  h(mod(i, 4) + 1) = iand(h(mod(i, 4) + 1), 0_2)
  !$acc atomic
  l(1) = l(1) .neqv. mod(i, 7) == 0
  !$acc atomic
  c = c + (1, 2)
  !$acc atomic
  z = z - cmplx(seen, i, 8)
  !$acc atomic
  d(1) = min(d(1), -dble(i))
end
