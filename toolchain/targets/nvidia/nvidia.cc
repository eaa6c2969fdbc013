// The nvidia image: PTX from LLVM, and machine code from ptxas.
#include "targets/nvidia/nvidia.hpp"

#include "support/effort.hpp"
#include "support/system.hpp"
#include "tune/compact.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/IPO/Internalize.h>

namespace oclcc::nvidia {
namespace {

constexpr const char *image = "nvidia";

/// Pascal is the first with atomic addition of doubles. Drivers translate this PTX for every later GPU.
constexpr unsigned min_capability = format::min_nvidia_capability;

/// ptxas can make an endless loop of one that counts down until its unsigned counter has wrapped past zero.
void avoid_wrapping_exits(Module &module) {
  for (ICmpInst *test : all_of_kind<ICmpInst>(module)) {
    auto *limit = dyn_cast<ConstantInt>(test->getOperand(1));
    if (!test->isUnsigned() || !limit || !limit->isNegative() || limit->getBitWidth() > 64 ||
        limit->getSExtValue() < -1024 || none_of(test->users(), IsaPred<BranchInst>))
      continue;
    IRBuilder<> builder(test);
    Value *counter = test->getOperand(0),
          *among_negatives = builder.CreateICmp(test->getSignedPredicate(), counter, limit);
    const bool is_less = ICmpInst::isLT(test->getPredicate()) || ICmpInst::isLE(test->getPredicate());
    replace(test, is_less ? builder.CreateOr(builder.CreateIsNotNeg(counter), among_negatives)
                          : builder.CreateAnd(builder.CreateIsNeg(counter), among_negatives));
  }
}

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

void add_cubins(Link &link, format::Program &program, const std::string &ptxas, ArrayRef<unsigned> capabilities) {
  if (capabilities.empty()) return;
  const unsigned driver = driver_for(ptxas);
  if (driver == 0)
    return warn({}, "it is not known which drivers load the code of " + ptxas + ", so GPUs will use the PTX");
  const std::string known = run_tool({ptxas, "--help"});
  const Scratch scratch;
  write_file(scratch.path("module.ptx"), link.blobs[program.blob]);
  for (const unsigned capability : capabilities) {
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

/// Compiles the kernels that `publish` has named.
std::string make_ptx(const Link &link, Module &module, const CudaSdk &sdk) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  const auto target = make_target("nvptx64-nvidia-nvcl", "sm_" + std::to_string(min_capability), "+ptx70", 2);
  StripDebugInfo(module);
  module.setTargetTriple(triple_argument(target->getTargetTriple().str()));
  module.setDataLayout(target->createDataLayout());

  const auto drop_the_rest = [&] {
    internalizeModule(module, [](const GlobalValue &value) {
      return isa<Function>(value) && cast<Function>(value).getCallingConv() == CallingConv::PTX_Kernel;
    });
    remove_dead_code(module);
  };
  drop_the_rest();
  translate_builtins(module);
  guard_atomics(module);
  link_libdevice(module, sdk.libdevice);
  drop_the_rest();
  verify(module, "the translation for NVIDIA");
  const PassOptions passes{target.get(), false, [](StringRef) { return false; }};
  {
    const InliningBound bound(module);
    bound_loop_passes(module);
    tune::keep_loops_rolled(module);
    if (link.level != 0) tune::count_pointer_loops(module);
    run_passes(module, link.level == 0 ? "default<O1>" : "default<O3>", passes);
  }
  if (link.level != 0) tune::unroll_loops_with_early_exits(module, passes);
  tune::hoist_loads(module);
  inline_odd_signatures(module);
  tune::try_aligned_accesses(module);
  avoid_wrapping_exits(module);

  return generate_code(module, *target, CodeGenFileType::AssemblyFile);
}

/// Returns the name of the kernel that sets up the state, if there is one.
std::string publish_entries(Link &link, const device::Code &code, Module &module) {
  for (const auto &[position, kernel] : enumerate(link.manifest.kernels)) {
    format::Variant &variant = link.variant(position, image);
    if (!variant.lost.empty()) continue;
    const SmallVector<Function *> roots = code.roots_in(module, position);
    device::describe_entry(variant, kernel, roots);
    variant.slot = link.manifest.programs.size();
    if (Function *copy = tune::specialized_copy(*roots[0])) {
      variant.fast_span = tune::coarsen(*copy, kernel.parameters.size() - kernel.index_count(), kernel.index_count());
      variant.fast_symbol = publish(*copy);
    }
    variant.symbol = publish(*roots[0]);
    if (roots.size() > 1) variant.finish_symbol = publish(*roots[1]);
  }
  Function *init = module.getFunction(init_kernel);
  return init ? publish(*init) : "";
}

unsigned parse_capability(StringRef name) {
  StringRef digits = name;
  unsigned capability = 0;
  if (!digits.consume_front("sm_") || digits.getAsInteger(10, capability))
    fail("--cuda-arch takes names such as sm_90, not " + in_quotes(name));
  return capability;
}

constexpr const char *help = R"(  --cuda-path=DIR            the CUDA SDK, or 'none'
  --cuda-arch=sm_90[,...]    add machine code for these NVIDIA GPUs
)";

class NvidiaTarget : public Target {
public:
  NvidiaTarget() : Target({image, Side::neutral, "ptx"}, help) {}

