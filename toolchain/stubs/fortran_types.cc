// A derived type that a Fortran module defines is taken from the host's build of that module, and its layout asserted.
// Any other struct gets a BIND(C) type of the same name. By Fortran's rules the user's own BIND(C) type is that very
// type if its components agree, and is refused if they do not.
#include "stubs/fortran_types.hpp"

#include "format/element.hpp"
#include "stubs/common.hpp"
#include "stubs/fortran_objects.hpp"

#include <algorithm>
#include <sstream>

namespace oclcc::stubs {
namespace {

using namespace oclkit::format;
using oclkit::Element;

constexpr std::size_t longest_name = 63;

bool is_name_part(char c) { return llvm::isAlnum(c) || c == '_'; }

// Without "struct " or "module::".
std::string bare_name(const Type &type) {
  const std::string name = type.name.substr(type.name.find_last_of(" :") + 1);
  return !name.empty() && std::all_of(name.begin(), name.end(), is_name_part) ? name : "record";
}

// Its name is "module::type". clang's names for nested structs have "::" too, after "struct ".
bool is_from_module(const Type &type) {
  return type.mangled.empty() && type.name.find("::") != std::string::npos &&
         type.name.find_first_of(" (") == std::string::npos;
}

std::string integer_of(std::uint64_t bytes) { return fill("integer(c_int$1_t)", {std::to_string(8 * bytes)}); }

FortranType as_bytes(const Type &type) {
  const std::uint64_t unit = type.size % type.align == 0 ? std::min<std::uint64_t>(type.align, 8) : 1;
  return {integer_of(unit), type.size / unit, "class(ocl_buffer)"};
}

// Fastest first; empty for a scalar.
std::string explicit_shape(const Type &type, std::uint64_t lanes) {
  std::vector<std::string> extents;
  for (const Type *array = &type; array->kind == TypeKind::array; array = &array->element.front())
    extents.insert(extents.begin(), std::to_string(array->count));
  if (lanes != 1) extents.insert(extents.begin(), std::to_string(lanes));
  return extents.empty() ? "" : "(" + llvm::join(extents, ", ") + ")";
}

struct Method {
  const char *generic, *self, *dummies, *declarations, *call;
  std::size_t highest_rank = 0;
};

// $1 is the element, $2 its bytes, $3 the buffer, and $4 a shape. These match the buffers of module oclkit.
const Method buffer_methods[] = {
    {"create", "inout", "device, values, keywords_only",
     "type(ocl_device), intent(in) :: device\n    $1, intent(in) :: values$4"
     "\n    type(c_funptr), intent(in), optional :: keywords_only",
     "create_raw(device, 7, $2, shape(values, kind=c_size_t), values", 7},
    {"create", "inout", "device, count",
     "type(ocl_device), intent(in) :: device\n    integer(c_int32_t), intent(in) :: count",
     "create_raw(device, 7, $2, [int(count, c_size_t)]"},
    {"create", "inout", "device, count",
     "type(ocl_device), intent(in) :: device\n    integer(c_int64_t), intent(in) :: count",
     "create_raw(device, 7, $2, [int(count, c_size_t)]"},
    {"read", "in", "values, keywords_only, offset",
     "$1, intent(inout) :: values$4\n    class(*), intent(in), optional :: offset"
     "\n    type(c_funptr), intent(in), optional :: keywords_only",
     "read_raw(values, size(values, kind=c_size_t), offset", 7},
    {"write", "in", "values, keywords_only, offset",
     "$1, intent(in) :: values$4\n    class(*), intent(in), optional :: offset"
     "\n    type(c_funptr), intent(in), optional :: keywords_only",
     "write_raw(values, size(values, kind=c_size_t), offset", 7},
    {"fill", "in", "value, keywords_only",
     "$1, intent(in) :: value\n    type(c_funptr), intent(in), optional :: keywords_only", "fill_raw([value]"},
    {"copy_from", "in", "source, keywords_only",
     "type($3), intent(in) :: source\n    type(c_funptr), intent(in), optional :: keywords_only", "copy_raw(source"},
    {"slice", "inout", "source, offset, count",
     "type($3), intent(in) :: source\n    class(*), intent(in) :: offset, count", "slice_raw(source, offset, count"},
};

} // namespace

const char *const fortran_imports =
    "iso_c_binding c_alert c_associated c_backspace c_bool c_carriage_return c_char c_double c_double_complex "
    "c_f_pointer c_f_procpointer c_float c_float128 c_float128_complex c_float_complex c_form_feed c_funloc c_funptr "
    "c_horizontal_tab c_int c_int128_t c_int16_t c_int32_t c_int64_t c_int8_t c_intmax_t c_intptr_t c_loc c_long "
    "c_long_double c_long_double_complex c_long_long c_new_line c_null_char c_null_funptr c_null_ptr c_ptr "
    "c_ptrdiff_t c_short c_signed_char c_size_t c_sizeof c_vertical_tab oclkit ocl_arg ocl_argument ocl_buffer "
    "ocl_device ocl_local_bytes ocl_message ocl_module ocl_range ocl_raw_arg ocl_bool_buffer ocl_logical_buffer "
    "ocl_int8_buffer ocl_int16_buffer ocl_int32_buffer ocl_int64_buffer ocl_real32_buffer ocl_real64_buffer "
    "ocl_complex32_buffer ocl_complex64_buffer ocl_pointer_buffer ocl_objects_buffer ";

const char *const fortran_status = "    integer, intent(out), optional :: stat\n"
                                   "    character(*), intent(inout), optional :: errmsg\n";

bool can_list_objects(const Type &type) {
  if (!type.holds_descriptors()) return true;
  if (!type.element.empty()) return can_list_objects(type.element.front());
  return is_from_module(type) &&
         llvm::all_of(type.members, [](const Member &member) { return can_list_objects(member.type); });
}

std::string deferred_shape(std::size_t rank) {
  return rank == 0 ? "" : "(" + llvm::join(std::vector<std::string>(rank, ":"), ",") + ")";
}

std::string wrap_fortran(const std::string &text) {
  constexpr std::size_t width = 120;
  std::string result;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    for (std::size_t cut = 0; line.size() > width && (cut = line.find_last_of(" (", width)) > 8 && cut <= width;) {
      result += line.substr(0, cut + 1) + "&\n";
      line = "      " + line.substr(cut + 1);
    }
    result += line + "\n";
  }
  return result;
}

