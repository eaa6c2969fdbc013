// A compiled source file in memory.
#pragma once

#include "format/unit.hpp"
#include "support/llvm.hpp"

namespace oclcc {

/// A source is compiled to IR twice: for the host's processor and C library, and for a neutral processor with our own
/// C library. Each target starts from the IR of one of these two sides.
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
  bool is_opencl() const { return unit.language == format::Language::opencl; }
  std::string record() const { return format::write_unit(unit, blobs); }
};

} // namespace oclcc
