// The host's side of a file with OpenMP's directives, as IR.
#include "frontend/c/declared_variables.hpp"
#include "frontend/invoke.hpp"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/MultiplexConsumer.h>

namespace oclcc {
namespace {

class GenerateHostIr : public clang::EmitLLVMOnlyAction {
public:
  using EmitLLVMOnlyAction::EmitLLVMOnlyAction;

  DeclaredVariables variables;

private:
  struct Watcher : clang::ASTConsumer {
    explicit Watcher(DeclaredVariables &variables) : variables(variables) {}
    clang::ASTMutationListener *GetASTMutationListener() override { return &variables; }
    void HandleTranslationUnit(clang::ASTContext &context) override { variables.finish(context); }

    DeclaredVariables &variables;
  };

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler, StringRef file) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<Watcher>(variables));
    consumers.push_back(EmitLLVMOnlyAction::CreateASTConsumer(compiler, file));
    return consumers.back() ? std::make_unique<clang::MultiplexConsumer>(std::move(consumers)) : nullptr;
  }
};

} // namespace

std::unique_ptr<Module> compile_for_host(const std::string &path, ArrayRef<std::string> flags, LLVMContext &context) {
  Invocation clang;
  clang.path = path;
  clang.add(flags);
  GenerateHostIr action(&context);
  Dependencies dependencies;
  std::unique_ptr<Module> module = clang.run(action, Options(), dependencies) ? action.takeModule() : nullptr;
  if (!module) throw Failure("");
  context.setDiscardValueNames(false);
  action.variables.restore_linkage(*module);
  return module;
}

} // namespace oclcc