FortranNames::FortranNames(const std::string &taken) {
  std::istringstream words(taken);
  for (std::string word; words >> word;) taken_.insert(word);
}

bool FortranNames::claim(const std::string &name) {
  return !name.empty() && name.size() <= longest_name && llvm::isAlpha(name[0]) &&
         std::all_of(name.begin(), name.end(), is_name_part) &&
         !(host_ && host_->taken_.count(llvm::StringRef(name).lower())) &&
         taken_.insert(llvm::StringRef(name).lower()).second;
}

std::string FortranNames::claim_like(const std::string &wish) {
  if (claim(wish)) return wish;
  std::string stem = wish.substr(0, longest_name - 8);
  std::replace_if(stem.begin(), stem.end(), [](char c) { return !is_name_part(c); }, '_');
  if (stem.empty() || !llvm::isAlpha(stem[0])) stem.insert(0, "x");
  for (unsigned &number = next_numbers_.try_emplace(stem, 1).first->second;; ++number)
    if (std::string name = stem + "_" + (number == 1 ? "" : std::to_string(number)); claim(name)) return name;
}

FortranTypes::FortranTypes(std::string module, const std::string &id, FortranNames &names)
    : module_(std::move(module)), home_("ocl_types_" + id), names_(names),
      inner_names_(
          std::string(fortran_imports) +
          "integer real complex logical character doubleprecision doublecomplex size shape storage_size int merge "
          "allocated lbound list objects address at first nth "
          "self values value device source offset count stat errmsg") {}

