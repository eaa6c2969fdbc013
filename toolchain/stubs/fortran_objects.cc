#include "stubs/fortran_objects.hpp"

#include "format/descriptor.hpp"
#include "format/element.hpp"
#include "stubs/common.hpp"
#include "stubs/fortran_types.hpp"

namespace oclcc::stubs {

using namespace oclkit::format;

const char *const list_interfaces = R"(  interface
    type(c_ptr) function oclkit_list_objects(bytes) bind(c)
      import
      integer(c_size_t), value :: bytes
    end function
    subroutine oclkit_list_bytes(list, at, host, count) bind(c)
      import
      type(c_ptr), value :: list, host
      integer(c_size_t), value :: at, count
    end subroutine
    integer(c_size_t) function oclkit_list_array(list, at, type_code, size, rank, bounds) bind(c)
      import
      type(c_ptr), value :: list
      integer(c_size_t), value :: at, size
      integer(c_int), value :: type_code, rank
      integer(c_int64_t), intent(in), optional :: bounds(*)
    end function
  end interface
)";

std::string lister_text(const Type &type, const std::string &spelling, const std::string &name,
                        llvm::function_ref<std::string(const Type &)> lister_of) {
  const auto wide = [](std::uint64_t number) { return std::to_string(number) + "_c_size_t"; };
  std::string body;
  for (const Member &member : type.members) {
    const std::string part = "objects(nth)%" + member.name, place = "at + " + wide(member.offset / 8);
    const auto list = [&](const Type &element, const std::string &at, const std::string &count) {
      return element.holds_descriptors()
                 ? fill("call $1(list, $2, c_loc($3), $4)\n", {lister_of(element), at, part, count})
                 : fill("call oclkit_list_bytes(list, $1, c_loc($2), $3 * $4)\n",
                        {at, part, wide(element.size), count});
    };
    if (!member.type.is_descriptor()) {
      body += "      " + list(innermost(member.type), place, wide(element_count(member.type)));
      continue;
    }
    const Type &element = member.type.element.front();
    const bool is_array = member.type.count != 0;
    const std::string start =
        fill("first = oclkit_list_array(list, $1, $2_c_int, $3, $4_c_int",
             {place, std::to_string(type_code(element)), wide(element.size), std::to_string(member.type.count)});
    body += fill("      if (allocated($1)) then\n        $2, [$3])\n        $4      else\n        $2)\n      end if\n",
                 {part, start,
                  is_array ? fill("lbound($1, kind=c_int64_t), shape($1, kind=c_int64_t)", {part}) : "0_c_int64_t",
                  list(element, "first", is_array ? fill("size($1, kind=c_size_t)", {part}) : wide(1))});
  }
  return fill(
      R"(  subroutine $1(list, at, address, count)
    type(c_ptr), value :: list, address
    integer(c_size_t), value :: at, count
    type($2), pointer :: objects(:)
    integer(c_size_t) :: nth$5
    call c_f_pointer(address, objects, [count])
    do nth = 1, count
$3      at = at + $4
    end do
  end subroutine
)",
      {name, spelling, body, wide(type.size),
       llvm::any_of(type.members, [](const Member &member) { return member.type.is_descriptor(); }) ? ", first" : ""});
}

std::string object_methods(const Type &type, const std::string &spelling, const std::string &buffer,
                           const std::string &lister, llvm::function_ref<std::string(const std::string &)> bind) {
  std::string text;
  const std::string size = std::to_string(type.size);
  for (const auto &[action, generic] : llvm::enumerate(std::array{"create", "read", "write"})) {
    const bool creates = action == 0;
    const std::string start = !creates ? ""
                                       : fill(R"(    type(ocl_device), intent(in) :: device
    call self%create_raw(device, 7, $1, shape(values, kind=c_size_t), stat=stat, errmsg=errmsg)
    if (present(stat)) then
      if (stat /= 0) return
    end if
)",
                                              {size});
    text += fill(R"(  subroutine $1(self, $2values, stat, errmsg)
    class($3) :: self
    type($4), target :: values(..)
$5    type(c_ptr) :: list
$6    list = c_null_ptr
    if (is_contiguous(values)) then
      list = oclkit_list_objects($7 * size(values, kind=c_size_t))
      call $8(list, 0_c_size_t, c_loc(values), size(values, kind=c_size_t))
    end if
    call self%move_objects_raw(list, $9, stat, errmsg)
  end subroutine
)",
                 {bind(generic), creates ? "device, " : "", buffer, spelling, fortran_status, start, size, lister,
                  std::to_string(action)});
  }
  return text;
}

} // namespace oclcc::stubs
