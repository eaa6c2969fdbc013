#include "format/extensions.hpp"

#include <strings.h>

namespace oclkit::format {

bool is_cxx_extension(std::string_view extension) {
  return extension == ".cc" || extension == ".cpp" || extension == ".cxx" || extension == ".C" || extension == ".c++";
}

std::optional<FortranForm> fortran_form_of(std::string_view extension) {
  const auto is = [&](std::string_view known) {
    return known.size() == extension.size() && strncasecmp(known.data(), extension.data(), known.size()) == 0;
  };
  for (const char *known : {OCLKIT_FIXED_FORM})
    if (is(known)) return FortranForm::fixed;
  for (const char *known : {OCLKIT_FREE_FORM})
    if (is(known)) return FortranForm::free;
  return std::nullopt;
}

} // namespace oclkit::format
