integer :: i
real(8) :: x(16, *), y(16, *)
