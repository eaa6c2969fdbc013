// Loads that a group makes together, with neighbouring work-items at neighbouring addresses, and that each index then
// reads from local memory.
#include "tune/tile/steps.hpp"

namespace oclcc::tile {
namespace {

Value *element_at(IRBuilderBase &builder, Value *memory, Type *type, Value *row, unsigned pitch, Value *column) {
  Value *start = builder.CreateMul(row, builder.getInt32(pitch), "", true, true);
  Value *place = builder.CreateAdd(start, column, "", true, true);
  return builder.CreateInBoundsGEP(type, memory, place);
}

Value *clamp(IRBuilderBase &builder, Value *value, Value *highest) {
  return builder.CreateBinaryIntrinsic(
      Intrinsic::smin, builder.CreateBinaryIntrinsic(Intrinsic::smax, value, builder.getInt32(0)), highest);
}

/// One load of a loop, for all the indices of a tile and for some rounds.
class StagedLoad {
public:
  StagedLoad(const Item &item, const Survey &survey, const OpenLoop &loop, const Layout &layout, LoadInst &load,
             unsigned rounds)
      : item_(item), addresses_(item, survey), loop_(loop), layout_(layout), load_(load), access_(*survey.find(&load)),
        sharing_(sharing_of(access_, layout)), axis_(sharing_ == Sharing::along_second ? 1 : 0), rounds_(rounds),
        width_(sharing_ == Sharing::all ? 1 : layout.extent(axis_)),
        elements_(sharing_ == Sharing::window ? width_ + rounds - 1 : width_ * rounds),
        // The padding puts the rounds of one index in different banks.
        pitch_(sharing_ == Sharing::all || sharing_ == Sharing::window ? 1 : width_ + 16 / access_.size),
        memory_(make_local(item.module(), bytes(), "tile")) {}

  std::uint64_t bytes() const { return access_.size * (pitch_ == 1 ? elements_ : pitch_ * rounds_); }

  /// Loads this work-item's part of the rounds from `first` on into registers, where it waits for `put`.
  void fetch(IRBuilderBase &builder, Value *first) {
    Value *left = builder.CreateSub(builder.CreateSub(loop_.count, builder.getInt32(1)), first);
    each_element(builder, [&](unsigned nth, Value *element) {
      auto [round, offset] = position_of(builder, element);
      round = builder.CreateAdd(first, builder.CreateBinaryIntrinsic(Intrinsic::smin, round, left), "", true, true);
      if (nth == held_.size()) held_.push_back(allocate(builder, load_.getType()));
      builder.CreateStore(addresses_.load(builder, load_, {{layout_.axes[axis_], offset}}, &loop_, round), held_[nth]);
    });
  }

  void put(IRBuilderBase &builder) {
    each_element(builder, [&](unsigned nth, Value *element) {
      const auto [round, offset] = position_of(builder, element);
      Value *place = pitch_ == 1 ? element_at(builder, memory_, load_.getType(), builder.getInt32(0), 0, element)
                                 : element_at(builder, memory_, load_.getType(), round, pitch_,
                                              layout_.slot(builder, axis_, offset));
      builder.CreateStore(builder.CreateLoad(load_.getType(), held_[nth]), place);
    });
  }

  /// Gives the load's users its value in a round, which counts from the first that `put` has stored.
  void read_instead(Value *round) {
    IRBuilder<> builder(&load_);
    if (goes_back()) round = builder.CreateSub(builder.getInt32(rounds_ - 1), round, "", true, true);
    Value *slot = sharing_ == Sharing::all ? static_cast<Value *>(builder.getInt32(0))
                                           : item_.part(layout_.axes[axis_], Part::slot);
    load_.replaceAllUsesWith(
        builder.CreateLoad(load_.getType(), element_at(builder, memory_, load_.getType(), round, pitch_, slot)));
  }

  LoadInst &original() const { return load_; }

private:
  bool goes_back() const { return sharing_ == Sharing::window && access_.step != access_.strides[layout_.axes[0]]; }

  void each_element(IRBuilderBase &builder, function_ref<void(unsigned, Value *)> emit) const {
    Value *thread = thread_number(builder);
    for (unsigned nth = 0, start = 0; start < elements_; ++nth, start += layout_.group()) {
      Value *element =
          builder.CreateAdd(builder.CreateAnd(thread, layout_.group() - 1), builder.getInt32(start), "", true, true);
      if (start + layout_.group() <= elements_)
        emit(nth, element);
      else
        emit_if(builder, builder.CreateICmpSLT(element, builder.getInt32(elements_)), [&] { emit(nth, element); });
    }
  }

