#include "modules/shared_object.hpp"

#include "format/record.hpp"
#include "process/files.hpp"

#include <oclkit/error.hpp>

#include <cerrno>
#include <cstring>
#include <dlfcn.h>
#include <elf.h>
#include <sys/mman.h>
#include <unistd.h>

namespace oclkit::core {
namespace {

void require_bytes(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) throw format::FormatError("damaged file: it is cut short");
}

template <class T> T read_at(std::string_view bytes, std::uint64_t offset) {
  require_bytes(bytes, offset, sizeof(T));
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

} // namespace

FileKind kind_of_file(std::string_view bytes) {
  if (bytes.substr(0, 8) == "!<arch>\n" || bytes.substr(0, 8) == "!<thin>\n") return FileKind::archive;
  if (bytes.substr(0, SELFMAG) != ELFMAG) return FileKind::text;
  const bool is_shared = bytes.size() >= sizeof(Elf64_Ehdr) && read_at<Elf64_Ehdr>(bytes, 0).e_type == ET_DYN;
  return is_shared ? FileKind::shared_object : FileKind::object;
}

void check_complete(std::string_view bytes) {
  const auto header = read_at<Elf64_Ehdr>(bytes, 0);
  require_bytes(bytes, header.e_shoff, std::uint64_t{header.e_shnum} * header.e_shentsize);
  for (std::uint64_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = read_at<Elf64_Phdr>(bytes, header.e_phoff + i * header.e_phentsize);
    require_bytes(bytes, segment.p_offset, segment.p_filesz);
  }
}

// Not /proc/self: a debugger or symboliser would look among its own files.
std::string SharedObject::path() const {
  return "/proc/" + real_path("/proc/self").substr(sizeof "/proc") + "/fd/" + std::to_string(descriptor_);
}

SharedObject::SharedObject(std::string_view bytes, const std::string &name)
    : descriptor_(memfd_create("oclkit-module", MFD_CLOEXEC)) {
  std::string problem;
  if (descriptor_ < 0 || !write_all(descriptor_, bytes))
    problem = std::strerror(errno);
  else if (real_path("/proc/self").empty())
    problem = "/proc is not mounted";
  else if (handle_ = dlopen(path().c_str(), RTLD_NOW | RTLD_LOCAL); handle_)
    return;
  else
    problem = dlerror();
  if (descriptor_ >= 0) close(descriptor_);
  throw Error("cannot load the machine code of " + name + ": " + problem);
}

SharedObject::SharedObject(const void *address) {
  if (Dl_info info{}; dladdr(address, &info) != 0) handle_ = dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
}

SharedObject::~SharedObject() {
  if (handle_) dlclose(handle_);
  if (descriptor_ < 0) return;
  // dlopen knows libraries by name. While this one stays loaded, its descriptor's number must not be used again.
  if (void *still_loaded = dlopen(path().c_str(), RTLD_LAZY | RTLD_NOLOAD))
    dlclose(still_loaded);
  else
    close(descriptor_);
}

const void *SharedObject::symbol(const char *name) const { return dlsym(handle_, name); }

} // namespace oclkit::core
