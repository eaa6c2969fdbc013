// The kernel in which each work-item runs a few indices of its group's tile, jammed.
#include "tune/jam.hpp"
#include "tune/tile/steps.hpp"

namespace oclcc::tile {
namespace {

constexpr std::array varying_parts{Part::index, Part::slot, Part::live};

/// The item, jammed along both axes, and what each of its parameters stands for.
struct Jammed {
  struct Parameter {
    unsigned position; ///< in the item
    int axis = -1;     ///< along which it varies
    unsigned copy = 0;
  };
  Function *function;
  SmallVector<Parameter> parameters;

  Jammed(const Item &item, const Layout &layout) {
    ValueToValueMapTy map;
    function = CloneFunction(&item.function(), map);
    for (unsigned position = 0; position < function->arg_size(); ++position) parameters.push_back({position});
    for (unsigned axis = 0; axis < std::min(item.indices(), 2U); ++axis) {
      SmallVector<Parameter> repeated;
      SmallVector<unsigned> varying;
      for (const auto &[now, parameter] : enumerate(parameters)) {
        if (none_of(varying_parts,
                    [&, at = parameter.position](Part part) { return item.position(layout.axes[axis], part) == at; })) {
          repeated.push_back(parameter);
          continue;
        }
        varying.push_back(now);
        for (unsigned copy = 0; copy < layout.copies[axis]; ++copy)
          repeated.push_back({parameter.position, static_cast<int>(axis), copy});
      }
      parameters = repeated;
      if (layout.copies[axis] == 1) continue;
      Function *wider = tune::jam(*function, varying, layout.copies[axis]);
      std::exchange(function, wider)->eraseFromParent();
      if (!function) throw Refusal{"its indices cannot run in step"};
    }
  }
};

} // namespace

Value *Layout::slot(IRBuilderBase &builder, unsigned axis, Value *offset) const {
  if (axis == 1 || is_contiguous || run == 1) return offset;
  const auto number = [&](unsigned value) { return builder.getInt32(value); };
  Value *thread = builder.CreateURem(offset, number(threads[0])),
        *copy = builder.CreateUDiv(offset, number(threads[0]));
  Value *runs = builder.CreateAdd(builder.CreateMul(builder.CreateUDiv(copy, number(run)), number(threads[0])), thread);
  return builder.CreateAdd(builder.CreateMul(runs, number(run)), builder.CreateURem(copy, number(run)));
}

format::Tiling lay_out(Item &item, const Layout &layout, bool in_step) {
  Item usual(item);
  Function *is_usual = in_step || layout.copies[0] * layout.copies[1] == 1 ? nullptr : take_usual_way(usual);
  const Jammed jammed(usual, layout);
  format::Tiling tiling;
  tiling.group = layout.group();
  tiling.axes = layout.axes;
  tiling.tile = {layout.extent(0), layout.extent(1), 1};
  Frame frame(item, tiling);
  const unsigned axes = std::min(item.indices(), 2U);
  const auto add = [&](Value *base, unsigned more) {
    return frame.CreateAdd(base, ConstantInt::get(base->getType(), more), "", true, true);
  };

  // For each axis: the work-item's place, its first index, and how far apart its indices are.
  Value *thread = thread_number(frame), *across = frame.getInt32(layout.threads[0]);
  const std::array<Value *, 2> places{frame.CreateURem(thread, across), frame.CreateUDiv(thread, across)};
  const std::array<unsigned, 2> gaps{layout.is_contiguous ? 1 : layout.threads[0], 1};
  std::array<Value *, 2> offsets{}, firsts{};
  for (unsigned axis = 0; axis < axes; ++axis) {
    offsets[axis] =
        frame.CreateMul(places[axis], frame.getInt32(gaps[axis] == 1 ? layout.copies[axis] : 1), "", true, true);
    firsts[axis] = frame.CreateAdd(frame.origin(layout.axes[axis]), offsets[axis], "", true, true);
    // This changes no index of the range, and shows that its neighbours do not wrap.
    if (!in_step)
      firsts[axis] =
          frame.CreateBinaryIntrinsic(Intrinsic::umin, firsts[axis], frame.getInt32(format::max_tiled_index));
  }
  const auto wide = [&](Value *index) { return frame.CreateZExt(index, frame.getInt64Ty(), "", true); };
  const auto is_inside = [&](unsigned axis, Value *index) {
    return frame.CreateICmpSLE(index, frame.last(layout.axes[axis]));
  };

  const SmallVector<Value *> common = frame.arguments();
  const auto run_jammed = [&] {
    SmallVector<Value *> arguments;
    for (const auto &[position, axis, copy] : jammed.parameters) {
      Value *&argument = arguments.emplace_back(common[position]);
      if (axis < 0) continue;
      const unsigned dimension = layout.axes[axis], distance = copy * gaps[axis];
      Value *index = add(firsts[axis], distance);
      if (position == item.position(dimension, Part::index))
        argument = in_step ? wide(frame.CreateBinaryIntrinsic(Intrinsic::smin, index, frame.last(dimension)))
                           : add(wide(firsts[axis]), distance);
      else if (position == item.position(dimension, Part::live))
        argument = in_step ? is_inside(axis, index) : frame.getTrue();
      else if (gaps[axis] == 1)
        argument = add(offsets[axis], distance);
      else
        argument = add(frame.CreateMul(places[axis], frame.getInt32(layout.run), "", true, true),
                       copy / layout.run * layout.threads[0] * layout.run + copy % layout.run);
    }
    frame.CreateCall(jammed.function, arguments);
  };

  if (in_step) {
    run_jammed();
  } else {
    Value *all_inside = frame.getTrue();
    for (unsigned axis = 0; axis < axes; ++axis)
      all_inside =
          frame.CreateAnd(is_inside(axis, add(firsts[axis], (layout.copies[axis] - 1) * gaps[axis])), all_inside);
    for (unsigned copy = 0; is_usual && copy < layout.copies[0] * layout.copies[1]; ++copy) {
      SmallVector<Value *> arguments = common;
      for (unsigned axis = 0; axis < axes; ++axis)
        arguments[item.position(layout.axes[axis], Part::index)] =
            add(wide(firsts[axis]), gaps[axis] * (axis == 0 ? copy % layout.copies[0] : copy / layout.copies[0]));
      all_inside = frame.CreateAnd(all_inside, frame.CreateCall(is_usual, arguments));
    }
    Instruction *inside = nullptr, *edge = nullptr;
    SplitBlockAndInsertIfThenElse(all_inside, frame.GetInsertPoint(), &inside, &edge);
    frame.SetInsertPoint(inside);
    run_jammed();
    frame.SetInsertPoint(edge);
    SmallVector<Value *> arguments = common;
    const std::function<void(unsigned)> run_singly = [&](unsigned axis) {
      if (axis == axes) return void(frame.CreateCall(&item.function(), arguments));
      Value *past = frame.CreateBinaryIntrinsic(Intrinsic::smin, add(firsts[axis], layout.copies[axis] * gaps[axis]),
                                                add(frame.last(layout.axes[axis]), 1));
      emit_loop(frame, firsts[axis], past, frame.getInt32(gaps[axis]), [&](Value *index) {
        arguments[item.position(layout.axes[axis], Part::index)] = wide(index);
        run_singly(axis + 1);
      });
    };
    if (layout.copies[0] * layout.copies[1] > 1) run_singly(0);
    ValueToValueMapTy map;
    Function *single = CloneFunction(&item.function(), map);
    item.function().replaceAllUsesWith(single);
    dissolve(*single);
    if (is_usual) dissolve(*is_usual);
  }
  dissolve(*jammed.function);
  tidy(frame.kernel(), "sroa,early-cse,simplifycfg");
  share_selects(frame.kernel());
  share_addresses(frame.kernel());
  return tiling;
}

bool ask_for_length(format::Tiling &tiling, const Item &item, const OpenLoop &loop, std::uint64_t least) {
  tiling.least_length = loop.length.value_or(least);
  if (loop.length) return *loop.length >= least;
  if (loop.length_parameter && loop.length_parameter->getArgNo() < item.first_bound()) {
    tiling.length_argument = static_cast<std::int32_t>(loop.length_parameter->getArgNo());
  } else {
    tiling.advice = std::min(tiling.advice, loop.is_ragged ? format::Advice::possible : format::Advice::likely);
  }
  return true;
}

} // namespace oclcc::tile
