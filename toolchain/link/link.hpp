// The device link: objects in, one module out.
#pragma once

#include "driver/options.hpp"
#include "support/object.hpp"

#include <llvm/ADT/IntEqClasses.h>

namespace oclcc {

/// A file on the command line: one object, or the members of an archive, which join only when they are needed.
struct Input {
  std::vector<Object> objects;
  bool is_archive = false;
};

/// The units inside an object file, an archive or a linked module.
Input read_input(const std::string &path);

template <class Symbol> struct Defined {
  Symbol *symbol = nullptr;
  Object *object = nullptr;
  explicit operator bool() const { return symbol != nullptr; }
};

/// What the steps of one link share. The back ends fill in `manifest` and `blobs`.
struct Link {
  explicit Link(const Options &options) : options(options) {}

  const Options &options;
  std::vector<Object> objects;
  StringMap<Defined<format::Function>> functions;
  StringMap<Defined<format::Variable>> variables;
  std::vector<Defined<format::Function>> kernels; ///< in the order of manifest.kernels
  unsigned level = 0;                             ///< the highest -O of the objects
  format::Limits limits;                          ///< as given; 0 means the default

  format::Module manifest;
  std::vector<std::string> blobs;
  /// Kernels, then exports, by position. Those in one class share mutable data.
  IntEqClasses sharing;
  std::set<unsigned> stateful;

  std::uint32_t add_blob(std::string bytes) {
    blobs.push_back(std::move(bytes));
    return blobs.size() - 1;
  }
  format::Variant &variant(size_t kernel, format::Image image) { return manifest.kernels[kernel].add_variant(image); }
  /// Records why an image lacks a kernel, unless it already has a reason. `problem` is a whole message.
  void lose(size_t kernel, format::Image image, const std::string &problem);
  /// Whether a lost image has been explained by something in the user's code, and so deserves a warning.
  std::set<std::pair<size_t, format::Image>> explained;
};

/// Chooses archive members, applies --entry and --export, and checks definitions and prototypes across files.
void resolve_symbols(Link &link, std::vector<Input> inputs);

/// Builds every image. Returns the host code, which has the module's record and descriptor in it.
std::unique_ptr<Module> build_module(Link &link, LLVMContext &context, const std::string &name);

} // namespace oclcc
