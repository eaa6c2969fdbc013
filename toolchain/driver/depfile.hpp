// The dependency file of -MD.
#pragma once

#include "frontend/frontend.hpp"

namespace oclcc {

std::string depfile_text(const Options &options, const std::string &output, Dependencies files);

} // namespace oclcc
