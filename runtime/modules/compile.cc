#include "modules/compile.hpp"

#include "devices/trace.hpp"
#include "format/extensions.hpp"
#include "modules/images.hpp"
#include "modules/module_cache.hpp"
#include "process/files.hpp"
#include "process/settings.hpp"
#include "process/words.hpp"
#include "programs/cache.hpp"
#include "programs/oclcc.hpp"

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
  else if (format::fortran_form_of(extension))
    loaded.language = Language::fortran;
  return loaded;
}

// NVIDIA's needs a CUDA SDK, so the portable image always goes with it.
std::string images_for(const DeviceInfo &device, const std::vector<Loaded> &inputs, bool needs_cl_kernel) {
  if (const auto forced = forced_image()) return forced->name;
  if (device.compute_capability != 0) return "nvidia,portable";
  if (!device.runs_machine_code()) return "portable";
  const auto has_entries_only = [](const Loaded &input) {
    return input.language == Language::c || input.language == Language::fortran;
  };
  if (std::all_of(inputs.begin(), inputs.end(), has_entries_only)) return needs_cl_kernel ? "portable" : "native";
  return needs_cl_kernel && !device.calls_machine_code() ? "portable" : "native,portable";
}

// Machines with different processors may share a cache, and -march=native means each one's own.
std::string surroundings(const DeviceInfo &device, const std::vector<std::string> &flags) {
  bool tuned = false, links = false;
  for (const std::string &flag : flags) {
    tuned |= flag[0] == '@' || flag.find("=native") != std::string::npos;
    links |= flag[0] == '@' || flag.compare(0, 2, "-l") == 0;
  }
  return variable("CPATH") + "\n" + variable("C_INCLUDE_PATH") + "\n" + (links ? variable("LIBRARY_PATH") : "") + "\n" +
         (tuned ? device.name : "");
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

struct Built {
  std::string module;
  Lookups lookups;
};

// The directory goes as soon as oclcc has ended, since only oclcc would remove it on an interrupt.
Built build_module(std::vector<std::string> arguments, const std::vector<Loaded> &inputs, const std::string &subject) {
  const Scratch scratch;
  // Fortran's modules stay out of the working directory, where another process could replace them, or find them stale.
  const std::string modules = scratch.path() + "/modules";
  if (std::any_of(inputs.begin(), inputs.end(),
                  [](const Loaded &input) { return input.language == Language::fortran; }))
    arguments.insert(arguments.begin(), {"-J", modules, "-idirafter", "ocl-modules"});
  for (const Loaded &input : inputs) add_input(arguments, input, scratch);
  const std::string output = scratch.path() + "/module.so", lookups = scratch.path() + "/lookups";
  arguments.insert(arguments.end(), {"--lookups=" + lookups, "-o", output});
  timespec started{};
  timespec_get(&started, TIME_UTC);
  run_oclcc(std::move(arguments), scratch, subject);
  return {read_file(output), {read_file(lookups), scratch.path(), started}};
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

  // oclcc gives a driver's -cl- options to OpenCL C alone, so C and Fortran keep their own rules.
  std::vector<std::string> arguments = split_options(recipe.options);
  arguments.insert(arguments.end(), recipe.c_flags.begin(), recipe.c_flags.end());
  arguments.insert(arguments.begin(), {"-shared", "--images=" + images_for(device, inputs, needs_cl_kernel)});
  const std::string outside = surroundings(device, arguments);
  std::vector<std::string_view> key_parts{"module", outside};
  key_parts.insert(key_parts.end(), arguments.begin(), arguments.end());
  for (const Loaded &input : inputs) key_parts.insert(key_parts.end(), {input.input->name, input.bytes});
  const std::string key = cache_key(key_parts);
  if (auto cached = load_fresh_module(key)) {
    log("cache hit for the module of " + subject);
    return LoadedModule::from_file(std::move(*cached), subject);
  }

  log("cache miss for the module of " + subject + "; running oclcc");
  const TraceSpan span("build", "oclcc " + subject);
  const Built built = build_module(std::move(arguments), inputs, subject);
  auto module = LoadedModule::from_file(built.module, subject);
  if (cache_stores()) store_module(key, built.module, built.lookups);
  return module;
}

std::shared_ptr<LoadedModule> split_at_limits(const DeviceInfo &device, const Recipe &recipe, bool needs_cl_kernel) {
  try {
    auto module = compile_module(device, recipe, needs_cl_kernel);
    const std::vector<format::Kernel> &kernels = module->manifest().kernels;
    const auto is_large = [&](const format::Kernel &kernel) {
      return format::may_exceed_limits(variant_on(device, kernel, format::Image("portable")));
    };
    if (kernels.size() > 1 && std::any_of(kernels.begin(), kernels.end(), is_large)) {
      log("the driver refused " + module->origin() + " as a whole, so its large kernels get programs of their own");
      return module;
    }
  } catch (const Error &error) {
    log(std::string("oclcc cannot build it either: ") + error.what());
  }
  throw;
}

} // namespace oclkit::core
