// The nvidia image: PTX from LLVM, and machine code from ptxas.
#include "targets/nvidia/nvidia.hpp"

#include "support/effort.hpp"
#include "support/system.hpp"
#include "support/target.hpp"
#include "targets/device/device.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/IPO/Internalize.h>

namespace oclcc {
namespace {

using format::Image;

/// Pascal is the first with atomic addition of doubles. Drivers translate this PTX for every later GPU.
constexpr unsigned min_capability = format::min_nvidia_capability;

void link_libdevice(Module &module, const std::string &path) {
  if (none_of(module, [](const Function &function) { return function.getName().starts_with("__nv_"); })) return;
  const std::string bitcode = read_file(path);
  auto library =
      value_or_fail(getLazyBitcodeModule({bitcode, path}, module.getContext()), "cannot read " + in_quotes(path));
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  if (Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded)) fail("cannot link " + in_quotes(path));
}

/// The oldest driver that loads what a release of ptxas writes; 0 if that is not known.
unsigned driver_for(const std::string &ptxas) {
  const std::string version = run_tool({ptxas, "--version"});
  unsigned major = 0;
  if (StringRef(version).split("release ").second.consumeInteger(10, major))
    fail("cannot tell the version of " + ptxas);
  static const std::map<unsigned, unsigned> drivers{{11, 450}, {12, 525}, {13, 580}};
  return drivers.count(major) ? drivers.at(major) : 0;
}

void add_cubins(Link &link, format::Program &program, const std::string &ptxas) {
  if (link.options.cuda_capabilities.empty()) return;
  const unsigned driver = driver_for(ptxas);
  if (driver == 0)
    return warn({}, "it is not known which drivers load the code of " + ptxas + ", so GPUs will use the PTX");
  const std::string known = run_tool({ptxas, "--help"});
  const Scratch scratch;
  write_file(scratch.path("module.ptx"), link.blobs[program.blob]);
  for (const unsigned capability : link.options.cuda_capabilities) {
    // A GPU newer than the SDK is no error, since its driver translates the PTX.
    if (!StringRef(known).contains("'sm_" + std::to_string(capability) + "'")) {
      warn({}, ptxas + " does not know sm_" + Twine(capability) + ", so that GPU will use the PTX");
      continue;
    }
    run_tool(
        {ptxas, "-arch=sm_" + std::to_string(capability), scratch.path("module.ptx"), "-o", scratch.path("cubin")});
    program.cubins.push_back({capability, driver, link.add_blob(read_file(scratch.path("cubin")))});
  }
}

/// LLVM cannot pass an integer such as i72 to a PTX function, though its optimiser makes such parameters.
void inline_odd_signatures(Module &module) {
  const auto is_odd = [](const Type *type) {
    return type->isIntegerTy() && !is_contained({1, 8, 16, 32, 64, 128}, type->getIntegerBitWidth());
  };
  for (Function &function : module)
    if (!function.isDeclaration() && any_of(function.getFunctionType()->subtypes(), is_odd)) {
      function.removeFnAttr(Attribute::NoInline);
      function.addFnAttr(Attribute::AlwaysInline);
    }
  run_passes(module, "always-inline,globaldce");
}

/// PTX allows fewer characters in a name than C and LLVM do.
std::string publish(Function &kernel) {
  std::string name = kernel.getName().ltrim('_').str();
  for (char &c : name)
    if (!isAlnum(c)) c = '_';
  kernel.setName(name);
  while (kernel.getName().contains('.')) kernel.setName(name += '_');
  kernel.setCallingConv(CallingConv::PTX_Kernel);
  return name;
}

} // namespace

void build_nvidia(Link &link, const device::Code &code, Module &module, const CudaSdk &sdk) {
  const auto target = make_target("nvptx64-nvidia-nvcl", "sm_" + std::to_string(min_capability), "+ptx70", 2);
  StripDebugInfo(module);
  module.setTargetTriple(triple_argument(target->getTargetTriple().str()));
  module.setDataLayout(target->createDataLayout());

  format::Program program;
  program.image = Image("nvidia");
  program.min_capability = min_capability;
  for (const auto &[position, kernel] : enumerate(link.manifest.kernels)) {
    format::Variant &variant = link.variant(position, Image("nvidia"));
    if (!variant.lost.empty()) continue;
    const SmallVector<Function *> roots = code.roots_in(module, position);
    device::describe_entry(variant, kernel, roots);
    variant.slot = link.manifest.programs.size();
    if (Function *twin = module.getFunction(device::twin_name(code.roots[position][0]))) {
      variant.fast_span = nvidia::coarsen(*twin, kernel.parameters.size() - kernel.index_count(), kernel.index_count());
      variant.fast_symbol = publish(*twin);
    }
    variant.symbol = publish(*roots[0]);
    if (roots.size() > 1) variant.finish_symbol = publish(*roots[1]);
  }
  if (Function *init = module.getFunction(init_kernel)) program.init_symbol = publish(*init);

  const auto drop_the_rest = [&] {
    internalizeModule(module, [](const GlobalValue &value) {
      return isa<Function>(value) && cast<Function>(value).getCallingConv() == CallingConv::PTX_Kernel;
    });
    remove_dead_code(module);
  };
  drop_the_rest();
  nvidia::translate_builtins(module);
  nvidia::guard_atomics(module);
  link_libdevice(module, sdk.libdevice);
  drop_the_rest();
  verify(module, "the translation for NVIDIA");
  const PassOptions passes{target.get(), false, [](StringRef) { return false; }};
  {
    const InliningBound bound(module);
    bound_loop_passes(module);
    run_passes(module, link.level == 0 ? "default<O1>" : "default<O3>", passes);
  }
  if (link.level != 0) nvidia::unroll_loops_with_early_exits(module, passes);
  nvidia::hoist_loads(module);
  inline_odd_signatures(module);
  nvidia::try_aligned_accesses(module);

  program.blob = link.add_blob(generate_code(module, *target, CodeGenFileType::AssemblyFile));
  add_cubins(link, program, sdk.ptxas);
  link.manifest.programs.push_back(program);
  device::describe_state(link, Image("nvidia"), code);
}

} // namespace oclcc
