// flang writes no dependency file. But it names each file that it cannot find, so we let it run with no modules.
#include "frontend/fortran/lookups.hpp"

#include "frontend/fortran/flang.hpp"
#include "support/lookups.hpp"

#include <llvm/Support/Regex.h>

namespace oclcc {
namespace {

using Names = SetVector<std::string, std::vector<std::string>, std::set<std::string>>;

Names files_not_found(StringRef messages) {
  Names names;
  for (const StringRef line : split(messages, '\n'))
    if (StringRef name = line.split(": Source file '").second; name.consume_back("' was not found"))
      names.insert(name.str());
  return names;
}

std::string directory_of(StringRef file) {
  return sys::path::has_parent_path(file) ? sys::path::parent_path(file).str() : ".";
}

class FortranLookups {
public:
  FortranLookups(const std::string &source, const Options &options)
      : source_(source), options_(options), flang_(source, options) {
    search_path_.push_back(options.module_directory.empty() ? "ocl-modules" : options.module_directory);
    for (size_t i = 0; i + 1 < options.preprocessor_flags.size(); i += 2)
      if (!is_contained({"-D", "-U", "-include"}, options.preprocessor_flags[i]))
        search_path_.push_back(options.preprocessor_flags[i + 1]);
  }

  /// Returns false if the preprocessor fails.
  bool note_includes() const {
    Names files, wanted;
    bool complete = true;
    try {
      for (const std::string &file : flang_.files()) files.insert(file);
    } catch (const Failure &failure) {
      complete = false;
      wanted = files_not_found(failure.what());
      // The messages lead from the mistake through each file that included it.
      for (const StringRef line : split(failure.what(), '\n'))
        if (const StringRef file = line.split(": error: ").first.rsplit(':').first.rsplit(':').first;
            sys::fs::is_regular_file(file))
          files.insert(flang_.shown(file));
    }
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
    for (const std::string &name : wanted)
      for (const std::string &directory : directories)
        look_for(sys::path::is_absolute(name) ? name : directory + "/" + name);
    return complete;
  }

  void note_modules(Dependencies &dependencies) const {
    std::string text = flang_.preprocessed();
    Names guesses, submodules;
    guess_definitions(text, guesses, submodules);
    // flang is the judge of the guesses: it looks for those that the file does not define.
    text += "\n      subroutine oclkit_probe\n";
    for (const std::string &guess : guesses)
      text += (flang_.is_fixed_form() ? "      use\n     &" : "use &\n") + sys::path::stem(guess).str() + "\n";
    text += "      end\n";

    const Scratch scratch;
    write_file(scratch.path(sys::path::filename(source_)), text);
    Names needed;
    // flang reads on in a submodule only as far as it has the ancestors, so those that exist are given to it in turn.
    for (bool goes_on = true; std::exchange(goes_on, false);)
      for (const std::string &name : modules_not_found(scratch))
        if (needed.insert(name) && !submodules.empty())
          if (const auto path = find_module(name)) {
            write_file(scratch.path(name), read_file(*path));
            goes_on = true;
          }

    for (const std::string &name : concat<const std::string>(guesses, submodules))
      if (!needed.count(name)) note(Lookup::written, search_path_.front() + "/" + name);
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

  /// The files of all that may be a module in preprocessed text, and those of the submodules.
  static void guess_definitions(StringRef text, Names &modules, Names &submodules) {
    std::string packed;
    for (const char c : text)
      if (c == '&' && StringRef(packed).ends_with("&\n"))
        packed.resize(packed.size() - 2);
      else if (c != ' ')
        packed += c == ';' ? '\n' : toLower(c);
    const Regex heading("^[0-9]*(module|submodule\\(([a-z0-9_$]+)(:[a-z0-9_$]+)?\\))([a-z][a-z0-9_$]*)$");
    SmallVector<StringRef> parts;
    for (const StringRef line : split(packed, '\n'))
      if (!line.contains("module") || !heading.match(line, &parts))
        continue;
      else if (parts[2].empty())
        modules.insert((parts[4] + ".mod").str());
      else
        submodules.insert((parts[2] + "-" + parts[4] + ".mod").str());
  }

  Names modules_not_found(const Scratch &scratch) const {
    Options bare = options_;
    bare.preprocessor_flags.clear();
    bare.module_directory = scratch.path("");
    bare.warnings = Warnings::hidden;
    // Preprocessed text has the standard's length of line.
    erase_if(bare.fortran_flags, [](StringRef flag) { return flag.starts_with("-ffixed-line-length"); });
    try {
      fortran::Flang(scratch.path(sys::path::filename(source_)), bare).analyse();
      return {};
    } catch (const Failure &failure) {
      return files_not_found(failure.what());
    }
  }

  const std::string &source_;
  const Options &options_;
  const fortran::Flang flang_;
  std::vector<std::string> search_path_;
};

} // namespace

void look_up_fortran_files(const std::string &source, const Options &options, Dependencies &dependencies) {
  Options quiet = options;
  // The compile warns of those that it ignores.
  erase_if(quiet.c_flags, [](StringRef flag) { return flag.starts_with("-fcheck") || flag == "-fbounds-check"; });
  const FortranLookups lookups(source, quiet);
  if (lookups.note_includes()) lookups.note_modules(dependencies);
}

} // namespace oclcc
