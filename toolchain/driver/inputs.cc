#include "driver/inputs.hpp"

#include "support/lookups.hpp"
#include "support/system.hpp"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ObjectFile.h>

namespace oclcc {
namespace {

/// The files that hold an archive's bytes: itself, and the members of a thin one. The link reports any damage.
std::vector<std::string> files_of(const std::string &path) {
  std::vector<std::string> files{path};
  const auto buffer = MemoryBuffer::getFile(path);
  if (!buffer || !(*buffer)->getBuffer().starts_with(object::ThinArchiveMagic)) return files;
  const auto archive = expectedToOptional(object::Archive::create(**buffer));
  if (!archive) return files;
  Error error = Error::success();
  for (const object::Archive::Child &child : (*archive)->children(error))
    if (const auto name = expectedToOptional(child.getFullName())) files.push_back(*name);
  consumeError(std::move(error));
  return files;
}

bool is_device_archive(const std::string &path) {
  bool ours = false;
  for (const std::string &file : files_of(path))
    if (look_for(file) && !ours) ours = !format::find_records(read_file(file)).empty();
  return ours;
}

bool is_for_the_host(StringRef bytes) {
  if (identify_magic(bytes) == file_magic::archive) {
    const auto archive = expectedToOptional(object::Archive::create({bytes, ""}));
    if (!archive || (*archive)->isThin()) return false;
    Error error = Error::success();
    size_t members = 0, hosts = 0;
    for (const object::Archive::Child &child : (*archive)->children(error)) {
      ++members;
      hosts += is_for_the_host(expectedToOptional(child.getBuffer()).value_or(""));
    }
    return !errorToBool(std::move(error)) && members > 0 && hosts == members;
  }
  const auto file = expectedToOptional(object::ObjectFile::createObjectFile({bytes, ""}));
  return file && !(*file)->sections().empty() && all_of((*file)->sections(), [](const object::SectionRef &section) {
           const auto name = expectedToOptional(section.getName());
           return name && !name->starts_with(".oclkit");
         });
}

/// Notes where the host's linker looks before its own directories.
void look_for_host_library(StringRef name, std::vector<std::string> directories) {
  if (const char *more = getenv("LIBRARY_PATH"))
    for (const StringRef directory : split(more, ':')) directories.emplace_back(directory.empty() ? "." : directory);
  directories.emplace_back("/usr/local/lib");
  for (const std::string &directory : directories)
    if (name.starts_with(":") ? look_for(directory + "/" + name.drop_front())
                              : look_for(directory + "/lib" + name + ".so", Lookup::present) ||
                                    look_for(directory + "/lib" + name + ".a"))
      return;
}

} // namespace

void check_is_compiled(const std::string &path, bool must_be_ours) {
  const auto buffer = MemoryBuffer::getFile(path);
  if (!buffer) return;
  const StringRef bytes = (*buffer)->getBuffer();
  if (must_be_ours && is_for_the_host(bytes))
    fail(in_quotes(path) +
         " was compiled for the host, and holds no device object; compile its source with 'oclcc -c'" +
         ", or give it to the host's linker");
  const bool named_so = is_contained({".o", ".a", ".so"}, sys::path::extension(path));
  if (!named_so && identify_magic(bytes) == file_magic::unknown && !bytes.contains('\0')) refuse_source(path);
}

void find_libraries(Options &options) {
  erase_if(options.libraries, [&](const std::string &name) {
    for (const std::string &directory : options.library_paths) {
      const std::string path = directory + "/" + (name[0] == ':' ? name.substr(1) : "lib" + name + ".a");
      if (!is_device_archive(path)) continue;
      options.inputs.push_back(path);
      return true;
    }
    if (options.shared) look_for_host_library(name, options.library_paths);
    return false;
  });
}

void add_compiled_file(const std::string &path, Dependencies &dependencies) {
  for (const std::string &file : files_of(path))
    if (look_for(file)) dependencies.insert(file);
}

} // namespace oclcc
