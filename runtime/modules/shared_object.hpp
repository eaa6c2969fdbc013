// Machine code in ELF files.
#pragma once

#include <string>
#include <string_view>

namespace oclkit::core {

enum class FileKind { text, object, archive, shared_object };
FileKind kind_of_file(std::string_view bytes);

/// Throws a FormatError if an ELF file is shorter than its headers say. The loader would die of SIGBUS.
void check_complete(std::string_view bytes);

/// A reference to a loaded library.
class SharedObject {
public:
  /// Loads a private copy of `bytes`, so that no path can bring back other code.
  SharedObject(std::string_view bytes, const std::string &name);
  /// Keeps whichever library contains `address` loaded.
  explicit SharedObject(const void *address);
  SharedObject(const SharedObject &) = delete;
  SharedObject &operator=(const SharedObject &) = delete;
  ~SharedObject();

  /// Null if there is none.
  const void *symbol(const char *name) const;

private:
  std::string path() const;

  int descriptor_ = -1;
  void *handle_ = nullptr;
};

} // namespace oclkit::core
