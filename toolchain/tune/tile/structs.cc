// An array of structs: a work-item that loads and stores member by member uses a small part of each line that it
// touches. Members are joined into wide accesses; and a group passes its stores through local memory, so that
// neighbouring work-items write neighbouring words.
#include "tune/tile/steps.hpp"

namespace oclcc::tile {
namespace {

unsigned count_buffer_accesses(Function &function) {
  return count_if(instructions(function), [](const Instruction &step) {
    const Value *pointer = getLoadStorePointerOperand(&step);
    return pointer && getUnderlyingObject(pointer, 0)->getType()->getPointerAddressSpace() == global_space;
  });
}

/// The stores to one buffer, if they are to members of the index's own struct, and can all wait for the last.
SmallVector<StoreInst *> stores_to_exchange(const Survey &survey, const Value *buffer) {
  constexpr std::int64_t most_members = 32;
  SmallVector<StoreInst *> stores;
  for (const auto &[instruction, access] : survey.accesses())
    if (access.object == buffer && isa<StoreInst>(instruction)) stores.push_back(cast<StoreInst>(instruction));
  if (stores.size() < 3) return {};
  const Access &model = *survey.find(stores[0]);
  const BasicBlock *block = stores[0]->getParent();
  if (!model.is_exact[0] || !is_contained({4, 8}, model.size) || *model.strides[0] % model.size != 0 ||
      *model.strides[0] > most_members * model.size || !survey.is_shared(block) || survey.loops().getLoopFor(block))
    return {};
  const DominatorTree dominators(*stores[0]->getFunction());
  for (const auto &[instruction, access] : survey.accesses()) {
    if (access.object != buffer) continue;
    if (isa<StoreInst>(instruction) &&
        (instruction->getParent() != block || access.size != model.size || access.place.family != model.place.family ||
         getLoadStoreAlignment(instruction) < access.size))
      return {};
    for (StoreInst *store : stores) {
      const Place &written = survey.find(store)->place;
      const std::int64_t distance = access.place.offset - written.offset;
      if (isa<StoreInst>(instruction)
              ? distance >= *model.strides[0] || distance % model.size != 0
              : !dominators.dominates(instruction, store) &&
                    (access.place.family != written.family || (distance < model.size && distance > -access.size)))
        return {};
    }
  }
  return stores;
}

void exchange(Item &item, const Survey &survey, ArrayRef<StoreInst *> stores, unsigned group) {
  const auto offset_of = [&](const StoreInst *store) { return survey.find(store)->place.offset; };
  StoreInst *lowest = *min_element(stores, [&](StoreInst *a, StoreInst *b) { return offset_of(a) < offset_of(b); });
  const Access &model = *survey.find(lowest);
  // An odd pitch puts the same member of neighbours in different banks.
  const unsigned members = *model.strides[0] / model.size, pitch = members | 1;
  IRBuilder<> builder(stores.back());
  Type *word = builder.getIntNTy(8 * model.size);
  Value *memory = make_local(item.module(), std::uint64_t{group} * pitch * model.size, "structs");
  const auto place = [&](Value *owner, Value *member) {
    return builder.CreateInBoundsGEP(word, memory,
                                     builder.CreateAdd(builder.CreateMul(owner, builder.getInt32(pitch)), member));
  };
  std::uint32_t written = 0;
  Value *slot = item.part(0, Part::slot);
  for (StoreInst *store : stores) {
    const unsigned member = (offset_of(store) - offset_of(lowest)) / model.size;
    written |= 1U << member;
    builder.CreateAlignedStore(store->getValueOperand(), place(slot, builder.getInt32(member)), Align(model.size));
  }
  emit_barrier(builder, true);
  item.share(model.object);
  Value *origin = item.part(0, Part::origin), *highest = builder.CreateSub(item.part(0, Part::last), origin);
  Value *back = builder.CreateSub(builder.CreateZExt(origin, builder.getInt64Ty()), item.part(0, Part::index));
  Value *start =
      builder.CreatePtrAdd(lowest->getPointerOperand(), builder.CreateMul(back, builder.getInt64(*model.strides[0])));
  for (unsigned turn = 0; turn < members; ++turn) {
    Value *element = builder.CreateAdd(slot, builder.getInt32(turn * group), "", true, true);
    Value *owner = builder.CreateUDiv(element, builder.getInt32(members));
    Value *member = builder.CreateURem(element, builder.getInt32(members));
    Value *wanted = builder.CreateICmpSLE(owner, highest);
    if (written != maskTrailingOnes<std::uint32_t>(members))
      wanted = builder.CreateAnd(
          wanted, builder.CreateTrunc(builder.CreateLShr(builder.getInt32(written), member), builder.getInt1Ty()));
    emit_if(builder, wanted, [&] {
      builder.CreateStore(builder.CreateLoad(word, place(owner, member)), builder.CreateGEP(word, start, element));
    });
  }
}

bool add_exchange(const Job &job) {
  constexpr unsigned small_group = 128;
  constexpr std::int64_t most_bytes = format::safe_memory_size / small_group;
  Item item(job.item);
  const Survey survey(item);
  SmallVector<Instruction *> guarded = survey.guarded();
  if (!tolerates_garbage(guarded)) return false;
  SmallVector<SmallVector<StoreInst *>> buffers;
  std::int64_t bytes = 0;
  for (const Argument &buffer : item.function().args()) {
    const SmallVector<StoreInst *> stores = stores_to_exchange(survey, &buffer);
    if (stores.empty() || (bytes += *survey.find(stores[0])->strides[0] + 8) > most_bytes) continue;
    buffers.push_back(stores);
  }
  if (buffers.empty()) return false;
  // The neighbours in a larger group find more of each other's lines in the cache, unless local memory takes its room.
  const unsigned group = bytes <= 64 ? 2 * small_group : small_group;
  for (const SmallVector<StoreInst *> &stores : buffers) exchange(item, survey, stores, group);
  for (const SmallVector<StoreInst *> &stores : buffers)
    for (StoreInst *store : stores) {
      erase(guarded, store);
      store->eraseFromParent();
    }
  // A work-item that is not live repeats the last index. Its loads stay whole, since a test would keep them narrow.
  erase_if(guarded, [&](Instruction *access) {
    return isa<LoadInst>(access) && any_of(buffers, [&, object = survey.find(access)->object](const auto &stores) {
             return survey.find(stores[0])->object == object;
           });
  });
  guard_accesses(guarded, item.part(0, Part::live));
  Layout layout;
  layout.threads = {group, 1};
  job.list.push_back(lay_out(item, layout, true));
  return true;
}

} // namespace

void add_wide_accesses(const Job &job) {
  using tune::Transformation;
  if (!job.choices.allows(Transformation::wide_accesses)) return;
  if (none_of(make_second_range(job.survey.accesses()), [](const Access &access) {
        return access.is_in_buffer && !access.ignores(0) && access.strides[0] != access.size &&
               access.place.offset != 0;
      }))
    return job.choices.missed(Transformation::wide_accesses, "no index touches several members of a struct");
  Item item(job.item);
  const unsigned before = count_buffer_accesses(item.function());
  Layout layout;
  layout.threads = item.indices() == 1 ? std::array{256U, 1U} : std::array{64U, 4U};
  format::Tiling tiling = lay_out(item, layout, false);
  Function *kernel = item.module().getFunction(tiling.symbol);
  ValueToValueMapTy map;
  Function *trial = CloneFunction(kernel, map);
  raise_alignments(*trial);
  tidy(*trial, wide_access_passes);
  const unsigned after = count_buffer_accesses(*trial);
  trial->eraseFromParent();
  const bool widens = 4 * after <= 3 * before && after < before;
  if (widens) {
    job.list.push_back(tiling);
    job.choices.did(Transformation::wide_accesses, Twine(after) + " accesses do the work of " + Twine(before));
  } else {
    kernel->eraseFromParent();
  }
  if (job.survey.loops().empty() && add_exchange(job)) {
    job.list.back().advice = format::Advice::likely;
    if (widens) std::swap(job.list.back(), job.list[job.list.size() - 2]);
    job.choices.did(Transformation::wide_accesses, "a work-group writes its structs together, through local memory");
  } else if (!widens) {
    job.choices.missed(Transformation::wide_accesses,
                       "few of its accesses are to neighbouring members that are known to be aligned");
  }
}

void widen_accesses(Module &module) { run_passes(module, "function(" + Twine(wide_access_passes) + ")"); }

} // namespace oclcc::tile
