// The file name extensions of C++ and Fortran sources. The one list of Fortran's is in
// site_scons/oclkit_scons/fortran.py.
#pragma once

#include <optional>
#include <string_view>

namespace oclkit::format {

/// Takes an extension with its dot.
bool is_cxx_extension(std::string_view extension);

enum class FortranForm { fixed, free };

/// Takes an extension with its dot, in any letter case. Empty if it is not one of Fortran's.
std::optional<FortranForm> fortran_form_of(std::string_view extension);

} // namespace oclkit::format
