module loops
  use places
  implicit none
  integer, parameter :: zero = 0
contains
  subroutine gcd(into, from)
    integer :: into, from, other, rest
    other = from
    do while (other /= 0)
      rest = mod(into, other)
      into = other
      other = rest
    end do
  end subroutine

  !$ocl kernel index(i) reduce(better, none: best) reduce(gcd, zero: divisor) reduce(*:scale, turn)
  !$ocl reduce(.and.:always) reduce(.or.:ever) reduce(.eqv.:same) reduce(.neqv.:odd)
  !$ocl reduce(iand:common) reduce(ior:seen) reduce(ieor:hash)
  subroutine survey(i, key, best, divisor, scale, turn, always, ever, same, odd, common, seen, hash)
    integer :: i, key(*), divisor, common, seen, hash
    type(place) :: best
    real(8) :: scale
    complex :: turn
    logical :: always, ever, same, odd
    call better(best, place(real(mod(key(i), 50)), i))
    call gcd(divisor, 6 * key(i))
    if (mod(i, 500) == 0) scale = scale * 2
    if (mod(key(i), 3) == 0) turn = turn * (0, 1)
    always = always .and. i /= 777
    ever = ever .or. i == 777
    same = same .eqv. mod(key(i), 2) == 0
    odd = odd .neqv. mod(key(i), 5) == 0
    common = iand(common, ior(key(i), 1040))
    seen = ior(seen, iand(key(i), 85))
    hash = ieor(hash, key(i))
  end subroutine

  !$ocl kernel index(a, b, c, d, e) reduce(+:sums, rows) reduce(gcd, zero: best) reduce(.or.:seen)
  subroutine tally(a, b, c, d, e, n, sums, rows, best, seen)
    use places, only: gcd => better, zero => none ! These hide the module's own.
    integer :: a, b, c, d, e, n, rows(2, n), bin
    real(8) :: sums(0:n - 1)
    type(place) :: best(n)
    logical :: seen(n)
    bin = mod(a + 7 * b + 31 * c + 101 * d + 1009 * e, n)
    sums(bin) = sums(bin) + a * 0.5d0
    rows(:, bin + 1) = rows(:, bin + 1) + [b, c]
    call gcd(best(bin + 1), place(real(mod(a * d, 5)), a + 100 * e))
    seen(bin + 1) = seen(bin + 1) .or. a == 3
  end subroutine
end module
