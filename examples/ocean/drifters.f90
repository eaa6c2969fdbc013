! Floats that go with the water at one level. Each rank has all of them, and moves those that are in its rows.
module drifters
  use state
  implicit none
  private
  public :: release_drifters, move_drifters, report_drifters
  integer, parameter :: drifter_count = 2000, bands = 8

  ! Positions count cells, so that cell (i, j) ends at x = i and y = j.
  type drifter
    real(wp) :: x, y
    integer :: level
  end type
  type(drifter), allocatable :: fleet(:)
  real(wp) :: moves(3, drifter_count), travelled(drifter_count) = 0

contains
  subroutine release_drifters
    integer :: n, seed
    allocate (fleet(drifter_count))
    seed = 7
    do n = 1, drifter_count
      do
        fleet(n)%x = columns * random()
        fleet(n)%y = rows * random()
        if (is_sea(ceiling(fleet(n)%x), ceiling(fleet(n)%y))) exit
      end do
      fleet(n)%level = 1 + modulo(n, 3)
    end do
    !$acc enter data copyin(fleet, travelled) create(moves)
  contains
    real(wp) function random()
      seed = modulo(75 * seed + 74, 65537)
      random = (seed + 0.5_wp) / 65537
    end function
  end subroutine

  ! In cells a second, between the values at the two faces of its cell.
  pure function velocity_of(float, flow) result(velocity)
    !$acc routine seq
    type(drifter), intent(in) :: float
    type(currents), intent(in) :: flow
    real(wp) :: velocity(2)
    integer :: i, j, k
    i = ceiling(float%x)
    j = ceiling(float%y)
    k = float%level
    velocity(1) = flow%u(i, j, k) + (i - float%x) * (flow%u(i - 1, j, k) - flow%u(i, j, k))
    velocity(2) = flow%v(i, j, k) + (j - float%y) * (flow%v(i, j - 1, k) - flow%v(i, j, k))
    velocity = velocity / spacing
  end function

  subroutine move_drifters(flow, seconds)
    type(currents), intent(in) :: flow
    real(wp), intent(in) :: seconds
    integer :: n
    !$acc parallel loop present(fleet, moves) async
    do n = 1, drifter_count
      moves(:, n) = 0
      if (ceiling(fleet(n)%y) < first .or. ceiling(fleet(n)%y) > last) cycle
      moves(1:2, n) = seconds * velocity_of(fleet(n), flow)
      moves(3, n) = sqrt(sum(moves(1:2, n)**2)) * spacing
    end do
    !$acc update self(moves) async
    !$acc wait
    call add_over_ranks(moves)
    !$acc update device(moves)
    !$acc parallel loop present(fleet, moves, travelled)
    do n = 1, drifter_count
      fleet(n)%x = fleet(n)%x + moves(1, n)
      fleet(n)%y = fleet(n)%y + moves(2, n)
      travelled(n) = travelled(n) + moves(3, n)
    end do
  end subroutine

  subroutine report_drifters
    integer :: counts(bands), band, n
    real(wp) :: farthest
    counts = 0
    farthest = 0
    !$acc parallel loop private(band) copy(counts) reduction(max:farthest) present(fleet, travelled)
    do n = 1, drifter_count
      band = 1 + int(bands * fleet(n)%y / rows)
      !$acc atomic update
      counts(band) = counts(band) + 1
      farthest = max(farthest, travelled(n))
    end do
    if (rank == 0) print '(10x, "drifters from south to north:", 8i5, "; the farthest went", es20.12, " m")', counts, farthest
  end subroutine
end module
