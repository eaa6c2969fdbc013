#include "tune/tile/shared_loop.hpp"

#include "tune/jam.hpp"

namespace oclcc::tile {
namespace {

class SharedLoop : IRBuilder<> {
public:
  SharedLoop(const Item &item, SplitLoop &split, const Coverage &coverage, Value *arrived, Value *memory)
      : IRBuilder<>(split.call), item_(item), split_(split), coverage_(coverage), rows_(coverage.crew.rows),
        rows_at_once_(coverage.crew.helpers / coverage.lanes), arrived_(arrived), memory_(memory),
        thread_(thread_number(*this)), is_helper_(CreateICmpUGE(thread_, getInt32(coverage.crew.first_helper()))) {
    Value *helper = CreateAnd(CreateSub(thread_, getInt32(coverage.crew.first_helper())), coverage.crew.helpers - 1);
    Value *divisor = getInt32(coverage.across ? rows_at_once_ : coverage.lanes);
    lane_ = CreateURem(helper, divisor);
    first_row_ = CreateUDiv(helper, divisor);
    if (coverage.across) std::swap(lane_, first_row_);
  }

  Function *emit() {
    split_.connect(memory_, coverage_.elements(), coverage_.common_elements());
    jam_helpers();
    Value *own_count = publish_counts();
    Value *turns = CreateUDiv(CreateAdd(longest_, getInt32(coverage_.rounds() - 1)), getInt32(coverage_.rounds()));
    const bool shares_buffers = any_of(split_.accesses, [](const Access *access) { return !access->is_constant; });
    if (!split_.ordered) {
      // Backwards, it starts where the loop before it ended, or ends where the next starts. That is still in the cache.
      emit_if(*this, is_helper_, [&] {
        emit_loop(*this, turns, [&](Value *turn) {
          help(coverage_.goes_back ? CreateSub(CreateSub(turns, getInt32(1)), turn) : turn);
        });
      });
    } else if (coverage_.crew.is_all_owners()) {
      emit_loop(*this, turns, [&](Value *turn) {
        help(turn);
        emit_barrier(*this, shares_buffers);
        follow(turn, own_count);
        emit_barrier(*this);
      });
    } else {
      emit_loop(*this, CreateAdd(turns, getInt32(1)), [&](Value *turn) {
        emit_if(*this, CreateAnd(is_helper_, CreateICmpULT(turn, turns)), [&] { help(turn); });
        emit_if(*this, CreateIsNotNull(turn), [&] { follow(CreateSub(turn, getInt32(1)), own_count); });
        emit_barrier(*this, shares_buffers);
      });
    }
    gather_partials();
    return jammed_;
  }

private:
  /// What one parameter of the jammed function stands for.
  struct Parameter {
    unsigned position; ///< among those of SplitLoop::free
    unsigned row_copy = 0, round_copy = 0;
  };

  Value *plus(Value *number, unsigned more) { return CreateAdd(number, getInt32(more), "", true, true); }
  Value *word(Value *memory, Value *nth) { return CreateInBoundsGEP(getInt32Ty(), memory, nth); }
  unsigned position_of(SplitLoop::Extra extra) const { return split_.call->arg_size() + extra; }
  Value *argument_at(unsigned position) const {
    return position < split_.call->arg_size() ? split_.call->getArgOperand(position) : nullptr;
  }
  const Partial *partial_at(unsigned position) const {
    const auto *found =
        find_if(split_.partials, [&](const Partial &one) { return one.place == argument_at(position); });
    return found == split_.partials.end() ? nullptr : found;
  }
  static bool can_repeat(const Instruction &step) {
    return !step.mayReadOrWriteMemory() && !isa<FreezeInst>(step) && isSafeToSpeculativelyExecute(&step);
  }

  bool differs_by_row(unsigned position) const {
    Value *argument = argument_at(position);
    if (!argument) return position == position_of(SplitLoop::element) || position == position_of(SplitLoop::live);
    return argument != split_.loop.counter && is_computed_from(
                                                  argument,
                                                  [&](const Value *source) {
                                                    return isa<Instruction>(source)
                                                               ? !can_repeat(*cast<Instruction>(source))
                                                               : source == item_.part(0, Part::index);
                                                  },
                                                  false);
  }
  bool differs_by_round(unsigned position) const {
    return !argument_at(position) || argument_at(position) == split_.loop.counter || partial_at(position);
  }