  bool parse_option(OptionReader &reader) override {
    if (!reader.takes("--cuda-arch")) return reader.takes("--cuda-path", cuda_path_);
    for (const StringRef name : split(reader.value(), ',')) capabilities_.push_back(parse_capability(name));
    return true;
  }

  std::string refuse_kernel(const Link &link, const format::Kernel &kernel) override {
    if (!sdk_) sdk_ = find_cuda(cuda_path_);
    const auto text = find_if(link.options.images, [](const ImageInfo &other) { return other.format == "opencl-c"; });
    if (kernel.language == format::Language::opencl)
      return "the kernel is OpenCL C, which the driver compiles from the " + text->name + " image";
    return sdk_->libdevice.empty() ? "no CUDA SDK was found when the module was linked; see --cuda-path=" : "";
  }

  /// The image is one program, which a kernel that exceeds a limit would keep from building.
  std::string refuse_code(ArrayRef<Function *> roots) const override {
    format::Variant sizes;
    device::describe_sizes(sizes, roots);
    for (const auto &[size, limit, what] :
         {std::tuple(sizes.private_size, format::max_nvidia_private, "private memory"),
          std::tuple(sizes.parameter_size, format::max_nvidia_parameters, "parameters")})
      if (size > limit)
        return ("it takes " + Twine(size) + " bytes of " + what + ", and NVIDIA's limit is " + Twine(limit)).str();
    return "";
  }

  void build(Build &build) override {
    Link &link = build.link;
    const auto module = CloneModule(*build.device->module);
    const std::string init_symbol = publish_entries(link, *build.device, *module);
    add_program(link, *module).init_symbol = init_symbol;
    for (const auto &[position, tilings] : enumerate(build.device->tilings)) {
      format::Variant &variant = link.variant(position, image);
      if (!tilings.module || !variant.lost.empty()) continue;
      const auto tiled = CloneModule(*tilings.module);
      device::describe_tilings(link, variant, tilings, [&](const format::Tiling &tiling) {
        // With room for two groups, one computes while the other waits at a barrier.
        Function &kernel = *tiled->getFunction(tiling.symbol);
        annotate_kernel(kernel, "maxntid", tiling.group);
        if (tiling.tile[0] * tiling.tile[1] >= 64 * tiling.group) annotate_kernel(kernel, "minctasm", 2);
        return publish(kernel);
      });
      add_program(link, *tiled);
    }
  }

  std::string describe(const format::Variant &variant, const format::Module &module,
                       const format::Record &record) const override {
    const format::Program &program = module.programs[variant.slot];
    std::string text = std::to_string(record.blobs[program.blob].size()) + " bytes of PTX";
    for (const format::Cubin &cubin : program.cubins) text += ", cubin for sm_" + std::to_string(cubin.capability);
    return text;
  }

private:
  format::Program &add_program(Link &link, Module &module) const {
    format::Program &program = link.manifest.programs.emplace_back();
    program.image = image;
    program.min_capability = min_capability;
    program.blob = link.add_blob(make_ptx(link, module, *sdk_));
    add_cubins(link, program, sdk_->ptxas, capabilities_);
    return program;
  }

  std::string cuda_path_;
  std::vector<unsigned> capabilities_;
  std::optional<CudaSdk> sdk_;
};

} // namespace

std::shared_ptr<Target> create() { return std::make_shared<NvidiaTarget>(); }

} // namespace oclcc::nvidia
