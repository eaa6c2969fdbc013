! Prints whether each group of results equals gfortran's.
program host
  use oclkit
  use kernels
  use loops
  implicit none
  type :: results
    type(place) :: best = place(100, 0)
    integer :: divisor = 0, common = -1, seen = 2, hash = 9
    real(8) :: scale = 3
    complex :: turn = (1, 2)
    logical :: always = .true., ever = .false., same = .true., odd = .false.
  end type
  type(ocl_device) :: device
  type(ocl_int32_buffer) :: keys
  integer :: key(5000), i
  key = [(mod(i * 7919, 10007) + 1, i = 1, size(key))]
  call device%open()
  call keys%create(device, key)
  print '(6l1)', surveys(3), surveys(501), surveys(4998), surveys(5000), tallies(3), tallies(30000)
contains
  logical function surveys(count)
    integer :: count, i
    type(results) :: a, b
    call kernels_survey(device, count, keys, a%best, a%divisor, a%scale, a%turn, a%always, a%ever, a%same, a%odd, &
                        a%common, a%seen, a%hash)
    do i = 1, count
      call survey(i, key, b%best, b%divisor, b%scale, b%turn, b%always, b%ever, b%same, b%odd, b%common, b%seen, b%hash)
    end do
    surveys = all(transfer(a%best, [0]) == transfer(b%best, [0])) .and. a%scale == b%scale .and. a%turn == b%turn &
              .and. all([a%divisor, a%common, a%seen, a%hash] == [b%divisor, b%common, b%seen, b%hash]) &
              .and. all([a%always, a%ever, a%same, a%odd] .eqv. [b%always, b%ever, b%same, b%odd])
  end function

  logical function tallies(n)
    integer :: n, rows(2, n, 2), a, b, c, d, e
    real(8) :: sums(n, 2)
    type(place) :: best(n, 2)
    logical :: seen(n, 2)
    rows = 1
    sums = 2
    best = none
    seen = .false.
    call kernels_tally(device, [20, 5, 6, 7, 8], n, sums(:, 1), rows(:, :, 1), best(:, 1), seen(:, 1))
    do e = 1, 8
      do d = 1, 7
        do c = 1, 6
          do b = 1, 5
            do a = 1, 20
              call tally(a, b, c, d, e, n, sums(:, 2), rows(:, :, 2), best(:, 2), seen(:, 2))
            end do
          end do
        end do
      end do
    end do
    tallies = all(sums(:, 1) == sums(:, 2)) .and. all(rows(:, :, 1) == rows(:, :, 2)) &
              .and. all(best(:, 1)%where == best(:, 2)%where) .and. all(seen(:, 1) .eqv. seen(:, 2))
  end function
end program