FortranType FortranTypes::of(const Type &type) {
  const auto known = [](std::string_view name, std::string_view buffer) {
    return FortranType{std::string(name), 1,
                       buffer.empty() ? "class(ocl_buffer)" : fill("type(ocl_$1_buffer)", {std::string(buffer)})};
  };
  if (type.name.rfind("logical(", 0) == 0) return known(type.name, type.size == 4 ? "logical" : "");
  // __float128 has the size of long double.
  if (const Scalar scalar = scalar_of(as_element(type)); !scalar.fortran.empty() && type.name != "__float128")
    return known(scalar.fortran, scalar.fortran_buffer);
  if (as_element(type).part_kind == Element::pointer && type.size == sizeof(void *))
    return known("type(c_ptr)", "pointer");
  if (type.is_record()) return {"type(" + record(type).outer + ")", 1, ""};
  if (type.kind != TypeKind::vector) return as_bytes(type);
  FortranType lane = of(type.element.front());
  lane.count *= type.size / type.element.front().size;
  return lane;
}

// As a Fortran compiler would align its BIND(C) type.
std::uint64_t FortranTypes::natural_alignment(const Type &type) {
  if (!type.element.empty()) return natural_alignment(type.element.front());
  if (!type.is_record()) return type.kind == TypeKind::floating ? type.size : std::min<std::uint64_t>(type.size, 8);
  const auto [known, is_new] = alignments_.try_emplace(type.members.id(), 1);
  if (is_new)
    for (const Member &member : type.members) known->second = std::max(known->second, natural_alignment(member.type));
  return known->second;
}

bool FortranTypes::has_bind_c_form(const Type &type) {
  const auto is_plain = [&](const Member &member) {
    const Type &item = innermost(member.type);
    return member.bit_width == 0 && (member.type.size == 0 || member.offset / 8 % natural_alignment(item) == 0);
  };
  return type.kind == TypeKind::struct_ && type.size != 0 && type.size % natural_alignment(type) == 0 &&
         std::all_of(type.members.begin(), type.members.end(), is_plain);
}

std::string FortranTypes::components(const Type &type) {
  const auto declare = [](const std::string &of, const std::string &name) {
    return fill("    $1 :: $2\n", {of, name});
  };
  if (const FortranType bytes = as_bytes(type); !has_bind_c_form(type))
    return declare(bytes.name, "bits(" + std::to_string(std::max<std::uint64_t>(bytes.count, 1)) + ")");
  FortranNames names;
  std::string text;
  std::uint64_t end = 0;
  const auto pad_to = [&](std::uint64_t offset, std::uint64_t alignment) {
    if ((end + alignment - 1) / alignment * alignment != offset)
      text += declare(integer_of(1), fill("$1($2) = 0", {names.claim_like("padding"), std::to_string(offset - end)}));
  };
  for (const Member &member : type.members) {
    if (member.type.size == 0) continue;
    const Type &item = innermost(member.type);
    const FortranType part = item.is_record() ? FortranType{"type(" + record(item).inner + ")", 1, ""} : of(item);
    pad_to(member.offset / 8, natural_alignment(item));
    text += declare(part.name, names.claim_like(member.name) + explicit_shape(member.type, part.count));
    end = member.offset / 8 + member.type.size;
  }
  pad_to(type.size, natural_alignment(type));
  return text;
}

// A kind of -1 does not compile, and the constant's name is the message.
void FortranTypes::import(const Type &type, const std::string &name) {
  imports_ += fill("  use $1, only: $2 => $3\n", {type.name.substr(0, type.name.find("::")), name, bare_name(type)});
  const std::string sample = inner_names_.claim_like("ocl_sample");
  declarations_ += fill("  type($1), pointer :: $2\n", {name, sample});
  const auto require_size = [&](const std::string &object, const std::string &subject, std::uint64_t bytes) {
    declarations_ +=
        fill("  integer(merge(4, -1, storage_size($1) == $2)), parameter :: $3 = 0\n",
             {object, std::to_string(8 * bytes), inner_names_.claim_like(subject + "_differs_on_the_device")});
  };
  if (!type.holds_descriptors()) require_size(sample, bare_name(type), type.size);
  for (const Member &member : type.members) {
    const Type &item = innermost(member.type.is_descriptor() ? member.type.element.front() : member.type);
    if (is_from_module(item)) record(item);
    if (item.name != "char" && !item.holds_descriptors())
      require_size(sample + "%" + member.name, bare_name(type) + "_" + member.name, item.size);
  }
}

