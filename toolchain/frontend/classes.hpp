// What C++ adds to the types and names that a manifest describes.
#pragma once

#include "frontend/clang.hpp"

namespace oclcc {

/// The type of C that std::array, std::complex or std::atomic amounts to. Any other type stays as it is, and so
/// does `kept`.
clang::QualType without_standard_class(const clang::ASTContext &context, clang::QualType type,
                                       clang::QualType kept = {});

/// A constant reference is passed as the value, and any other reference as a pointer. So is one that has a mark.
bool is_passed_as_value(const clang::ParmVarDecl &parameter);

/// A parameter's declared type, as C would have it.
clang::QualType type_in_c(const clang::ParmVarDecl &parameter);

struct Field {
  const clang::FieldDecl *declaration;
  std::string name;     ///< unique, though bases may repeat a name
  std::uint64_t offset; ///< in bits
  bool hidden;          ///< as in format::Member
};
/// The members of a record, after those that it inherits.
std::vector<Field> fields_of(const clang::RecordDecl &record);

/// What typeid calls a type.
std::string mangled_name(const clang::ASTContext &context, clang::QualType type);

/// The name in the IR.
std::string linker_name(const clang::NamedDecl &declaration);

/// "physics::axpy<float>"
std::string source_name_of(const clang::NamedDecl &declaration);

/// Why the bytes of such an object are not a copy of it, as in "'Shape' has virtual functions"; else empty.
std::string copy_problem(const clang::ASTContext &context, clang::QualType type);

/// Why a function of C++ cannot be a kernel; else empty.
std::string kernel_problem(const clang::FunctionDecl &function);

/// Visits the declarations in a scope and in its namespaces and classes, with the instances of templates in the place
/// of those. It passes over C++'s system headers.
void each_declaration(const clang::DeclContext &scope, function_ref<void(clang::Decl &)> visit);

} // namespace oclcc