  /// The rows come first, so that what all of them load in a round is loaded once.
  void jam_helpers() {
    tidy(*split_.free, "adce,simplifycfg");
    for (unsigned position = 0; position < split_.free->arg_size(); ++position) parameters_.push_back({position});
    jammed_ = split_.free;
    for (const bool by_row : {true, false}) {
      const unsigned copies = by_row ? coverage_.row_copies : coverage_.round_copies;
      SmallVector<Parameter> repeated;
      SmallVector<unsigned> varying;
      for (const auto &[now, parameter] : enumerate(parameters_)) {
        const bool differs = by_row ? differs_by_row(parameter.position) : differs_by_round(parameter.position);
        if (differs) varying.push_back(now);
        for (unsigned copy = 0; copy < (differs ? copies : 1); ++copy)
          repeated.push_back({parameter.position, by_row ? copy : parameter.row_copy, by_row ? 0 : copy});
      }
      parameters_ = repeated;
      Function *narrower = std::exchange(jammed_, tune::jam(*jammed_, varying, copies));
      if (!by_row) narrower->eraseFromParent();
      if (!jammed_) throw Refusal{"the rounds of its loop cannot run in step"};
    }
    for (const auto &[position, row_copy, round_copy] : parameters_)
      if (const Partial *partial = partial_at(position)) {
        AllocaInst *part = allocate(*this, partial->place->getAllocatedType());
        CreateStore(partial->identity, parts_[{partial, row_copy}].emplace_back(part));
      }
  }

  /// Returns the owner's own, which is 0 if its index has not arrived.
  Value *publish_counts() {
    counts_ = make_local(item_.module(), std::uint64_t{4} * rows_, "counts");
    Value *own = CreateSelect(arrived_, split_.loop.count, getInt32(0));
    emit_if(*this, CreateICmpULT(thread_, getInt32(rows_)), [&] { CreateStore(own, word(counts_, thread_)); });
    emit_if(*this, arrived_, [&] { publishing_ = &*GetInsertPoint(); });
    emit_barrier(*this, true);
    longest_ = CreateLoad(getInt32Ty(), counts_);
    for (unsigned row = 1; row < rows_ && !split_.is_shared; ++row)
      longest_ =
          CreateBinaryIntrinsic(Intrinsic::umax, longest_, CreateLoad(getInt32Ty(), word(counts_, getInt32(row))));
    return own;
  }

  /// What a value from before the loop is for the index of a row. Its owner passes on what cannot be computed again.
  Value *for_row(Value *value, Value *row, Rebuilt &known) {
    return rebuild(*this, value, known, [&](Value *source) -> Value * {
      if (source == item_.part(0, Part::index))
        return CreateZExt(CreateAdd(item_.part(0, Part::origin), row), getInt64Ty());
      if (!isa<Instruction>(source) || can_repeat(*cast<Instruction>(source))) return nullptr;
      Type *type = source->getType();
      Value *&memory = published_[source];
      if (!memory) {
        memory = make_local(item_.module(), rows_ * item_.module().getDataLayout().getTypeAllocSize(type), "given");
        IRBuilder<> owner(publishing_);
        owner.CreateStore(source, owner.CreateInBoundsGEP(type, memory, thread_));
      }
      return CreateLoad(type, CreateInBoundsGEP(type, memory, row));
    });
  }

  /// Where a round lies in an array that has so many rows in each set.
  Value *element(Value *turn, unsigned rows, Value *row, Value *round) {
    Value *line = CreateAdd(CreateMul(CreateAnd(turn, coverage_.sets() - 1), getInt32(rows)), row);
    return CreateAdd(CreateMul(line, getInt32(coverage_.pitch()), "", true, true), round, "", true, true);
  }

