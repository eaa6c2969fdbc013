#include "modules/loaded_module.hpp"

#include "devices/handle.hpp"

#include <cstring>
#include <map>
#include <sys/utsname.h>

namespace oclkit::core {
namespace {

struct EmbeddedModules {
  std::mutex mutex;
  // Never removed, so no second LoadedModule can take changed variables for initial ones.
  std::map<const oclkit_module *, std::shared_ptr<LoadedModule>> modules;
};

template <class Load> std::shared_ptr<LoadedModule> load(const std::string &origin, Load fill) {
  std::shared_ptr<LoadedModule> module(new LoadedModule, DeleteWhileRunning());
  try {
    fill(*module);
  } catch (const format::FormatError &error) {
    throw Error(origin + ": " + error.what(), CL_INVALID_BINARY);
  }
  return module;
}

template <class Item> std::string names_of(const std::vector<Item> &items) {
  std::string names;
  for (const Item &item : items) names += (names.empty() ? "" : ", ") + item.name;
  return names.empty() ? "none" : names;
}

void save(const oclkit_module &code, std::string &values) {
  values.clear();
  for (std::uint64_t i = 0; i < code.variable_count; ++i)
    values.append(static_cast<const char *>(code.variables[i].address), code.variables[i].size);
}

void restore(const oclkit_module &code, const std::string &values) {
  const char *next = values.data();
  for (std::uint64_t i = 0; i < code.variable_count; next += code.variables[i++].size)
    std::memcpy(code.variables[i].address, next, code.variables[i].size);
}

/// The module that a symbol stands for. A program may have several of one name.
const oclkit_module &unique_module(const oclkit_module &symbol) try {
  const format::Record record = format::read_record({static_cast<const char *>(symbol.record), symbol.record_size});
  if (record.version < 2 || !symbol.unique) return symbol;
  if (symbol.namesakes_end - symbol.namesakes <= 1) return *symbol.unique;
  const std::string name = format::read_module(record).name;
  throw Error("several modules named '" + name + "' are linked in, so oclkit_module_" + name +
              " does not tell which is meant; take its declaration from the module's stubs, or rename a module");
} catch (const format::FormatError &error) {
  throw Error(std::string("an embedded module: ") + error.what(), CL_INVALID_BINARY);
}

} // namespace

std::shared_ptr<LoadedModule> LoadedModule::embedded(const oclkit_module &symbol) {
  auto &known = immortal<EmbeddedModules>();
  const std::lock_guard lock(known.mutex);
  std::shared_ptr<LoadedModule> &named = known.modules[&symbol];
  if (named) return named;
  const oclkit_module &module = unique_module(symbol);
  std::shared_ptr<LoadedModule> &entry = known.modules[&module];
  if (entry) return named = entry;
  return named = entry = load("an embedded module", [&](LoadedModule &loaded) {
           loaded.read(format::read_record({static_cast<const char *>(module.record), module.record_size}));
           loaded.origin_ = "module '" + loaded.manifest_.name + "'";
           loaded.library_ = std::make_unique<SharedObject>(&module);
           if (!loaded.manifest_.host_variables.empty()) loaded.host_variables_ = module.host_variables;
           loaded.adopt(module);
         });
}

std::shared_ptr<LoadedModule> LoadedModule::from_file(std::string bytes, const std::string &origin) {
  return load(origin, [&](LoadedModule &loaded) {
    loaded.origin_ = origin;
    const std::string_view file = loaded.bytes_ = std::move(bytes);
    const FileKind kind = kind_of_file(file);
    if (kind == FileKind::text)
      throw format::FormatError("it is not an ELF file, so not a module; make one with oclcc -shared");
    if (kind != FileKind::archive) check_complete(file);
    format::check_seal(file);
    std::vector<format::Record> modules;
    for (format::Record &record : format::find_records(file))
      if (record.kind == format::RecordKind::module) modules.push_back(std::move(record));
    if (modules.size() != 1)
      throw format::FormatError("it holds " + std::to_string(modules.size()) +
                                " linked modules, not one; it is damaged, or was not made by oclcc -shared");
    loaded.read(modules.front());

    utsname host{};
    uname(&host);
    if (kind != FileKind::shared_object)
      loaded.machine_code_problem_ = "machine code can be loaded only from the output of oclcc -shared";
    else if (loaded.manifest_.machine != host.machine)
      loaded.machine_code_problem_ = "its machine code is for " + loaded.manifest_.machine + ", not " + host.machine;
  });
}

std::shared_ptr<LoadedModule> LoadedModule::from_record(std::string bytes, const std::string &origin) {
  return load(origin, [&](LoadedModule &loaded) {
    loaded.origin_ = origin;
    loaded.read(format::read_record(loaded.bytes_ = std::move(bytes)));
    loaded.machine_code_problem_ = "it has no machine code";
  });
}

void LoadedModule::read(const format::Record &record) {
  manifest_ = format::read_module(record);
  blobs_ = record.blobs;
  version_ = record.version;
}

void LoadedModule::adopt(const oclkit_module &code) {
  save(code, initial_);
  if (version_ >= 2) release_ = code.release;
  code_ = &code;
}

std::size_t LoadedModule::find_kernel(const std::string &name) const {
  for (std::size_t i = 0; i < manifest_.kernels.size(); ++i)
    if (manifest_.kernels[i].name == name) return i;
  throw Error(origin_ + " has no kernel '" + name + "'; it has: " + names_of(manifest_.kernels),
              CL_INVALID_KERNEL_NAME);
}

const format::Export &LoadedModule::find_export(const std::string &name) const {
  for (const format::Export &variable : manifest_.exports)
    if (variable.name == name) return variable;
  throw Error(origin_ + " exports no variable '" + name + "'; it exports: " + names_of(manifest_.exports));
}

const oclkit_module &LoadedModule::machine_code() {
  const std::lock_guard lock(loading_);
  if (code_) return *code_;
  // AddressSanitizer ends the process if it is loaded late.
  if (manifest_.sanitized && bytes_.find("__asan_") != std::string::npos && !has_address_sanitizer())
    throw Error(origin_ + " was built with -fsanitize=address, so the program must be linked with that too");
  auto library = std::make_unique<SharedObject>(bytes_, origin_);
  const auto *code = static_cast<const oclkit_module *>(library->symbol("oclkit_module"));
  if (!code)
    throw Error(origin_ + " was not made by oclcc -shared: it has no symbol 'oclkit_module'", CL_INVALID_BINARY);
  library_ = std::move(library);
  adopt(*code);
  return *code_;
}

std::shared_lock<std::shared_mutex> LoadedModule::use_variables(Variables &mine) {
  if (initial_.empty()) return {};
  for (;;) {
    if (std::shared_lock lock(variables_mutex_); in_place_ == &mine) return lock;
    const std::lock_guard swapping(variables_mutex_);
    if (in_place_) save(*code_, *in_place_);
    if (in_place_ || !mine.empty()) restore(*code_, mine.empty() ? initial_ : mine);
    in_place_ = &mine;
  }
}

void LoadedModule::retire_variables(Variables &mine) {
  const std::lock_guard lock(variables_mutex_);
  if (in_place_ != &mine && (mine.empty() || !release_)) return;
  if (in_place_ != &mine) {
    if (in_place_) save(*code_, *in_place_);
    restore(*code_, mine);
  }
  if (release_) release_();
  restore(*code_, initial_);
  in_place_ = nullptr;
}

} // namespace oclkit::core
