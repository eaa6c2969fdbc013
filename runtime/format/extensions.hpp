// The file name extensions of Fortran sources. The one list of them is in site_scons/oclkit_scons/fortran.py.
#pragma once

#include <optional>
#include <string_view>

namespace oclkit::format {

enum class FortranForm { fixed, free };

/// Takes an extension with its dot, in any letter case. Empty if it is not one of Fortran's.
std::optional<FortranForm> fortran_form_of(std::string_view extension);

} // namespace oclkit::format
