#include "core/modules/compile.hpp"

#include "core/cache.hpp"
#include "core/files.hpp"
#include "core/modules/images.hpp"
#include "core/modules/oclcc.hpp"
#include "core/options.hpp"
#include "core/settings.hpp"
#include "core/trace.hpp"

#include <algorithm>
#include <sys/stat.h>

namespace oclkit::core {
namespace {

enum class Language { opencl, c, fortran, compiled };

struct Loaded {
  const Input *input;
  std::string bytes;
  Language language;
};

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

Loaded load_input(const Input &input) {
  Loaded loaded{&input, input.text ? *input.text : read_file(input.name), Language::opencl};
  const std::string extension = extension_of(input.name);
  if (kind_of_file(loaded.bytes) != FileKind::text || is_among(extension, {".o", ".a", ".so"}))
    loaded.language = Language::compiled;
  else if (extension == ".c")
    loaded.language = Language::c;
  else if (is_among(extension, {".f", ".F", ".for", ".f90", ".F90", ".f95", ".F95", ".f03", ".F03", ".f08", ".F08"}))
    loaded.language = Language::fortran;
  return loaded;
}

// NVIDIA's needs a CUDA SDK, so the portable image always goes with it.
std::string images_for(const DeviceInfo &device, const std::vector<Loaded> &inputs, bool needs_cl_kernel) {
  if (const auto forced = forced_image()) return format::name_of(*forced);
  if (device.nvidia_capability != 0) return "nvidia,portable";
  if (!device.runs_machine_code()) return "portable";
  const auto has_entries_only = [](const Loaded &input) {
    return input.language == Language::c || input.language == Language::fortran;
  };
  if (std::all_of(inputs.begin(), inputs.end(), has_entries_only)) return needs_cl_kernel ? "portable" : "native";
  return needs_cl_kernel && !device.calls_machine_code() ? "portable" : "native,portable";
}

std::vector<std::string> flags_for(const Recipe &recipe) {
  std::vector<std::string> flags;
  for (std::string &option : split_options(recipe.options)) {
    if (option == "-cl-fast-relaxed-math") flags.emplace_back("-ffast-math");
    if (option == "-cl-mad-enable") flags.emplace_back("-ffp-contract=fast");
    flags.push_back(std::move(option));
  }
  flags.insert(flags.end(), recipe.c_flags.begin(), recipe.c_flags.end());
  return flags;
}

// Changes when oclcc is rebuilt or upgraded.
std::string compiler_stamp() {
  struct stat file{};
  if (stat(find_oclcc().c_str(), &file) != 0) return {};
  return std::to_string(file.st_size) + " " + std::to_string(file.st_mtime);
}

// An entry is the compiler's stamp, the module, and then a path and a hash for each file that was read.
std::optional<std::string> load_fresh(const std::string &key) {
  auto entry = cache_load(key);
  if (!entry || entry->size() < 2 || entry->size() % 2 != 0) return std::nullopt;
  if (const std::string stamp = compiler_stamp(); !stamp.empty() && stamp != entry->front()) return std::nullopt;
  for (std::size_t i = 2; i < entry->size(); i += 2) {
    const auto bytes = try_read_file((*entry)[i]);
    if (!bytes || format::content_hash(*bytes) != (*entry)[i + 1]) return std::nullopt;
  }
  return std::move((*entry)[1]);
}

void store(const std::string &key, const std::string &module, const Scratch &scratch, const timespec &started) {
  std::vector<std::string> parts{compiler_stamp(), module};
  for (const std::string &path : read_depfile(scratch.path() + "/deps")) {
    if (path.compare(0, scratch.path().size(), scratch.path()) == 0) continue;
    const auto bytes = try_read_file(path);
    struct stat file{};
    // If it has changed since oclcc began, we do not know which text was compiled.
    if (!bytes || stat(path.c_str(), &file) != 0 ||
        std::pair(file.st_ctim.tv_sec, file.st_ctim.tv_nsec) > std::pair(started.tv_sec, started.tv_nsec))
      return log("not caching: cannot vouch for " + path);
    parts.insert(parts.end(), {path, format::content_hash(*bytes)});
  }
  cache_store(key, {parts.begin(), parts.end()});
}

// oclcc takes files, and goes by their extensions.
void add_input(std::vector<std::string> &arguments, const Loaded &loaded, const Scratch &scratch) {
  const std::string &name = loaded.input->name;
  const bool misnamed = loaded.language == Language::opencl && extension_of(name) != ".cl";
  if (!loaded.input->text && !misnamed)
    return arguments.push_back(name[0] == '-' || name[0] == '@' ? "./" + name : name);
  const std::string directory = scratch.path() + "/" + std::to_string(arguments.size());
  mkdir(directory.c_str(), 0700);
  const std::string path = directory + "/" + name.substr(name.rfind('/') + 1) + (misnamed ? ".cl" : "");
  const bool takes_line = loaded.language == Language::c || loaded.language == Language::opencl;
  write_file(path, takes_line ? line_directive(1, name) + std::string(bare_text(loaded.bytes)) : loaded.bytes);
  arguments.insert(arguments.end(), {"-iquote", directory_of(name), path});
}

bool is_linked(const Loaded &input, bool needs_cl_kernel) {
  if (input.language != Language::compiled) return false;
  if (kind_of_file(input.bytes) == FileKind::shared_object || extension_of(input.input->name) == ".so") return true;
  try {
    const std::vector<format::Record> records = format::find_records(input.bytes);
    return needs_cl_kernel && records.size() == 1 && records.front().kind == format::RecordKind::module;
  } catch (const format::FormatError &error) {
    throw Error(input.input->name + ": " + error.what(), CL_INVALID_BINARY);
  }
}

} // namespace

bool is_plain_opencl(const Recipe &recipe) {
  if (recipe.inputs.empty()) throw Error("there is no source to build");
  return std::all_of(recipe.inputs.begin(), recipe.inputs.end(),
                     [](const Input &input) { return load_input(input).language == Language::opencl; });
}

std::shared_ptr<LoadedModule> compile_module(const DeviceInfo &device, const Recipe &recipe, bool needs_cl_kernel) {
  std::vector<Loaded> inputs;
  std::string subject;
  for (const Input &input : recipe.inputs) {
    inputs.push_back(load_input(input));
    subject += (subject.empty() ? "" : ", ") + input.name;
  }
  if (inputs.size() == 1 && is_linked(inputs[0], needs_cl_kernel))
    return LoadedModule::from_file(inputs[0].bytes, subject);

  std::vector<std::string> arguments = flags_for(recipe);
  arguments.insert(arguments.begin(), {"-shared", "--images=" + images_for(device, inputs, needs_cl_kernel)});
  // Machines with different processors may share a cache, and -march=native means each one's own.
  const bool tuned =
      std::any_of(arguments.begin(), arguments.end(), [](const std::string &flag) { return flag == "-march=native"; });
  const std::string surroundings =
      variable("CPATH") + "\n" + variable("C_INCLUDE_PATH") + "\n" + (tuned ? device.name : "");
  std::vector<std::string_view> key_parts{"module", surroundings};
  key_parts.insert(key_parts.end(), arguments.begin(), arguments.end());
  for (const Loaded &input : inputs) key_parts.insert(key_parts.end(), {input.input->name, input.bytes});
  const std::string key = cache_key(key_parts);
  if (auto cached = load_fresh(key)) {
    log("cache hit for the module of " + subject);
    return LoadedModule::from_file(std::move(*cached), subject);
  }

  log("cache miss for the module of " + subject + "; running oclcc");
  const TraceSpan span("build", "oclcc " + subject);
  const Scratch scratch;
  for (const Loaded &input : inputs) add_input(arguments, input, scratch);
  const std::string output = scratch.path() + "/module.so";
  arguments.insert(arguments.end(), {"-MD", "-MF", scratch.path() + "/deps", "-o", output});
  timespec started{};
  timespec_get(&started, TIME_UTC);
  run_oclcc(std::move(arguments), scratch, subject);
  const std::string bytes = read_file(output);
  auto module = LoadedModule::from_file(bytes, subject);
  if (cache_stores()) store(key, bytes, scratch, started);
  return module;
}

} // namespace oclkit::core
