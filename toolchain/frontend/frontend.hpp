// Source files in, objects out. Only this directory includes clang's headers.
#pragma once

#include "support/options.hpp"

namespace oclcc {

/// The files that a command has read, in order, for its depfile.
using Dependencies = SetVector<std::string, std::vector<std::string>, std::set<std::string>>;

/// Each fills in the code and the symbols of `object`, whose unit names the source. Diagnostics go to stderr.
/// compile_c takes C++ too.
void compile_c(Object &object, const Options &options, Dependencies &dependencies);
void compile_opencl(Object &object, const Options &options, Dependencies &dependencies);

/// The host's code in a file with OpenMP's directives. `flags` are clang's.
std::unique_ptr<Module> compile_for_host(const std::string &path, ArrayRef<std::string> flags, LLVMContext &context);
/// Like compile_c, for what those directives give to a device, as IR of the host's side. `flags` are clang's, and
/// `host_bitcode` is the file that it has made of the source for the host.
void compile_regions(Object &object, Options options, ArrayRef<std::string> flags, const std::string &host_bitcode);

/// The inputs, which are OpenCL C, joined and with the text of each header in place of its #include. Empty if only a
/// compiler can tell which files they include.
std::string expand_headers(const Options &options);

/// Whether clang takes the header as C. One that is not found counts as C, and so gets reported.
bool is_c_header(const std::string &path, const Options &options);

/// Removes what only the front end needs from a file's IR, applies -O0, and returns bitcode.
std::string finish_ir(Module &module, Side side, const Options &options);

} // namespace oclcc