  void help(Value *turn) {
    const unsigned batch = rows_at_once_ * coverage_.row_copies;
    if (batch == rows_) return help(turn, first_row_);
    // Unrolled, this would keep every row's address in registers. A driver cannot be told so, but it does not know that
    // no index is negative.
    Value *zero = CreateBinaryIntrinsic(Intrinsic::smin, item_.part(0, Part::last), getInt32(0));
    emit_rolled(*this, getInt32(0), CreateSub(getInt32(rows_ / batch), zero), 1,
                [&](Value *nth) { help(turn, CreateAdd(first_row_, CreateMul(nth, getInt32(batch)))); });
  }

  void help(Value *turn, Value *first_row) {
    Value *first_round =
        CreateAdd(CreateMul(turn, getInt32(coverage_.rounds()), "", true, true), lane_, "", true, true);
    std::vector<Rebuilt> known(coverage_.row_copies);
    SmallVector<Value *> arguments;
    Value *any_live = nullptr;
    for (const auto &[position, row_copy, round_copy] : parameters_) {
      const unsigned later = round_copy * coverage_.lanes;
      Value *row = plus(first_row, row_copy * rows_at_once_), *round = plus(first_round, later),
            *given = argument_at(position);
      Value *&argument = arguments.emplace_back();
      if (const Partial *partial = partial_at(position))
        argument = parts_[{partial, row_copy}][round_copy];
      else if (given == split_.loop.counter)
        argument = round;
      else if (given)
        argument = split_.free->getArg(position)->use_empty() ? PoisonValue::get(given->getType())
                                                              : for_row(given, row, known[row_copy]);
      else if (position == position_of(SplitLoop::element))
        argument = plus(element(turn, rows_, first_row, lane_), row_copy * rows_at_once_ * coverage_.pitch() + later);
      else if (position == position_of(SplitLoop::common_element))
        argument = plus(element(turn, 1, getInt32(0), lane_), later);
      else if (position == position_of(SplitLoop::common_live))
        argument = CreateICmpSLT(round, longest_);
      else
        argument = any_live = CreateICmpSLT(round, count_of(row));
    }
    if (split_.can_idle) return void(CreateCall(jammed_, arguments));
    emit_if(*this, any_live, [&] { CreateCall(jammed_, arguments); });
  }

  Value *count_of(Value *row) {
    if (!split_.is_shared) return CreateLoad(getInt32Ty(), word(counts_, row));
    Value *last_row = CreateSub(item_.part(0, Part::last), item_.part(0, Part::origin));
    return CreateSelect(CreateICmpSLE(row, last_row), longest_, getInt32(0));
  }

  /// The owner's rounds of one turn.
  void follow(Value *turn, Value *count) {
    constexpr unsigned most_size = 400;
    unsigned unroll = std::min(coverage_.rounds(), coverage_.crew.is_all_owners() ? 4U : 64U);
    while (unroll > 1 && unroll * split_.ordered->getInstructionCount() > most_size) unroll /= 2;
    Value *first = CreateMul(turn, getInt32(coverage_.rounds()));
    emit_if(*this, CreateICmpULT(first, count), [&] {
      Value *own = element(turn, rows_, thread_, getInt32(0)), *common = element(turn, 1, getInt32(0), getInt32(0));
      Value *rounds = CreateBinaryIntrinsic(Intrinsic::umin, CreateSub(count, first), getInt32(coverage_.rounds()));
      emit_unrolled(*this, rounds, unroll, [&](Value *round) {
        const auto past = [&](Value *start) { return CreateAdd(start, round, "", true, true); };
        SmallVector<Value *> arguments = OpenLoop::arguments(*split_.call, {{split_.loop.counter, past(first)}});
        for (const SplitLoop::Passed &array : split_.passed)
          arguments.push_back(CreateLoad(
              array.type, CreateInBoundsGEP(array.type, array.memory, past(array.is_common ? common : own))));
        CreateCall(split_.ordered, arguments);
      });
    });
  }

