// The structs of format/offload.hpp, as an object file.
#pragma once

#include "link/link.hpp"
#include "offload/region.hpp"

#include <list>

namespace oclcc::offload {

/// `counts` has the regions' count functions, under their names.
std::string table_file(Module &counts, const Link &link, const std::list<Region> &regions,
                       ArrayRef<format::Variable> variables);

} // namespace oclcc::offload
