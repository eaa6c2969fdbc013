! A reduction's procedure and identity may come from another file.
module places
  implicit none
  type :: place
    real :: value
    integer :: where
  end type
  type(place), parameter :: none = place(huge(1.0), -1)
contains
  pure subroutine better(into, from)
    type(place), intent(inout) :: into
    type(place), intent(in) :: from
    if (from%value < into%value .or. (from%value == into%value .and. from%where < into%where)) into = from
  end subroutine
end module