  /// Ends the loop for the whole group. The owners then add up their helpers' parts, always in the same order.
  void gather_partials() {
    const unsigned pitch = coverage_.lanes + 4;
    const auto place = [&](const Partial &partial, Value *row, Value *lane) {
      Value *memory =
          byte_offset(*this, memory_, std::uint64_t{8} * rows_ * pitch * (&partial - split_.partials.data()));
      return CreateInBoundsGEP(partial.place->getAllocatedType(), memory,
                               CreateAdd(CreateMul(row, getInt32(pitch)), lane));
    };
    emit_if(*this, is_helper_, [&] {
      for (const auto &[key, parts] : parts_) {
        const auto loaded = map_to_vector(
            parts, [&](AllocaInst *part) -> Value * { return CreateLoad(part->getAllocatedType(), part); });
        CreateStore(total_of(*key.first, loaded),
                    place(*key.first, plus(first_row_, key.second * rows_at_once_), lane_));
      }
    });
    emit_barrier(*this, true);
    for (const Partial &partial : split_.partials)
      emit_if(*this, arrived_, [&] {
        Type *type = partial.place->getAllocatedType();
        const unsigned step = std::min(coverage_.lanes, 32U);
        emit_loop(*this, getInt32(0), getInt32(coverage_.lanes), getInt32(step), [&](Value *first) {
          SmallVector<Value *> values;
          for (unsigned lane = 0; lane < step; ++lane)
            values.push_back(CreateLoad(type, place(partial, thread_, plus(first, lane))));
          Value *total = total_of(partial, values);
          CreateStore(partial.combine(*this, CreateLoad(type, partial.place), total), partial.place);
        });
      });
  }

  Value *total_of(const Partial &partial, SmallVector<Value *> values) {
    for (size_t next = 0; next + 1 < values.size(); next += 2)
      values.push_back(partial.combine(*this, values[next], values[next + 1]));
    return values.back();
  }

  const Item &item_;
  SplitLoop &split_;
  const Coverage &coverage_;
  const unsigned rows_, rows_at_once_;
  Value *arrived_, *memory_, *thread_, *is_helper_, *first_row_, *lane_, *counts_ = nullptr, *longest_ = nullptr;
  Instruction *publishing_ = nullptr;
  DenseMap<Value *, Value *> published_;
  Function *jammed_ = nullptr;
  SmallVector<Parameter> parameters_;
  /// For a partial and a copy of the rows: one variable for each copy of the rounds.
  MapVector<std::pair<const Partial *, unsigned>, SmallVector<AllocaInst *>> parts_;
};

} // namespace

Coverage::Coverage(const Crew &crew, const SplitLoop &split, bool across) : crew(crew), across(across) {
  constexpr unsigned most_size = 640;
  const unsigned size = split.free->getInstructionCount();
  unsigned copies = split.can_idle ? (crew.helpers > 128 && crew.rows > 4 ? 16 : 8) : 1;
  if (crew.is_all_owners()) {
    while (copies > 1 && copies * size > most_size) copies /= 2;
    row_copies = std::min(copies, 8U);
    for (lanes = 16; lanes > 8 && bytes(split) > (12 << 10);) lanes /= 2;
    return;
  }
  // A whole warp on each row has no bank conflicts. A helper keeps its partials only if it keeps its rows.
  for (;; copies /= 2) {
    row_copies = across ? 1 : std::clamp(crew.rows * 32 / crew.helpers, 1U, copies);
    round_copies = copies / row_copies;
    lanes = crew.helpers * row_copies / crew.rows;
    if (copies == 1 || (copies * size <= most_size && bytes(split) <= 144 * crew.helpers)) return;
  }
}

std::uint64_t Coverage::bytes(const SplitLoop &split) const {
  const std::uint64_t passed =
      std::uint64_t{elements()} * split.passed_bytes(false) + common_elements() * split.passed_bytes(true);
  return std::max(passed, std::uint64_t{8} * crew.rows * (lanes + 4) * split.partials.size());
}

Function *share_loop(const Item &item, SplitLoop &split, const Coverage &coverage, Value *arrived, Value *memory) {
  return SharedLoop(item, split, coverage, arrived, memory).emit();
}

} // namespace oclcc::tile
