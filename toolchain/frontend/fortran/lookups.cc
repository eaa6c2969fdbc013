#include "frontend/fortran/lookups.hpp"

#include "frontend/fortran/flang.hpp"
#include "support/lookups.hpp"

namespace oclcc {
namespace {

using Names = SetVector<std::string, std::vector<std::string>, std::set<std::string>>;

std::string directory_of(StringRef file) {
  return sys::path::has_parent_path(file) ? sys::path::parent_path(file).str() : ".";
}

class FortranLookups {
public:
  FortranLookups(const std::string &source, const Options &options)
      : source_(source), options_(options), flang_(source, options), parsed_(flang_.parse()) {
    search_path_.push_back(options.module_directory.empty() ? "ocl-modules" : options.module_directory);
    for (size_t i = 0; i + 1 < options.preprocessor_flags.size(); i += 2)
      if (!is_contained({"-D", "-U", "-include"}, options.preprocessor_flags[i]))
        search_path_.push_back(options.preprocessor_flags[i + 1]);
  }

  void note_includes() const {
    const auto files = map_range(parsed_.files, [](const fortran::SourceFile &file) { return file.path; });
    Names beside;
    beside.insert(directory_of(source_));
    for (const std::string &file : files) beside.insert(directory_of(file));
    std::vector<std::string> directories(beside.begin(), beside.end());
    append_range(directories, search_path_);

    for (const std::string &file : files) {
      note(Lookup::read, file);
      if (file == flang_.shown(source_)) continue;
      // flang does not say how the file was spelt, so each directory that holds it gives a name that may hide it.
      for (const auto &[position, directory] : enumerate(directories))
        if (const auto name = name_below(directory, file))
          for (const std::string &earlier : ArrayRef(directories).take_front(std::max(position + 1, beside.size())))
            look_for(earlier + "/" + *name);
    }
    for (const std::string &name : parsed_.missing_includes)
      for (const std::string &directory : directories)
        look_for(sys::path::is_absolute(name) ? name : directory + "/" + name);
  }

  void note_modules(Dependencies &dependencies) const {
    // The macros of a file that is still to be made may change the modules.
    if (!parsed_.missing_includes.empty()) return;
    for (const fortran::DefinedModule &module : parsed_.modules)
      note(Lookup::written, search_path_.front() + "/" + module.name + ".mod");
    Names needed;
    for (const std::string &name : parsed_.used_modules) needed.insert(name + ".mod");
    // A module's file names the modules that it uses, which the compile has followed.
    for (const std::string &file : dependencies)
      if (sys::path::extension(file) == ".mod") needed.insert(sys::path::filename(file).str());
    for (const std::string &name : needed)
      if (options_.scan)
        for (const std::string &directory : search_path_) note(Lookup::module, directory + "/" + name);
      else if (const auto path = find_module(name))
        dependencies.insert(*path);
  }

private:
  std::optional<std::string> name_below(const std::string &directory, StringRef file) const {
    const std::string shown = flang_.shown(directory + "/x");
    if (shown == "x" && sys::path::is_absolute(file)) return std::nullopt;
    return file.consume_front(StringRef(shown).drop_back()) ? std::optional(file.str()) : std::nullopt;
  }

  std::optional<std::string> find_module(const std::string &name) const {
    for (const std::string &directory : search_path_)
      if (const std::string path = (directory + "/" + name); look_for(path)) return path;
    return std::nullopt;
  }

  const std::string &source_;
  const Options &options_;
  const fortran::Flang flang_;
  const fortran::Source parsed_;
  std::vector<std::string> search_path_;
};

} // namespace

void look_up_fortran_files(const std::string &source, const Options &options, Dependencies &dependencies) {
  Options quiet = options;
  // The compile warns of those that it ignores.
  erase_if(quiet.c_flags, [](StringRef flag) { return flag.starts_with("-fcheck") || flag == "-fbounds-check"; });
  const FortranLookups lookups(source, quiet);
  lookups.note_includes();
  lookups.note_modules(dependencies);
}

} // namespace oclcc
