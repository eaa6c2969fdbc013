#pragma once

#include <string>
#include <string_view>

namespace oclkit::core {

/// `text` as a JSON string, with its quotes. Bytes that are not UTF-8 are replaced.
std::string json_text(std::string_view text);

} // namespace oclkit::core
