// An OpenMP or OpenACC directive, in C or Fortran, as far as it matters to a kernel.
//
// A kernel's indices are the threads. A parallel construct inside one gets a team of one, so it runs as if it were not
// there, and most directives can be dropped.
#pragma once

#include "format/signature.hpp"
#include "support/options.hpp"

namespace oclcc::directives {

/// What -fopenmp and -fopenacc define, as in gcc 12.
constexpr const char *openmp_macro = "-D_OPENMP=201511", *openacc_macro = "-D_OPENACC=201711";

struct Pragma {
  enum class Kind {
    harmless, ///< declares something, or gives a hint
    region,   ///< harmless, but for its private variables
    end,
    atomic,
    critical,
    team, ///< has a meaning only for a team of threads: barrier, single and the like
    threadprivate,
    requirement,
    unknown,
  };
  /// What it applies to.
  enum class Extent { nothing, to_end, loop, statement };
  enum class Form { update, read, write, capture };
  struct Private {
    std::string name; ///< a common block's has its slashes
    bool first = false;
    bool reduced = false; ///< it is from a `reduction` clause, which a team of one honours without a copy
  };

  Kind kind = Kind::unknown;
  Extent extent = Extent::nothing;
  std::string name; ///< "omp parallel for"; an end has the name of what it ends
  format::Location location;
  std::vector<Private> privates;
  Form form = Form::update;
  AtomicOrdering order = AtomicOrdering::NotAtomic; ///< if no clause gives one
};

/// `family` is "omp" or "acc", and `text` is the rest. Blanks do not matter, as in fixed form. Without `openmp`, a
/// `reduction` clause is left out, so that a sum keeps its order as it does under the host's compiler.
Pragma read_pragma(StringRef family, StringRef text, bool fortran, bool openmp);

/// Whether the options have -fopenmp or -fopenmp-simd.
bool is_openmp_on(const Options &options);

} // namespace oclcc::directives
