// Changes to a text that are collected first and made together, so that offsets stay valid.
#pragma once

#include "support/llvm.hpp"

namespace oclcc {

struct Edit {
  std::uint64_t offset, length;
  std::string text;
};

/// Edits at one offset are made in their order, and those inside an earlier removal are passed over. A removal leaves
/// its line ends, so that later lines keep their numbers.
inline std::string edited(StringRef source, std::vector<Edit> edits) {
  stable_sort(edits, [](const Edit &a, const Edit &b) { return a.offset < b.offset; });
  std::string text;
  std::uint64_t done = 0;
  for (const Edit &edit : edits) {
    if (edit.offset < done) continue;
    text += source.slice(done, edit.offset).str() + edit.text;
    done = edit.offset + edit.length;
    text.append(source.slice(edit.offset, done).count('\n'), '\n');
  }
  return text + source.drop_front(done).str();
}

} // namespace oclcc
