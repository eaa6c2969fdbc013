// A compiled source file in memory.
#pragma once

#include "format/unit.hpp"
#include "support/llvm.hpp"

namespace oclcc {

/// The two targets that C is compiled for: the host's for the native image, and a neutral one for the others.
enum class Side { host, neutral };

constexpr const char *neutral_triple = "riscv64-unknown-linux-gnu";

struct Object {
  format::Unit unit;
  std::vector<std::string> blobs;

  std::int32_t add_blob(std::string bytes) {
    blobs.push_back(std::move(bytes));
    return static_cast<std::int32_t>(blobs.size()) - 1;
  }
  std::int32_t ir(Side side) const { return side == Side::host ? unit.host_ir : unit.neutral_ir; }
  std::string record() const { return format::write_unit(unit, blobs); }
};

} // namespace oclcc
