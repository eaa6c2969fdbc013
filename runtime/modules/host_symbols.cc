#include "modules/host_symbols.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <cxxabi.h>
#include <fcntl.h>
#include <link.h>
#include <map>
#include <memory>
#include <set>
#include <sys/mman.h>
#include <unistd.h>

namespace oclkit::core {
namespace {

/// A byte that may have any value keeps the one that it has now.
std::string computed_value(const format::HostVariable &variable, const char *address) {
  std::string bytes(address, variable.length);
  const char *digits = variable.computed.data();
  for (std::size_t i = 0; i < bytes.size(); ++i)
    std::from_chars(digits + 2 * i, digits + 2 * i + 2, reinterpret_cast<unsigned char &>(bytes[i]), 16);
  return bytes;
}

/// gcc calls the static `count` of the C function `f` count.1, and clang f.count. Both become ".count". They also
/// mangle the variables of an unnamed namespace differently.
std::string common_spelling(std::string_view symbol) {
  if (symbol.find("_GLOBAL__N_") != symbol.npos) {
    const std::unique_ptr<char, void (*)(void *)> plain(
        abi::__cxa_demangle(std::string(symbol).c_str(), nullptr, nullptr, nullptr), std::free);
    if (plain) return plain.get();
  }
  const std::size_t dot = symbol.find('.');
  if (dot == symbol.npos) return std::string(symbol);
  const bool is_numbered = symbol.find_first_not_of("0123456789", dot + 1) == symbol.npos;
  return is_numbered ? "." + std::string(symbol.substr(0, dot)) : std::string(symbol.substr(dot));
}

/// The program or one of its libraries, and the file that it was loaded from.
class LoadedFile {
public:
  explicit LoadedFile(const dl_phdr_info &loaded) : loaded_(loaded) {
    const int descriptor = open(*loaded.dlpi_name ? loaded.dlpi_name : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    const off_t size = lseek(descriptor, 0, SEEK_END);
    if (void *start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0); start != MAP_FAILED)
      bytes_ = {static_cast<const char *>(start), static_cast<std::size_t>(size)};
    close(descriptor);
  }
  LoadedFile(const LoadedFile &) = delete;
  LoadedFile &operator=(const LoadedFile &) = delete;
  ~LoadedFile() { munmap(const_cast<char *>(bytes_.data()), bytes_.size()); }

  /// Calls `visit(name, source file or nothing, symbol, address)` for each symbol that it defines.
  template <class Visitor> void each_symbol(Visitor visit) const {
    const auto *header = same_header();
    const auto *sections = header ? at<ElfW(Shdr)>(header->e_shoff, header->e_shnum) : nullptr;
    for (unsigned i = 0; sections && i < header->e_shnum; ++i) {
      const ElfW(Shdr) &table = sections[i];
      if ((table.sh_type != SHT_SYMTAB && table.sh_type != SHT_DYNSYM) || table.sh_link >= header->e_shnum) continue;
      const std::size_t count = table.sh_size / sizeof(ElfW(Sym)), name_bytes = sections[table.sh_link].sh_size;
      const auto *symbols = at<ElfW(Sym)>(table.sh_offset, count);
      const char *names = at<char>(sections[table.sh_link].sh_offset, name_bytes), *source = "";
      for (std::size_t k = 0; symbols && names && k < count; ++k) {
        const ElfW(Sym) &symbol = symbols[k];
        if (symbol.st_name >= name_bytes) continue;
        if (ELF64_ST_TYPE(symbol.st_info) == STT_FILE) source = names + symbol.st_name;
        if (symbol.st_shndx != SHN_UNDEF)
          visit(names + symbol.st_name, ELF64_ST_BIND(symbol.st_info) == STB_LOCAL ? source : nullptr, symbol,
                reinterpret_cast<const char *>(loaded_.dlpi_addr + symbol.st_value));
      }
    }
  }

  /// The copy whose variable starts at `address`; its own address is null unless that is writable data of this file.
  HostCopy copy_at(const char *address, const format::HostVariable &variable) const {
    const std::uintptr_t place = reinterpret_cast<std::uintptr_t>(address) + variable.offset - loaded_.dlpi_addr;
    for (const ElfW(Phdr) *segment = loaded_.dlpi_phdr; segment != loaded_.dlpi_phdr + loaded_.dlpi_phnum; ++segment) {
      const std::uintptr_t offset = place - segment->p_vaddr;
      if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W) || offset >= segment->p_memsz ||
          variable.length > segment->p_memsz - offset)
        continue;
      HostCopy copy{address + variable.offset, ""};
      if (!variable.computed.empty()) return {copy.address, computed_value(variable, copy.address)};
      if (variable.starts_as_zero || variable.starts_unknown || offset >= segment->p_filesz) return copy;
      const char *initial = same_header() ? at<char>(segment->p_offset + offset, variable.length) : nullptr;
      if (initial && variable.starts_as_address) return relocated(copy.address, place, initial);
      return initial ? HostCopy{copy.address, std::string(initial, variable.length)} : HostCopy{};
    }
    return {};
  }

private:
  template <class T> const T *at(std::size_t offset, std::size_t count) const {
    const bool fits = offset <= bytes_.size() && count <= (bytes_.size() - offset) / sizeof(T);
    return fits ? reinterpret_cast<const T *>(bytes_.data() + offset) : nullptr;
  }

