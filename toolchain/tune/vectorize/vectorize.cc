#include "tune/vectorize/lanes.hpp"

namespace oclcc::vectorize {
namespace {

constexpr double least_gain = 1.1;
constexpr unsigned small_size = 120;

std::uint64_t padded_size(const AllocaInst &array) {
  return alignTo(std::max<std::uint64_t>(*array.getAllocationSize(array.getDataLayout()), 1), array.getAlign());
}

/// `*total += x` without OCL_SUM is a race, but one that a single thread has hidden so far.
void refuse_plain_sums(const Shapes &shapes, Function &body) {
  for (StoreInst *store : all_of_kind<StoreInst>(body)) {
    Value *pointer = store->getPointerOperand();
    if (!store->isAtomic() && shapes[pointer].is_uniform() && !isa<Constant>(store->getValueOperand()) &&
        any_of(all_of_kind<LoadInst>(body), [&](LoadInst *load) { return load->getPointerOperand() == pointer; }))
      throw Refusal{"different indices read and write the same place; a reduction needs a mark such as OCL_SUM"};
  }
}

void build(Gang &gang, const format::Kernel &kernel, const Request &request) {
  Function &body = *gang.function;
  Argument &lane = *body.getArg(body.arg_size() - 2), &count = *body.getArg(body.arg_size() - 1);
  flatten(body);
  refuse_obstacles(body);
  const std::vector<Reduction> reductions = reductions_of(kernel.parameters);
  const SmallVector<AllocaInst *> arrays = all_of_kind<AllocaInst>(body);
  const DenseMap<const Value *, Shape> indices{{body.getArg(0), {Shape::strided, 1}}, {&lane, {Shape::strided, 1}}};

  // A first look, in which private memory is merely somewhere else for each lane.
  DenseMap<const Value *, Shape> given = indices;
  for (AllocaInst *array : arrays) given[array] = {Shape::varying};
  for (const Reduction &reduction : reductions) given[body.getArg(reduction.position)] = {Shape::varying};
  const Shapes rough(body, given);
  std::uint64_t private_bytes = 0;
  for (AllocaInst *array : arrays) private_bytes += padded_size(*array);
  for (const Reduction &reduction : reductions) {
    const bool shared = share_updates(rough, *body.getArg(reduction.position));
    gang.layouts.push_back(shared ? Layout::shared : Layout::blocks);
    private_bytes += shared ? 0 : reduction.size();
  }
  gang.width = choose_width(rough, body, request.isa, private_bytes, request.width);
  widen_index_arithmetic(rough, body);
  // More rows at once than this push each other out of the cache, and are too many for the processor's prefetcher.
  const unsigned most_rows = request.width != 0 ? request.width : request.isa == Isa::avx512 ? 16 : 8;
  if (request.row_blocks) gang.staged_rows = run_rows_in_blocks(body, given, gang.width, most_rows, gang.unstaged);
  const Machine machine{request.isa, gang.width};

  for (auto [reduction, layout] : zip(reductions, gang.layouts))
    if (layout != Layout::shared)
      layout = give_each_lane_a_copy(*body.getArg(reduction.position), reduction, lane, gang.width);
  for (AllocaInst *array : arrays) {
    const std::uint64_t size = padded_size(*array);
    give_each_lane_a_copy(*array, size, 0, lane, gang.width);
    array->setAllocatedType(ArrayType::get(Type::getInt8Ty(body.getContext()), size * gang.width));
    array->setOperand(0, ConstantInt::get(array->getArraySize()->getType(), 1));
    array->setAlignment(std::max(array->getAlign(), Align(machine.register_bits() / 8)));
  }
  close_loops(body);
  prefetch_columns(body, indices);

  const Shapes shapes(body, indices);
  refuse_plain_sums(shapes, body);
  const Groups groups = request.wide_accesses ? Groups(shapes, body, machine) : Groups();
  gang.groups = groups.size();
  const double gain = estimate_gain(shapes, groups, body, machine);
  if (!request.always && gain < least_gain) {
    gang.is_slower = true;
    throw Refusal{"the scalar loop is likely faster, as most of the work is scattered accesses or calls"};
  }
  const bool has_vector_math =
      any_of(all_of_kind<CallInst>(body), [](CallInst *call) { return !vector_math_name(*call).empty(); });
  if (!request.always && !has_vector_math)
    gang.shortest_row = std::clamp<unsigned>(gang.width / gain, 2, gang.width / 2);
  gang.is_small = body.getInstructionCount() <= small_size && gang.staged_rows == 0;
  widen(shapes, groups, body, count, machine);
  run_function_passes(body, "dce");
  gang.remark = std::to_string(gang.width) + " indices at a time";
}

} // namespace

Gang make_gang(Function &item, const format::Kernel &kernel, const Request &request) {
  Gang gang;
  gang.isa = request.isa;
  gang.function = copy_item(item);
  try {
    build(gang, kernel, request);
  } catch (const Refusal &refusal) {
    std::exchange(gang.function, nullptr)->eraseFromParent();
    gang.remark = refusal.reason;
  }
  return gang;
}

} // namespace oclcc::vectorize
