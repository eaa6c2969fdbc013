! Each rank's file of fields, from which a later run with as many ranks goes on. It has no ice or drifters.
module restart
  use state
  implicit none
  private
  public :: read_restart, write_restart

contains
  subroutine read_restart(model)
    type(ocean_state), intent(inout) :: model
    if (restart_from /= '') call transfer_state(model, restart_from, 'read')
  end subroutine

  subroutine write_restart(model)
    type(ocean_state), intent(inout) :: model
    if (restart_to /= '') call transfer_state(model, restart_to, 'write')
  end subroutine

  subroutine transfer_state(model, stem, action)
    type(ocean_state), intent(inout) :: model
    character(*), intent(in) :: stem, action
    character(len(stem) + 8) :: path
    integer :: unit, t
    write (path, '(a, ".", i0)') trim(stem), rank
    open (newunit=unit, file=path, form='unformatted', action=action)
    if (action == 'read') read (unit) model%time
    if (action == 'write') write (unit) model%time
    call transfer_field(model%flow%u)
    call transfer_field(model%flow%v)
    call transfer_field(model%height)
    do t = 1, size(model%tracers)
      call transfer_field(model%tracers(t)%values)
    end do
    close (unit)
  contains
    subroutine transfer_field(field)
      real(wp), intent(inout) :: field(:, :, :)
      if (action == 'read') then
        read (unit) field
        !$acc update device(field)
      else
        !$acc update self(field)
        write (unit) field
      end if
    end subroutine
  end subroutine
end module