  /// A pointer whose first value is an address in this file. For any other address there is no copy.
  HostCopy relocated(const char *address, std::uintptr_t place, const char *stored) const {
    std::uintptr_t value = 0;
    std::memcpy(&value, stored, sizeof value);
    const auto *header = same_header();
    const auto *sections = at<ElfW(Shdr)>(header->e_shoff, header->e_shnum);
    for (unsigned i = 0; sections && i < header->e_shnum; ++i) {
      const std::size_t count = sections[i].sh_type == SHT_RELA ? sections[i].sh_size / sizeof(ElfW(Rela)) : 0;
      const auto *entries = at<ElfW(Rela)>(sections[i].sh_offset, count);
      for (std::size_t k = 0; entries && k < count; ++k) {
        if (entries[k].r_offset != place) continue;
        if (ELF64_R_SYM(entries[k].r_info) != 0) return {};
        value = entries[k].r_addend;
      }
    }
    value += loaded_.dlpi_addr;
    return {address, std::string(reinterpret_cast<const char *>(&value), sizeof value)};
  }

  /// Null if the file has been replaced since it was loaded.
  const ElfW(Ehdr) * same_header() const {
    const auto *header = at<ElfW(Ehdr)>(0, 1);
    const auto *segments = header ? at<ElfW(Phdr)>(header->e_phoff, loaded_.dlpi_phnum) : nullptr;
    return segments && std::memcmp(segments, loaded_.dlpi_phdr, loaded_.dlpi_phnum * sizeof *segments) == 0 ? header
                                                                                                            : nullptr;
  }

  const dl_phdr_info &loaded_;
  std::string_view bytes_;
};

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

class CopyFinder {
public:
  CopyFinder(const std::vector<format::HostVariable> &variables, const void *const *linked)
      : copies(variables.size()), variables_(variables), linked_(variables.size()) {
    for (std::size_t i = 0; i < variables.size(); ++i) by_symbol_.emplace(common_spelling(variables[i].symbol), i);
    if (linked) linked_.assign(linked, linked + variables.size());
  }

  void search(const dl_phdr_info &loaded) {
    // A kernel's `timezone` or `daylight` is not a copy of libc's.
    if (file_name_of(loaded.dlpi_name).substr(0, 7) == "libc.so") return;
    const LoadedFile file(loaded);
    find_included(file);
    file.each_symbol([&](std::string_view name, const char *source, const ElfW(Sym) & symbol, const char *address) {
      if (ELF64_ST_TYPE(symbol.st_info) != STT_OBJECT) return;
      const std::string spelling = common_spelling(name);
      for (auto [match, end] = by_symbol_.equal_range(spelling); match != end; ++match) {
        const format::HostVariable &variable = variables_[match->second];
        // A common block is as large as its largest declaration.
        if (symbol.st_size != variable.size && variable.language != format::Language::fortran) {
          if (linked_[match->second] == address) linked_[match->second] = nullptr;
        } else if (symbol.st_size >= variable.offset + variable.length && is_meant(match->second, source, address)) {
          add(match->second, file.copy_at(address, variable), source == nullptr);
        } else if (!source && variable.external && !copies[match->second].empty()) {
          add(match->second, file.copy_at(address, variable), true);
        }
      }
    });
    for (std::size_t i = 0; i < variables_.size(); ++i)
      if (linked_[i]) add(i, file.copy_at(static_cast<const char *>(linked_[i]), variables_[i]), true);
  }

  std::vector<std::vector<HostCopy>> copies;

private:
  /// A source whose function is there, though no symbol bears its name, has come in by #include.
  void find_included(const LoadedFile &file) {
    included_.clear();
    std::map<std::string_view, std::string_view> sources;
    for (const format::HostVariable &variable : variables_)
      if (!variable.witness.empty()) sources[variable.witness] = variable.source;
    if (sources.empty()) return;
    std::set<std::string_view> compiled;
    file.each_symbol([&](std::string_view name, const char *source, const ElfW(Sym) & symbol, const char *) {
      if (ELF64_ST_TYPE(symbol.st_info) == STT_FILE) compiled.insert(file_name_of(name));
      if (const auto found = source ? sources.end() : sources.find(name); found != sources.end())
        included_.insert(found->second);
    });
    for (const std::string_view name : compiled) included_.erase(name);
  }

  bool is_meant(std::size_t position, const char *source, const char *address) const {
    if (linked_[position]) return address == linked_[position];
    if (source && !variables_[position].external && included_.count(variables_[position].source)) return true;
    // The linker lists the hidden variables of a library under no file.
    return source && *source ? file_name_of(source) == variables_[position].source : variables_[position].external;
  }

  void add(std::size_t position, HostCopy copy, bool is_global) {
    std::vector<HostCopy> &known = copies[position];
    if (!copy.address) return;
    if (known.empty() || !is_global) known.push_back(std::move(copy));
    // The loader moves a library's variable into the program that uses it, and the library's file has its first value.
    else if (known[0].initial.empty())
      known[0].initial = std::move(copy.initial);
  }

  const std::vector<format::HostVariable> &variables_;
  std::vector<const void *> linked_;
  std::multimap<std::string, std::size_t> by_symbol_;
  std::set<std::string_view>
      included_; ///< the sources that are part of other files, in the file that is being searched
};

} // namespace

std::vector<std::vector<HostCopy>> find_host_copies(const std::vector<format::HostVariable> &variables,
                                                    const void *const *linked) {
  CopyFinder finder(variables, linked);
  dl_iterate_phdr([](dl_phdr_info *loaded, std::size_t,
                     void *context) { return static_cast<CopyFinder *>(context)->search(*loaded), 0; },
                  &finder);
  return std::move(finder.copies);
}

} // namespace oclkit::core
