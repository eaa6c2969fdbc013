module picture
  implicit none

contains

  ! A PPM file, from black through red and yellow to white at the hottest cell.
  subroutine draw(slice, path)
    real(8), intent(in) :: slice(:, :)
    character(*), intent(in) :: path
    character(32) :: dimensions
    real(8) :: hottest
    integer :: unit, i, j
    hottest = max(maxval(slice), tiny(hottest))
    write (dimensions, '(i0, 1x, i0)') shape(slice)
    open (newunit=unit, file=path, access='stream', status='replace')
    write (unit) 'P6', new_line(''), trim(dimensions), new_line(''), '255', new_line('')
    do j = size(slice, 2), 1, -1
      write (unit) (char(nint(255 * min(max(3 * slice(i, j) / hottest - [0, 1, 2], 0d0), 1d0))), i=1, size(slice, 1))
    end do
    close (unit)
  end subroutine
end module
