// The loops that cover a chunk with tiles.
#include "targets/native/native.hpp"

namespace oclcc::native {
namespace {

using Bounds = std::pair<Value *, Value *>;

class TiledRun {
public:
  TiledRun(const vectorize::Plan &plan, Function &general, const format::Kernel &kernel)
      : plan_(plan), tile_(plan.tile), general_(general), indices_(kernel.index_count()),
        builder_(general.getContext()),
        run_(start_function(builder_, *general.getParent(), "__oclkit_tiles." + kernel.name, {builder_.getPtrTy()})),
        chunk_(run_->getArg(0)), arguments_(start_run(builder_, chunk_, *plan.item, kernel)) {}

  Function *make() {
    part_ = allocate(builder_, sizeof(oclkit_native_chunk), Align(8), "part");
    builder_.CreateMemCpy(part_, Align(8), chunk_, Align(8), sizeof(oclkit_native_chunk));
    if (tile_.panel_writer.function) reserve_panel();
    const Bounds x = bounds(0), y = bounds(1), z = bounds(2);
    Value *x_end = tile_.may_be_narrow ? x.second : whole_end(x, tile_.columns()), *y_end = whole_end(y, tile_.rows);
    for (const auto &[begin, end] : {x, y, z}) {
      Value *fits =
          builder_.CreateICmpULT(builder_.CreateOr(begin, end), builder_.getInt64(vectorize::tile_index_limit));
      y_end = builder_.CreateSelect(fits, y_end, y.first);
    }
    emit_loop(builder_, z.first, z.second, builder_.getInt64(1), [&](Value *plane) {
      plane_ = plane;
      emit_if(builder_, builder_.CreateICmpSLT(y.first, y_end), [&] { cover({x.first, x_end}, {y.first, y_end}); });
      run_general({x_end, x.second}, {y.first, y_end});
      run_general(x, {y_end, y.second});
    });
    inherit_context(*run_, *plan_.item);
    vectorize::mark_caller(*run_, tile_.gang);
    return run_;
  }

private:
  Bounds bounds(unsigned index) { return load_bounds(builder_, chunk_, plan_.dimensions[index]); }
  Value *after(Value *first, unsigned count) { return builder_.CreateAdd(first, builder_.getInt64(count)); }

  Value *whole_end(Bounds range, unsigned size) {
    Value *length = builder_.CreateSub(range.second, range.first);
    return builder_.CreateSub(range.second, builder_.CreateURem(length, builder_.getInt64(size)));
  }

  /// On the stack, if the thread has room for it.
  void reserve_panel() {
    Value *thread = load_field(builder_, builder_.getPtrTy(), chunk_, offsetof(oclkit_native_chunk, thread));
    Value *limit = load_field(builder_, builder_.getInt64Ty(), thread, offsetof(oclkit_native_thread, stack_limit));
    Value *top = builder_.CreatePtrToInt(builder_.CreateStackSave(), builder_.getInt64Ty());
    has_panel_ = builder_.CreateICmpUGT(top, after(limit, vectorize::panel_bytes));
    AllocaInst *panel = builder_.CreateAlloca(
        builder_.getInt8Ty(),
        builder_.CreateSelect(has_panel_, builder_.getInt64(vectorize::panel_bytes), builder_.getInt64(0)), "panel");
    panel->setAlignment(Align(64));
    panel_ = panel;
    result_ = allocate(builder_, builder_.getInt1Ty());
  }

  void cover(Bounds x, Bounds y) {
    Value *columns = builder_.getInt64(tile_.columns()), *rows = builder_.getInt64(tile_.rows);
    if (!tile_.goes_down)
      return emit_loop(builder_, y.first, y.second, rows, [&](Value *row) {
        emit_loop(builder_, x.first, x.second, columns,
                  [&](Value *column) { run_tile(column, row, x.second, nullptr); });
      });
    emit_loop(builder_, x.first, x.second, columns, [&](Value *column) {
      Value *filled = nullptr;
      if (panel_) {
        // A panel that only one tile reads does not repay its copying.
        Value *pays = builder_.CreateAnd(has_panel_, builder_.CreateICmpSLT(after(y.first, tile_.rows), y.second));
        builder_.CreateStore(builder_.getFalse(), result_);
        emit_if(builder_, pays,
                [&] { builder_.CreateStore(call(tile_.panel_writer, column, y.first, x.second), result_); });
        filled = builder_.CreateLoad(builder_.getInt1Ty(), result_);
      }
      emit_loop(builder_, y.first, y.second, rows, [&](Value *row) { run_tile(column, row, x.second, filled); });
    });
  }