  /// The round, and the offset in the tile, of some index that loads an element.
  std::pair<Value *, Value *> position_of(IRBuilderBase &builder, Value *element) const {
    if (sharing_ == Sharing::window) {
      const unsigned dimension = layout_.axes[0];
      Value *ahead = builder.CreateSub(element, builder.getInt32(goes_back() ? rounds_ - 1 : 0));
      Value *highest = builder.CreateSub(item_.part(dimension, Part::last), item_.part(dimension, Part::origin));
      Value *offset =
          clamp(builder, ahead, builder.CreateBinaryIntrinsic(Intrinsic::smin, highest, builder.getInt32(width_ - 1)));
      Value *round = goes_back() ? builder.CreateSub(offset, ahead) : builder.CreateSub(ahead, offset);
      return {clamp(builder, round, builder.getInt32(rounds_ - 1)), offset};
    }
    const bool by_rounds = access_.runs_with_loop() && !access_.runs_along(layout_.axes[axis_]);
    Value *divisor = builder.getInt32(by_rounds ? rounds_ : width_);
    Value *fast = builder.CreateURem(element, divisor), *slow = builder.CreateUDiv(element, divisor);
    return by_rounds ? std::pair(fast, slow) : std::pair(slow, fast);
  }

  const Item &item_;
  Addresses addresses_;
  const OpenLoop &loop_;
  const Layout &layout_;
  LoadInst &load_;
  const Access &access_;
  Sharing sharing_;
  unsigned axis_, rounds_, width_, elements_, pitch_;
  Value *memory_;
  SmallVector<AllocaInst *> held_;
};

/// Like emit_unrolled, for a `times` that is a power of two above 4. Each round lies a known way past a multiple of 4,
/// so that the last few also read their windows with wide accesses.
void emit_in_fours(IRBuilderBase &builder, Value *count, unsigned times, function_ref<void(Value *)> body) {
  const auto past = [&](Value *first, unsigned nth) {
    return builder.CreateAdd(first, builder.getInt32(nth), "", true, true);
  };
  Value *done = builder.getInt32(0);
  for (const unsigned step : {times, 4U}) {
    Value *whole = builder.CreateAnd(count, -static_cast<int>(step));
    emit_rolled(builder, builder.CreateLShr(done, 2), builder.CreateLShr(whole, 2), step / 4, [&](Value *four) {
      Value *first = builder.CreateShl(four, 2, "", true, true);
      for (unsigned nth = 0; nth < step; ++nth) body(past(first, nth));
    });
    done = whole;
  }
  const std::function<void(unsigned)> finish = [&](unsigned nth) {
    emit_if(builder, builder.CreateICmpSLT(past(done, nth), count), [&] {
      body(past(done, nth));
      if (nth < 2) finish(nth + 1);
    });
  };
  finish(0);
}

} // namespace

bool Addresses::repeats(const Value *value, const OpenLoop *loop) const {
  const auto *step = dyn_cast<Instruction>(value);
  if (!step || (loop && step == loop->counter)) return false;
  if (survey_.varies(step) || (loop && loop->blocks.contains(const_cast<BasicBlock *>(step->getParent())))) return true;
  // Opening a loop adds instructions that the survey has not seen.
  return !isa<PHINode>(step) &&
         is_computed_from(step, [&](const Value *source) { return survey_.varies(source); }, true);
}

bool Addresses::can_stage(const LoadInst &load, const OpenLoop *loop) const {
  const Access *access = survey_.find(&load);
  if (!access || !access->is_in_buffer || !load.getType()->isSingleValueType() || load.getType()->isVectorTy() ||
      load.getType()->isPointerTy() || load.getAlign() < access->size || !isPowerOf2_64(access->size) ||
      access->size > 8)
    return false;
  SetVector<const Value *> needed;
  needed.insert(&load);
  for (size_t next = 0; next < needed.size(); ++next) {
    if (next != 0 && !repeats(needed[next], loop)) continue;
    const auto &step = cast<Instruction>(*needed[next]);
    const Access *source = survey_.find(&step);
    if (isa<PHINode, AllocaInst, FreezeInst>(step) || (step.mayReadOrWriteMemory() && !(source && source->is_constant)))
      return false;
    needed.insert(step.value_op_begin(), step.value_op_end());
  }
  return true;
}

Value *Addresses::load(IRBuilderBase &builder, LoadInst &load, ArrayRef<std::pair<unsigned, Value *>> offsets,
                       const OpenLoop *loop, Value *round) const {
  Rebuilt known;
  if (loop) known[loop->counter] = round;
  for (unsigned dimension = 0; dimension < item_.indices(); ++dimension) {
    Value *index = item_.part(dimension, Part::origin);
    for (const auto &[along, offset] : offsets)
      if (along == dimension)
        index = builder.CreateBinaryIntrinsic(Intrinsic::smin, builder.CreateAdd(index, offset, "", true, true),
                                              item_.part(dimension, Part::last));
    known[item_.part(dimension, Part::index)] = builder.CreateZExt(index, builder.getInt64Ty(), "", true);
  }
  return rebuild(builder, &load, known,
                 [&](Value *value) { return value == &load || repeats(value, loop) ? nullptr : value; });
}

Sharing sharing_of(const Access &access, const Layout &layout) {
  const unsigned first = layout.axes[0], second = layout.axes[1];
  if (layout.extent(1) > 1)
    return access.ignores(first) == access.ignores(second) ? Sharing::none
           : access.ignores(second)                        ? Sharing::along_first
                                                           : Sharing::along_second;
  if (access.ignores(first)) return Sharing::all;
  const bool slides =
      access.is_exact[first] && access.step && std::abs(*access.step) == std::abs(*access.strides[first]);
  return slides && layout.is_contiguous ? Sharing::window : Sharing::none;
}

std::uint64_t stage_loop(Item &item, const Survey &survey, OpenLoop &loop, const Layout &layout, unsigned rounds,
                         unsigned unroll) {
  const DominatorTree dominators(item.function());
  std::vector<StagedLoad> staged;
  SmallVector<Instruction *> windows;
  std::uint64_t bytes = 0;
  for (BasicBlock *block : loop.blocks)
    for (Instruction &step : *block) {
      auto *load = dyn_cast<LoadInst>(&step);
      if (!load || !dominators.dominates(block, loop.latch) || !Addresses(item, survey).can_stage(*load, &loop))
        continue;
      const Sharing sharing = sharing_of(*survey.find(load), layout);
      if (sharing == Sharing::none) continue;
      if (sharing == Sharing::window) windows.push_back(load);
      bytes += staged.emplace_back(item, survey, loop, layout, *load, rounds).bytes();
    }
  if (staged.empty())
    throw Refusal{"what its indices share is loaded under a condition, or from a buffer that it writes"};
  if (!tolerates_garbage(windows)) throw Refusal{"a branch or an address depends on the values that its indices share"};

  // The next rounds' loads are on their way while these are worked on.
  IRBuilder<> builder(item.function().getContext());
  Instruction *staged_round = loop.add_parameter(builder.getInt32Ty());
  builder.SetInsertPoint(loop.preheader->getTerminator());
  Value *one = builder.getInt32(1), *length = builder.getInt32(rounds);
  for (StagedLoad &load : staged) load.fetch(builder, builder.getInt32(0));
  Instruction *work = nullptr;
  Value *first = nullptr, *left = nullptr;
  emit_loop(builder, builder.CreateAdd(builder.CreateUDiv(builder.CreateSub(loop.count, one), length), one),
            [&](Value *turn) {
              first = builder.CreateMul(turn, length, "", true, true);
              left = builder.CreateNSWSub(loop.count, first);
              for (StagedLoad &load : staged) load.put(builder);
              emit_barrier(builder);
              emit_if(builder, builder.CreateICmpSGT(left, length), [&] {
                for (StagedLoad &load : staged) load.fetch(builder, builder.CreateAdd(first, length, "", true, true));
              });
              emit_barrier(builder);
              work = &*std::prev(builder.GetInsertPoint());
            });
  for (StagedLoad &load : staged) load.read_instead(staged_round);
  for (StagedLoad &load : staged) load.original().eraseFromParent();

  CallInst *call = loop.outline();
  Function *body = call->getCalledFunction();
  builder.SetInsertPoint(work);
  const auto emit = layout.is_contiguous && unroll >= 8 ? emit_in_fours : emit_unrolled;
  emit(builder, builder.CreateBinaryIntrinsic(Intrinsic::smin, left, length), unroll, [&](Value *round) {
    builder.CreateCall(body,
                       OpenLoop::arguments(*call, {{loop.counter, builder.CreateAdd(first, round, "", true, true)},
                                                   {staged_round, round}}));
  });
  call->eraseFromParent();
  dissolve(*body);
  tidy(item.function(), "sroa,early-cse,adce,simplifycfg");
  return bytes;
}

SmallVector<StoreInst *> results_to_pass(const Survey &survey, const Loop &loop, const Layout &layout) {
  constexpr size_t most_results = 2;
  if (!layout.is_contiguous) return {};
  const DominatorTree dominators(*loop.getHeader()->getParent());
  const SmallVector<BasicBlock *> later = to_vector(depth_first(loop.getHeader()));
  SmallVector<StoreInst *> stores;
  for (const auto &[instruction, access] : survey.accesses()) {
    auto *store = dyn_cast<StoreInst>(instruction);
    if (!store || !access.is_in_buffer || !access.is_exact[layout.axes[0]] ||
        access.strides[layout.axes[0]] != access.size || !isPowerOf2_64(access.size) || access.size > 8 ||
        store->getAlign() < access.size || !survey.is_shared(store->getParent()) ||
        survey.loops().getLoopFor(store->getParent()) || !is_contained(later, store->getParent()) ||
        stores.size() == most_results)
      continue;
    if (all_of(survey.accesses(), [&, object = access.object](const auto &other) {
          return other.first == store || other.second.object != object || dominators.dominates(other.first, store);
        }))
      stores.push_back(store);
  }
  return stores;
}

void pass_result(Item &item, const Survey &survey, StoreInst &store, const Layout &layout) {
  const unsigned dimension = layout.axes[0];
  Type *type = store.getValueOperand()->getType();
  const std::uint64_t size = store.getDataLayout().getTypeStoreSize(type);
  Value *memory = make_local(item.module(), layout.extent(0) * size, "results"),
        *slot = item.part(dimension, Part::slot);
  IRBuilder<> builder(&store);
  builder.CreateStore(store.getValueOperand(), builder.CreateInBoundsGEP(type, memory, slot));
  emit_barrier(builder, true);
  item.share(survey.find(&store)->object);
  Value *thread = builder.CreateAnd(thread_number(builder), layout.group() - 1);
  Value *copy = builder.CreateSub(slot, builder.CreateMul(thread, builder.getInt32(layout.copies[0]), "", true, true));
  Value *other = builder.CreateNSWAdd(thread, builder.CreateNSWMul(copy, builder.getInt32(layout.threads[0])));
  Value *index = builder.CreateNSWAdd(item.part(dimension, Part::origin), other);
  emit_if(builder, builder.CreateICmpSLE(index, item.part(dimension, Part::last)), [&] {
    Value *away = builder.CreateSub(builder.CreateZExt(index, builder.getInt64Ty()), item.part(dimension, Part::index));
    builder.CreateStore(builder.CreateLoad(type, builder.CreateInBoundsGEP(type, memory, other)),
                        builder.CreateGEP(type, store.getPointerOperand(), away));
  });
}

void stage_transposed(Item &item, const Survey &survey, LoadInst &load, const Layout &layout) {
  // An odd pitch puts a column's elements in different banks.
  const unsigned length = layout.extent(1), pitch = length + 1;
  Type *type = load.getType();
  Value *memory = make_local(item.module(), std::uint64_t{layout.extent(0)} * pitch * survey.find(&load)->size, "tile");
  IRBuilder<> builder(&load);
  Value *thread = builder.CreateAnd(thread_number(builder), layout.group() - 1);
  SmallVector<std::pair<Value *, Value *>> moves;
  for (unsigned start = 0; start < layout.extent(0) * length; start += layout.group()) {
    Value *row = builder.CreateAdd(builder.CreateUDiv(thread, builder.getInt32(length)),
                                   builder.getInt32(start / length), "", true, true);
    Value *column = builder.CreateURem(thread, builder.getInt32(length));
    moves.emplace_back(Addresses(item, survey).load(builder, load, {{layout.axes[0], row}, {layout.axes[1], column}}),
                       element_at(builder, memory, type, row, pitch, column));
  }
  for (const auto &[value, place] : moves) builder.CreateStore(value, place);
  emit_barrier(builder);
  Value *place = element_at(builder, memory, type, item.part(layout.axes[0], Part::slot), pitch,
                            item.part(layout.axes[1], Part::slot));
  load.replaceAllUsesWith(builder.CreateLoad(type, place));
}

} // namespace oclcc::tile
