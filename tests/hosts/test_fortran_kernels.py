"""A Fortran host with Fortran kernels."""

from hosts.needs import needs_flang
from scons.projects import assert_up_to_date, files
from support import run, scons, write

PHYSICS = """
    module physics
      implicit none
      type :: body
        real :: x
        real(8) :: v
        logical :: moves
      end type
      type :: sealed
        private
        integer :: secret
      end type
      type(sealed) :: seal
      logical :: frozen = .false.
      !$ocl export(frozen, seal)
    contains
      !$ocl kernel index(i)
      subroutine advance(i, n, bodies, wind, moved, backwards)
        integer :: i, n
        type(body) :: bodies(n), wind
        logical :: moved(n), backwards
        moved(i) = bodies(i)%moves .and. .not. frozen
        if (moved(i)) bodies(i)%x = bodies(i)%x + merge(-1, 1, backwards) * real(bodies(i)%v + wind%v)
      end subroutine
    end module
"""

MAIN = """
    use oclkit
    use kernels
    use physics
    type(ocl_device) :: device
    type(kernels_body_buffer) :: on_device
    type(ocl_logical_buffer) :: flags
    type(body) :: bodies(2) = [body(1, 2, .true.), body(3, 4, .false.)], got(2)
    logical :: moved(2), got_moved(2)
    call device%open()
    call on_device%create(device, bodies)
    call flags%create(device, 2)
    call kernels_set_frozen(device, .false.)
    call kernels_advance(device, 2, 2, on_device, body(0, 10, .true.), flags, .true.)
    call on_device%read(got)
    call flags%read(got_moved)
    do i = 1, 2
      call advance(i, 2, bodies, body(0, 10, .true.), moved, .true.)
    end do
    print '(2(2f6.1, 2l2))', got%x, got_moved, bodies%x, moved
    end
"""


@needs_flang
def test_derived_types_of_fortran_kernels():
    script = """
        from OclBuilder import buildF
        buildF(Environment(), "demo", ["main.f90", "physics.f90"], kernels=["physics.f90"], OCLFLAGS=ARGUMENTS.get("f", ""))
    """
    write({"physics.f90": PHYSICS, "main.f90": MAIN, "SConstruct": script})
    sources = files()
    assert scons("-j8").stderr == ""
    assert run("./demo").stdout == " -11.0   3.0 T F" * 2 + "\n"
    assert_up_to_date()
    assert "body_x_differs_on_the_device" in scons("f=-fdefault-real-8", status=2).stderr
    scons("-c")
    assert files() == sources
