// Runs flang, and our program that uses its parser, on one file.
#pragma once

#include "frontend/fortran/source.hpp"
#include "frontend/fortran/tree.hpp"
#include "support/object.hpp"
#include "support/options.hpp"
#include "support/system.hpp"

namespace oclcc::fortran {

/// A file's lines, without a byte order mark. Fails, with the cause, on a file that flang would stumble over or read as
/// one long comment.
std::vector<std::string> read_lines(const std::string &file);

class Flang {
public:
  Flang(const std::string &source, const Options &options);

  bool is_fixed_form() const { return fixed_form_; }
  /// Whether signed integers wrap when they overflow.
  bool wraps() const { return wraps_; }

  /// From now on, flang reads these texts in place of the files, which must be the source and all that it includes.
  void substitute(const std::map<std::string, std::string> &texts);
  /// The line after which such a text counts as the file itself.
  std::string first_line_of(StringRef file) const;
  bool is_valid() const;

  /// Parses the file. That needs none of the modules that it uses, and does not fail on a mistake in it.
  Source parse() const { return read({}, source_).first; }
  /// Parses `text` as if that were the source.
  Source parse(StringRef text) const;
  /// The file's statements and directives, as a Tree with no nodes.
  Tree read_statements() const;
  /// Parses and analyses `text` as if that were the source. If it has no errors, `write_modules` has its modules.
  Tree analyse(StringRef text);
  /// Checks the file, and shows its diagnostics.
  Source analyse();
  /// Puts the .mod files that the analysis has made in their directory.
  void write_modules() const;
  /// Unoptimised IR with line tables, whose file names are the user's. Null on failure, with the reason in `messages`.
  std::unique_ptr<Module> lower(Side side, LLVMContext &context, std::string &messages) const;

  std::string absolute(StringRef path) const;
  /// One spelling for each file: relative where it is below the working directory.
  std::string shown(StringRef path) const;

private:
  struct Result {
    bool succeeded = false;
    std::string output, messages;
  };
  Result run(std::vector<std::string> command, const std::string &file) const;
  Result run_flang(std::vector<std::string> action, const std::string &file) const;
  /// Runs fortran-reader, and also returns its diagnostics.
  std::pair<Source, std::string> read(std::vector<std::string> command, const std::string &file) const;
  Tree read_tree(std::vector<std::string> command, const std::string &file) const;
  void collect_modules();
  std::string neutral_mlir(std::vector<std::string> options) const;
  void rename_files(Module &module, bool debug) const;

  const Options &options_;
  Scratch scratch_;
  std::string directory_, program_, reader_, source_, module_directory_;
  std::string mirror_; ///< holds the substituted texts, each under its file's absolute path
  std::vector<std::string> flags_, search_path_;
  std::set<std::string> mirrored_directories_;
  std::map<std::string, std::string> modules_; ///< the text of each .mod file, by its name
  bool fixed_form_ = false, wraps_ = false;
};

} // namespace oclcc::fortran
