#include "modules/compile.hpp"

#include "devices/trace.hpp"
#include "format/extensions.hpp"
#include "format/source_text.hpp"
#include "modules/images.hpp"
#include "process/files.hpp"
#include "process/settings.hpp"
#include "process/words.hpp"
#include "programs/cache.hpp"
#include "programs/oclcc.hpp"

#include <algorithm>

namespace oclkit::core {
namespace {

/// `c` stands for C++ too.
enum class Language { opencl, c, fortran, compiled };

struct Loaded {
  const Input *input;
  std::string bytes, extension;
  Language language;
};

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// Programs that are older than C++ kernels may keep OpenCL C in a file of any name.
bool has_only_opencl_kernels(std::string_view text) {
  const auto has = [&](const char *word) { return text.find(word) != std::string_view::npos; };
  return (has("__kernel") || has("kernel void")) && !has("OCL_KERNEL");
}

Loaded load_input(const Input &input) {
  const std::string extension = std::filesystem::path(input.name).extension();
  Loaded loaded{&input, input.text ? *input.text : read_file(input.name), extension, Language::opencl};
  if (kind_of_file(loaded.bytes) != FileKind::text || is_among(extension, {".o", ".a", ".so"}))
    loaded.language = Language::compiled;
  else if (extension == ".c" || (format::is_cxx_extension(extension) && !has_only_opencl_kernels(loaded.bytes)))
    loaded.language = Language::c;
  else if (format::fortran_form_of(extension))
    loaded.language = Language::fortran;
  return loaded;
}

// OpenCL C goes with the best image, which may need an SDK that is missing, unless machine code holds every kernel.
std::string images_for(const DeviceInfo &device, const std::vector<Loaded> &inputs, bool needs_cl_kernel) {
  if (const ImageKind *forced = forced_image()) return forced->name;
  const auto suits = [&](const ImageKind *kind) { return kind->obstacle(device).empty(); };
  const ImageKind &best = **std::find_if(image_kinds().begin(), image_kinds().end(), suits);
  const bool has_entries_only = std::all_of(inputs.begin(), inputs.end(), [](const Loaded &input) {
    return input.language == Language::c || input.language == Language::fortran;
  });
  if (best.is_machine_code() && needs_cl_kernel && (has_entries_only || !device.calls_machine_code()))
    return source_image();
  if (best.name == source_image() || (best.is_machine_code() && has_entries_only)) return best.name;
  return best.name + "," + source_image();
}

// Machines with different processors may share a cache, and -march=native means each one's own.
std::string surroundings(const DeviceInfo &device, const std::vector<std::string> &flags) {
  bool tuned = false, links = false;
  for (const std::string &flag : flags) {
    tuned |= flag[0] == '@' || flag.find("=native") != std::string::npos;
    links |= flag[0] == '@' || flag.compare(0, 2, "-l") == 0;
  }
  return variable("CPATH") + "\n" + variable("C_INCLUDE_PATH") + "\n" + variable("CPLUS_INCLUDE_PATH") + "\n" +
         (links ? variable("LIBRARY_PATH") : "") + "\n" + (tuned ? device.name : "");
}

// oclcc takes files, and goes by their extensions.
void add_input(std::vector<std::string> &arguments, const Loaded &loaded, const std::filesystem::path &scratch) {
  const std::string &name = loaded.input->name;
  const bool misnamed = loaded.language == Language::opencl && loaded.extension != ".cl";
  if (!loaded.input->text && !misnamed)
    return arguments.push_back(name[0] == '-' || name[0] == '@' ? "./" + name : name);
  const std::filesystem::path directory = scratch / std::to_string(arguments.size());
  std::error_code ignored; // write_file reports it
  std::filesystem::create_directory(directory, ignored);
  const std::string path = (directory / std::filesystem::path(name).filename()).concat(misnamed ? ".cl" : "");
  const bool takes_line = loaded.language == Language::c || loaded.language == Language::opencl;
  write_file(path, takes_line ? format::named_source(name, loaded.bytes) : loaded.bytes);
  arguments.insert(arguments.end(), {"-iquote", directory_of(*loaded.input), path});
}

bool is_linked(const Loaded &input, bool needs_cl_kernel) {
  if (input.language != Language::compiled) return false;
  if (kind_of_file(input.bytes) == FileKind::shared_object || input.extension == ".so") return true;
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
  if (auto cached = load_fresh_output(key)) {
    log("cache hit for the module of " + subject);
    return LoadedModule::from_file(std::move(*cached), subject);
  }

  log("cache miss for the module of " + subject + "; running oclcc");
  const TraceSpan span("build", "oclcc " + subject);
  const OclccResult result = run_oclcc(subject, [&](const std::string &scratch) {
    // Fortran's modules stay out of the working directory, where another process could replace them, or find them
    // stale.
    if (std::any_of(inputs.begin(), inputs.end(),
                    [](const Loaded &input) { return input.language == Language::fortran; }))
      arguments.insert(arguments.begin(), {"-J", scratch + "/modules", "-idirafter", "ocl-modules"});
    for (const Loaded &input : inputs) add_input(arguments, input, scratch);
    return arguments;
  });
  auto module = LoadedModule::from_file(result.output, subject);
  store_output(key, result);
  return module;
}

std::shared_ptr<LoadedModule> split_at_limits(const DeviceInfo &device, const Recipe &recipe, bool needs_cl_kernel) {
  try {
    auto module = compile_module(device, recipe, needs_cl_kernel);
    const std::vector<format::Kernel> &kernels = module->manifest().kernels;
    const auto is_large = [&](const format::Kernel &kernel) {
      return format::may_exceed_limits(variant_on(device, kernel, source_image()));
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