FortranTypes::Record &FortranTypes::record(const Type &type) {
  const std::string key = record_key(type);
  if (const auto known = records_.find(key); known != records_.end()) return known->second;
  const bool is_imported = is_from_module(type);
  const std::string body = is_imported ? "" : components(type);
  const std::string inner = inner_names_.claim_like(bare_name(type));
  if (is_imported)
    import(type, inner);
  else
    declarations_ += fill("  type, bind(c) :: $1\n$2  end type\n", {inner, body});
  return records_[key] = {inner, names_.claim_like(module_ + "_" + bare_name(type))};
}

const std::string &FortranTypes::lister_of(const Type &type) {
  Record &listed = record(type);
  if (!listed.lister.empty()) return listed.lister;
  if (declarations_.find(list_interfaces) == std::string::npos) declarations_ += list_interfaces;
  listed.lister = inner_names_.claim_like("ocl_lister");
  const std::string text =
      lister_text(type, listed.inner, listed.lister, [&](const Type &inner) { return lister_of(inner); });
  procedures_ += text;
  return listed.lister;
}

FortranType FortranTypes::of_stored(const Type &type) {
  FortranType result = of(type);
  if (!type.is_record()) return result;
  Record &stored = record(type);
  if (stored.buffer.empty()) {
    stored.buffer = names_.claim_like(stored.outer + "_buffer");
    inner_names_.claim(stored.buffer);
    const std::string lister = type.holds_descriptors() ? lister_of(type) : "",
                      objects = lister.empty() ? "" : "_objects";
    declarations_ += fill("  type, extends(ocl$2_buffer) :: $1\n  contains\n", {stored.buffer, objects});
    const auto bind = [&](const std::string &generic) {
      const std::string name = inner_names_.claim_like("ocl_method");
      declarations_ += fill("    procedure, private :: $1\n    generic :: $2 => $1\n", {name, generic});
      return name;
    };
    if (!lister.empty()) procedures_ += object_methods(type, stored.inner, stored.buffer, lister, bind);
    for (const Method &method : llvm::ArrayRef(buffer_methods).take_front(lister.empty() ? SIZE_MAX : 0))
      for (std::size_t rank = method.highest_rank != 0; rank <= method.highest_rank; ++rank) {
        const std::vector<std::string> values{"type(" + stored.inner + ")", std::to_string(type.size), stored.buffer,
                                              deferred_shape(rank)};
        // Else gfortran warns that it is unused.
        const bool has_keywords = std::string_view(method.dummies).find("keywords_only") != std::string_view::npos;
        const char *use = has_keywords ? "    if (present(keywords_only)) continue\n" : "";
        procedures_ +=
            fill("  subroutine $1(self, $2, stat, errmsg)\n    class($3), intent($4) :: self\n    $5\n$6"
                 "    call self%$7, stat=stat, errmsg=errmsg)\n  end subroutine\n",
                 {bind(method.generic), method.dummies, stored.buffer, method.self, fill(method.declarations, values),
                  std::string(fortran_status) + use, fill(method.call, values)});
      }
    procedures_ += fill("  impure elemental subroutine $1(self, source)\n    class($2), intent(inout) :: self\n"
                        "    type($2), intent(in) :: source\n    call self%share$3_raw(source)\n  end subroutine\n",
                        {bind("assignment(=)"), stored.buffer, objects});
    declarations_ += "  end type\n";
  }
  result.buffer = "type(" + stored.buffer + ")";
  return result;
}

std::string FortranTypes::text() const {
  if (records_.empty()) return "";
  return fill(
      "module $1\n  use, intrinsic :: iso_c_binding\n  use oclkit, only: ocl_buffer, ocl_device, ocl_objects_buffer\n$2"
      "  implicit none\n$3$4end module\n",
      {home_, imports_, declarations_, procedures_.empty() ? "" : "contains\n" + procedures_});
}

std::string FortranTypes::uses() const {
  std::string text;
  for (const auto &[key, record] : records_)
    text += fill(record.buffer.empty() ? "  use $1, only: $2 => $3\n" : "  use $1, only: $2 => $3, $4\n",
                 {home_, record.outer, record.inner, record.buffer});
  return text;
}

std::string FortranTypes::exports() const {
  std::string text;
  for (const auto &[key, record] : records_)
    text += fill(record.buffer.empty() ? "  public :: $1\n" : "  public :: $1, $2\n", {record.outer, record.buffer});
  return text;
}

} // namespace oclcc::stubs
