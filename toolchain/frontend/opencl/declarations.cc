// Which top-level declarations of two OpenCL C files are the same.
#include "frontend/opencl/steps.hpp"

#include <clang/Lex/Lexer.h>

namespace oclcc {

void hash_what_they_use(std::vector<format::Declaration> &declarations, const clang::ASTContext &context) {
  StringMap<SmallVector<size_t, 1>> owners;
  for (const auto &[position, declaration] : enumerate(declarations))
    for (const std::string &name : declaration.private_names) owners[name].push_back(position);

  const clang::SourceManager &sources = context.getSourceManager();
  const clang::FileID file = sources.getMainFileID();
  clang::Lexer lexer(file, sources.getBufferOrFake(file), sources, context.getLangOpts());
  std::vector<SmallVector<size_t>> uses(declarations.size());
  size_t current = 0;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
    const unsigned offset = sources.getFileOffset(token.getLocation());
    while (current < declarations.size() && declarations[current].end <= offset) ++current;
    if (current < declarations.size() && declarations[current].begin <= offset && token.is(clang::tok::raw_identifier))
      append_range(uses[current], owners.lookup(token.getRawIdentifier()));
  }

  const std::vector<format::Declaration> alone = declarations;
  for (const auto &[position, declaration] : enumerate(declarations)) {
    if (declaration.hash.empty()) continue;
    SetVector<size_t> reached;
    reached.insert(position);
    std::string hashes;
    for (size_t next = 0; next < reached.size(); ++next) {
      hashes += alone[reached[next]].hash;
      reached.insert(uses[reached[next]].begin(), uses[reached[next]].end());
    }
    declaration.hash = format::content_hash(hashes);
  }
}

} // namespace oclcc
