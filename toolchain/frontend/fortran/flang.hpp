// Runs flang on one file.
#pragma once

#include "support/object.hpp"
#include "support/options.hpp"
#include "support/system.hpp"

namespace oclcc::fortran {

/// Fails, with the cause, on a file that flang would stumble over or read as one long comment.
void check_text(const std::string &file);

class Flang {
public:
  Flang(const std::string &source, const Options &options);

  bool is_fixed_form() const { return fixed_form_; }
  /// Whether signed integers wrap when they overflow.
  bool wraps() const { return wraps_; }
  std::string source() const { return shown(source_); }

  /// From now on, flang reads these texts in place of the files, which must be the source and all that it includes.
  void substitute(const std::map<std::string, std::string> &texts);
  /// The line after which such a text counts as the file itself.
  std::string first_line_of(StringRef file) const;
  bool is_valid() const;

  /// Checks the file, shows its diagnostics, writes its .mod files and returns the dump of its symbols.
  std::string analyse() const;
  /// The source and all that it includes.
  std::vector<std::string> files() const;
  /// The preprocessed form of `text`, as if that were the source.
  std::string preprocess(StringRef text) const;
  std::string preprocessed() const { return run_or_fail({"-E"}, source_); }
  /// Unoptimised IR with line tables, whose file names are the user's. Null on failure, with the reason in `messages`.
  std::unique_ptr<Module> lower(Side side, LLVMContext &context, std::string &messages) const;

  /// Empty if no directory has it.
  std::string find_module_file(StringRef name) const;

  /// One spelling for each file: relative where it is below the working directory.
  std::string shown(StringRef path) const;

private:
  struct Result {
    bool succeeded = false;
    std::string output, messages;
  };
  Result run(std::vector<std::string> action, const std::string &file) const;
  std::string run_or_fail(std::vector<std::string> action, const std::string &file) const;
  std::string absolute(StringRef path) const;
  void rename_files(Module &module, bool debug) const;

  const Options &options_;
  Scratch scratch_;
  std::string directory_, program_, source_, module_directory_;
  std::string mirror_; ///< holds the substituted texts, each under its file's absolute path
  std::vector<std::string> flags_, search_path_;
  std::set<std::string> mirrored_directories_;
  bool fixed_form_ = false, wraps_ = false;
};

} // namespace oclcc::fortran
