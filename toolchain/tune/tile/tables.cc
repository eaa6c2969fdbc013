// A loop that looks things up in a small table, as a search does, has a warp touch as many lines of the cache as it has
// work-items. Local memory serves them all in a few cycles, so a group copies the table there, and runs many indices.
#include "tune/tile/steps.hpp"

#include <cmath>

namespace oclcc::tile {
namespace {

/// NVIDIA's driver keeps a little of its 48 KiB for itself.
constexpr unsigned most_table_bytes = 46 << 10;
constexpr unsigned table_group = 1024, indices_for_each = 8;

/// The parameter that an access reads, if there is only one and nothing writes there.
const Argument *table_of(const Item &item, const Instruction &instruction, const Access &access) {
  if (!access.is_constant || !access.is_in_buffer) return nullptr;
  SmallVector<const Value *, 2> objects;
  getUnderlyingObjects(getLoadStorePointerOperand(&instruction), objects, nullptr, 0);
  const auto *buffer = objects.size() == 1 ? dyn_cast<Argument>(objects[0]) : nullptr;
  return buffer && buffer->getArgNo() < item.first_bound() ? buffer : nullptr;
}

/// The position of the buffer in which loops look up the most.
std::optional<unsigned> find_table(const Job &job) {
  std::map<unsigned, double> lookups;
  for (const auto &[instruction, access] : job.survey.accesses())
    if (const Argument *table = table_of(job.item, *instruction, access);
        table && !access.strides[0] && !access.is_regular && job.survey.loops().getLoopFor(instruction->getParent()))
      lookups[table->getArgNo()] += std::pow(8, job.survey.loops().getLoopDepth(instruction->getParent()));
  return lookups.empty() ? std::nullopt : std::optional(max_element(lookups, less_second())->first);
}

void read_from_copy(Item &item, Argument &table, Value *copy) {
  const Survey survey(item);
  for (const auto &[load, access] : survey.accesses()) {
    if (table_of(item, *load, access) != &table) continue;
    IRBuilder<> builder(load);
    Value *offset = builder.CreateSub(builder.CreatePtrToInt(load->getOperand(0), builder.getInt64Ty()),
                                      builder.CreatePtrToInt(&table, builder.getInt64Ty()));
    load->replaceAllUsesWith(builder.CreateAlignedLoad(
        load->getType(), builder.CreateInBoundsPtrAdd(copy, builder.CreateTrunc(offset, builder.getInt32Ty())),
        std::min(getLoadStoreAlignment(load), Align(format::tiled_alignment))));
  }
}

/// Copies the bytes from `begin` up to `end`, of which each work-item takes a `type` at a time.
void copy_together(IRBuilderBase &builder, Value *to, Value *from, Value *begin, Value *end, Type *type) {
  const unsigned size = type->getPrimitiveSizeInBits() / 8;
  Value *first = builder.CreateAdd(begin, builder.CreateMul(thread_number(builder), builder.getInt32(size)));
  emit_rolled(builder, first, end, size * table_group, [&](Value *offset) {
    builder.CreateAlignedStore(builder.CreateAlignedLoad(type, builder.CreateInBoundsPtrAdd(from, offset), Align(size)),
                               builder.CreateInBoundsPtrAdd(to, offset), Align(size));
  });
}

} // namespace

void add_table(const Job &job) {
  using tune::Transformation;
  if (!job.choices.allows(Transformation::tables)) return;
  const std::optional<unsigned> position = find_table(job);
  if (!position)
    return job.choices.missed(Transformation::tables, "no loop looks things up in a buffer that it only reads");
  Item item(job.item);
  Value *copy = make_local(item.module(), most_table_bytes, "table");
  read_from_copy(item, *item.function().getArg(*position), copy);

  format::Tiling &tiling = job.list.emplace_back();
  tiling.group = table_group;
  tiling.tile = {table_group * indices_for_each, 1, 1};
  tiling.table_argument = static_cast<std::int32_t>(*position);
  tiling.most_table_bytes = most_table_bytes;
  // Only a launch can tell whether neighbours look far apart.
  tiling.advice = format::Advice::possible;
  tiling.least_groups = 0.5;
  Frame frame(item, tiling);
  Value *table = frame.kernel().getArg(*position), *bytes = std::prev(frame.kernel().arg_end());
  Value *whole = frame.CreateAnd(bytes, -16);
  copy_together(frame, copy, table, frame.getInt32(0), whole, FixedVectorType::get(frame.getInt32Ty(), 4));
  copy_together(frame, copy, table, whole, bytes, frame.getInt8Ty());
  emit_barrier(frame);

  SmallVector<Value *> arguments = frame.arguments();
  Value *farthest = frame.CreateAdd(frame.origin(0), frame.getInt32(tiling.tile[0] - 1));
  Value *past =
      frame.CreateAdd(frame.CreateBinaryIntrinsic(Intrinsic::smin, farthest, frame.last(0)), frame.getInt32(1));
  ValueToValueMapTy map;
  Function *body = CloneFunction(&item.function(), map);
  emit_rolled(frame, frame.CreateAdd(frame.origin(0), thread_number(frame)), past, table_group, [&](Value *index) {
    arguments[item.position(0, Part::index)] = frame.CreateZExt(index, frame.getInt64Ty(), "", true);
    frame.CreateCall(body, arguments);
  });
  dissolve(*body);
  job.choices.did(Transformation::tables, "a work-group copies " + in_quotes(table->getName()) +
                                              " to local memory, if that has at most " + Twine(most_table_bytes >> 10) +
                                              " KiB");
}

} // namespace oclcc::tile
