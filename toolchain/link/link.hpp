// The state of a device link, which turns objects into one module.
#pragma once

#include "link/wrappers.hpp"
#include "support/ir.hpp"
#include "support/options.hpp"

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

/// What the steps of one link share. The targets fill in `manifest` and `blobs`.
struct Link {
  explicit Link(const Options &options) : options(options) {}

  const Options &options;
  std::vector<Object> objects;
  StringMap<Defined<format::Function>> functions;
  StringMap<Defined<format::Variable>> variables;
  std::vector<Defined<format::Function>> kernels; ///< in the order of manifest.kernels
  unsigned level = 0;                             ///< the highest -O of the objects
  format::Limits limits;                          ///< as given; 0 means the default
  std::optional<Wrappers> wrappers;

  format::Module manifest;
  /// While the targets work, the manifest's kernels have format::adapted_parameters, and these have their own.
  std::vector<format::Kernel> declared;
  std::vector<std::string> blobs;
  /// Kernels, then exports, by position. Those in one class share mutable data.
  IntEqClasses sharing;
  std::set<unsigned> stateful;

  bool has_cxx() const {
    return any_of(objects, [](const Object &object) { return object.unit.language == format::Language::cxx; });
  }
  std::uint32_t add_blob(std::string bytes) {
    blobs.push_back(std::move(bytes));
    return blobs.size() - 1;
  }
  format::Variant &variant(size_t kernel, const format::Image &image) {
    return manifest.kernels[kernel].add_variant(image);
  }
  /// Whether some image that is made from a side's IR has not lost the kernel.
  bool has_image_from(Side side, size_t kernel) const {
    return any_of(options.images, [&](const ImageInfo &image) {
      return image.side == side && manifest.kernels[kernel].variant(image.name).lost.empty();
    });
  }
  /// Records why an image lacks a kernel, unless it already has a reason. `problem` is a whole message.
  void lose(size_t kernel, const format::Image &image, const std::string &problem) {
    if (!variant(kernel, image).lost.empty()) return;
    variant(kernel, image).lost = problem;
    explained.insert({kernel, image});
  }
  /// The kernels and images for which `lose` has blamed the user's code. These get a warning.
  std::set<std::pair<size_t, format::Image>> explained;
};

/// Chooses archive members, applies --entry and --export, and checks definitions and prototypes across files.
void resolve_symbols(Link &link, std::vector<Input> inputs);

} // namespace oclcc
