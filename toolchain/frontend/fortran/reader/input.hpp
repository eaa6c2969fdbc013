// A file on its way through flang's prescanner, parser and semantics.
#pragma once

#include "frontend/fortran/source.hpp"

#include <flang/Parser/parsing.h>
#include <flang/Semantics/semantics.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>

namespace oclcc::fortran {

namespace parser = Fortran::parser;
namespace semantics = Fortran::semantics;
using Fortran::common::LanguageFeature;
using llvm::StringRef;

struct Request {
  std::string path;
  parser::Options options;
  Fortran::common::IntrinsicTypeDefaultKinds kinds;
  bool analyses = false, hides_warnings = false, fails_on_warnings = false;
};

/// A file after flang's prescanner, which preprocesses it and makes one line in lower case of each statement.
struct Prescanned {
  Prescanned(const std::string &path, const parser::Options &options) {
    if (parsing.Prescan(path, options))
      text = {parsing.cooked().AsCharBlock().begin(), parsing.cooked().AsCharBlock().size()};
  }

  void parse() {
    parsing.Parse(llvm::nulls());
    if (!parsing.messages().AnyFatalError() && !parsing.consumedWholeFile())
      parsing.messages().Say(parser::CharBlock(parsing.finalRestingPlace()),
                             parser::MessageFixedText("syntax error", 12, parser::Severity::Error));
  }

  std::optional<parser::SourcePosition> position_of(const char *character) const {
    const auto range = cooked.GetProvenanceRange(parser::CharBlock(character, 1));
    return range ? sources.GetSourcePosition(range->start()) : std::nullopt;
  }

  oclkit::format::Location location_of(const parser::Name &name) const {
    const auto position = position_of(name.source.begin());
    if (!position) return {};
    return {*position->path, static_cast<std::uint32_t>(position->line)};
  }

  /// Calls `visit(file, line, statement)` for each statement or directive that comes from one of the files.
  template <class Visit> void for_each_line(std::vector<SourceFile> &files, Visit visit) const {
    for (const StringRef line : llvm::split(text, '\n'))
      if (const auto position = line.trim().empty() ? std::nullopt : position_of(line.ltrim().data()))
        for (SourceFile &file : files)
          if (file.path == position->sourceFile->path()) visit(file, position->trueLineNumber, line.trim());
  }

  /// All that flang has read so far, in order. It numbers their characters, and those of macros, from 1.
  std::vector<std::string> paths() const {
    std::vector<std::string> found;
    for (std::size_t number = 1; number <= sources.size(); ++number) {
      const parser::SourceFile *file = sources.GetSourceFile(number);
      if (!file || &sources[number] != file->content().data()) continue;
      if (!llvm::is_contained(found, file->path())) found.push_back(file->path());
      number += file->bytes() - 1;
    }
    return found;
  }

  parser::AllSources sources;
  parser::AllCookedSources cooked{sources};
  parser::Parsing parsing{cooked};
  StringRef text;
};

struct Analysis {
  Analysis(const Request &request, Prescanned &input)
#if LLVM_VERSION_MAJOR >= 22
      : context(request.kinds, request.options.features, language, input.cooked) {
#else
      : context(request.kinds, request.options.features, input.cooked) {
#endif
    context.set_searchDirectories(request.options.searchDirectories).set_intrinsicModuleDirectories({FLANG_MODULES});
    semantics::Semantics(context, *input.parsing.parseTree()).Perform();
  }

#if LLVM_VERSION_MAJOR >= 22
  const Fortran::common::LangOptions language{};
#endif
  semantics::SemanticsContext context;
};

} // namespace oclcc::fortran
