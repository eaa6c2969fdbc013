// The steps that work on clang's tree of a C or C++ file, before code is generated from it.
#pragma once

#include "frontend/clang.hpp"

namespace oclcc {

/// Reports, as clang's own diagnostics, marks in the wrong place and reductions that are used as something else.
void check_marks(clang::ASTContext &context);

/// The first access such as u[x][y], where x and y are the function's first two parameters, if most are like it.
clang::SourceLocation find_strided_access(const clang::FunctionDecl &function);

/// The name of a function's thunk; empty if its arguments and result are all plain IR values.
std::string thunk_name(const clang::FunctionDecl &function);

/// void thunk(R *result, A *a, B *b) { *result = function(*a, *b); }
clang::FunctionDecl *make_thunk(clang::FunctionDecl &function);

/// R import(A a, B b) { R result; thunk(&result, &a, &b); return result; }, for a function that another file defines.
clang::FunctionDecl *make_import(clang::FunctionDecl &function);

/// Where to declare a generated function, so that its name in the IR is its own.
clang::DeclContext *scope_of_c(clang::ASTContext &context);

/// Works on the IR of a C++ file. `declaration_of` takes a name in that IR.
void prepare_cxx_ir(Module &module, function_ref<const clang::Decl *(StringRef)> declaration_of);

} // namespace oclcc