  Value *call(const vectorize::Gang &gang, Value *column, Value *row, Value *end) {
    SmallVector<Value *> all(arguments_);
    copy(ArrayRef({column, row, plane_}).take_front(indices_), all.begin());
    if (&gang != &tile_.gang) all.append({panel_, column});
    Value *count = builder_.getInt64(gang.width);
    if (tile_.may_be_narrow)
      count = builder_.CreateBinaryIntrinsic(Intrinsic::smin, builder_.CreateSub(end, column), count);
    all.append({builder_.getInt64(0), count});
    CallInst *ran = builder_.CreateCall(gang.function, all);
    ran->addFnAttr(Attribute::AlwaysInline);
    return ran;
  }

  void run_tile(Value *column, Value *row, Value *end, Value *filled) {
    Value *ran = nullptr;
    if (filled) {
      emit_if(builder_, filled, [&] { builder_.CreateStore(call(tile_.panel_reader, column, row, end), result_); });
      emit_if(builder_, builder_.CreateNot(filled),
              [&] { builder_.CreateStore(call(tile_.gang, column, row, end), result_); });
      ran = builder_.CreateLoad(builder_.getInt1Ty(), result_);
    } else {
      ran = call(tile_.gang, column, row, end);
    }
    emit_if(builder_, builder_.CreateNot(ran), [&] {
      Value *last = builder_.CreateBinaryIntrinsic(Intrinsic::smin, after(column, tile_.columns()), end);
      run_general({column, last}, {row, after(row, tile_.rows)});
    });
  }

  void run_general(Bounds x, Bounds y) {
    Value *has_columns = builder_.CreateICmpSLT(x.first, x.second);
    emit_if(builder_, builder_.CreateAnd(has_columns, builder_.CreateICmpSLT(y.first, y.second)), [&] {
      const std::array box{x, y, Bounds{plane_, after(plane_, 1)}};
      for (const auto &[range, dimension] : zip(box, plan_.dimensions)) {
        const size_t slot = dimension * sizeof(std::int64_t);
        builder_.CreateStore(range.first, byte_offset(builder_, part_, offsetof(oclkit_native_chunk, begin) + slot));
        builder_.CreateStore(range.second, byte_offset(builder_, part_, offsetof(oclkit_native_chunk, end) + slot));
      }
      builder_.CreateCall(&general_, part_)->addFnAttr(Attribute::NoInline);
    });
  }

  const vectorize::Plan &plan_;
  const vectorize::Tile &tile_;
  Function &general_;
  unsigned indices_;
  IRBuilder<> builder_;
  Function *run_;
  Value *chunk_;
  SmallVector<Value *> arguments_;
  Value *part_ = nullptr, *plane_ = nullptr, *panel_ = nullptr, *has_panel_ = nullptr, *result_ = nullptr;
};

} // namespace

Function *make_tiled_run(const vectorize::Plan &plan, Function &general, const format::Kernel &kernel) {
  return TiledRun(plan, general, kernel).make();
}

void describe_chunks(const vectorize::Plan &plan, format::Variant &variant) {
  const bool has_tile = plan.tile.gang.function != nullptr;
  if (!has_tile && plan.dimensions[0] == 0) return;
  variant.tile = variant.chunk = {1, 1, 1};
  variant.tile[plan.dimensions[0]] = has_tile ? plan.tile.columns() : 64;
  variant.tile[plan.dimensions[1]] = has_tile ? plan.tile.rows : 1;
  variant.chunk[plan.dimensions[0]] = has_tile ? plan.tile.chunk[0] : 4096;
  variant.chunk[plan.dimensions[1]] = has_tile ? plan.tile.chunk[1] : 1;
}

} // namespace oclcc::native
