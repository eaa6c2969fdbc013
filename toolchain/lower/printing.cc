// Removes each printf and fprintf that has a constant format and whose count nobody wants: the host formats those.
// The call becomes plain stores into an oclkit_output_record, so that no driver has to compile a parser of formats,
// which one that inlines everything would do once for each call.
#include "lower/printing.hpp"

namespace oclcc {
namespace {

/// A part of a record after the format.
struct Item {
  Value *argument;
  bool is_text = false;
  Value *precision = nullptr; ///< of text; negative for none
};

class FormatReader {
public:
  FormatReader(CallInst &call, StringRef format)
      : call_(call), rest_(format), next_(call.getFunctionType()->getNumParams()) {}

  /// Nothing if the format is unusual, or the arguments do not fit it. The libc knows what to say then.
  std::optional<SmallVector<Item>> read() {
    while (rest_.contains('%'))
      if (rest_ = rest_.split('%').second; !rest_.consume_front("%") && !read_conversion()) return std::nullopt;
    return items_;
  }

private:
  bool take(Type::TypeID kind) {
    if (next_ == call_.arg_size()) return false;
    Type *type = items_.emplace_back(Item{call_.getArgOperand(next_++)}).argument->getType();
    return type->getTypeID() == kind && type->getScalarSizeInBits() <= 64;
  }

  /// A width or a precision. Null if its argument is amiss.
  Value *read_count() {
    if (rest_.consume_front("*")) return take(Type::IntegerTyID) ? items_.back().argument : nullptr;
    std::uint32_t count = 0;
    rest_.consumeInteger(10, count);
    return IRBuilder<>(&call_).getInt64(count);
  }

  bool read_conversion() {
    rest_ = rest_.ltrim(" #'+-0");
    if (!read_count()) return false;
    Value *precision = rest_.consume_front(".") ? read_count() : IRBuilder<>(&call_).getInt64(-1);
    const StringRef size = rest_.take_while([](char c) { return StringRef("hljzt").contains(c); });
    if (!precision || size.size() == rest_.size()) return false;
    const char letter = rest_[size.size()];
    rest_ = rest_.drop_front(size.size() + 1);
    if (StringRef("diouxXbB").contains(letter)) return take(Type::IntegerTyID);
    if (StringRef("aAeEfFgG").contains(letter)) return (size.empty() || size == "l") && take(Type::DoubleTyID);
    if (!size.empty()) return false;
    if (letter == 'c') return take(Type::IntegerTyID);
    if ((letter != 's' && letter != 'p') || !take(Type::PointerTyID)) return false;
    items_.back() = {items_.back().argument, letter == 's', precision};
    return true;
  }

  CallInst &call_;
  StringRef rest_;
  unsigned next_;
  SmallVector<Item> items_;
};

Value *as_word(IRBuilderBase &builder, Value *value) {
  return value->getType()->isIntegerTy() ? builder.CreateSExt(value, builder.getInt64Ty())
                                         : builder.CreateBitOrPointerCast(value, builder.getInt64Ty());
}

void write_record(CallInst &call, StringRef format, ArrayRef<Item> items) {
  IRBuilder<> builder(&call);
  SmallVector<Item> parts;
  for (size_t at = 0; at <= format.size(); at += 8) {
    std::uint64_t word = 0;
    copy(format.substr(at, 8), reinterpret_cast<char *>(&word));
    parts.push_back({builder.getInt64(word)});
  }
  append_range(parts, items);

  SmallVector<Value *> lengths, offsets{builder.getInt64(0)};
  for (const Item &part : parts) {
    Value *size = builder.getInt64(8);
    if (part.is_text) {
      lengths.push_back(call_named(builder, "__oclkit_text_length", builder.getInt64Ty(),
                                   {part.argument, as_word(builder, part.precision)}));
      size = builder.CreateAnd(builder.CreateAdd(lengths.back(), size), ~std::uint64_t{7});
    }
    offsets.push_back(builder.CreateAdd(offsets.back(), size));
  }
  Value *body =
      call.getFunctionType()->getNumParams() == 1
          ? call_named(builder, "__oclkit_start_printf", builder.getPtrTy(), {offsets.back()})
          : call_named(builder, "__oclkit_start_fprintf", builder.getPtrTy(), {call.getArgOperand(0), offsets.back()});
  emit_if(builder, builder.CreateIsNotNull(body), [&] {
    Value **length = lengths.begin();
    for (const auto &[part, offset] : zip(parts, offsets)) {
      Value *place = builder.CreateGEP(builder.getInt8Ty(), body, offset);
      if (part.is_text)
        call_named(builder, "__oclkit_put_text", builder.getVoidTy(), {place, part.argument, *length++});
      else
        builder.CreateAlignedStore(as_word(builder, part.argument), place, Align(8));
    }
  });
}

bool stores_count(StringRef format) {
  for (StringRef rest = format.split('%').second; !rest.empty(); rest = rest.split('%').second)
    if (rest.ltrim("hljzt").starts_with("n")) return true;
  return false;
}

void defer(CallInst &call, StringRef name, unsigned fixed) {
  FunctionType *type = call.getFunctionType();
  StringRef format;
  if (!type->isVarArg() || type->getNumParams() != fixed || !callee_of(call)->isDeclaration() || !call.use_empty() ||
      !getConstantStringInfo(call.getArgOperand(fixed - 1), format))
    return;
  if (const auto items = FormatReader(call, format).read()) {
    write_record(call, format, *items);
  } else if (stores_count(format)) {
    return;
  } else {
    IRBuilder<> builder(&call);
    builder.CreateCall(
        call.getModule()->getOrInsertFunction(("__oclkit_" + name + "_deferred").str(),
                                              FunctionType::get(builder.getVoidTy(), type->params(), true)),
        SmallVector<Value *>(call.args()));
  }
  call.eraseFromParent();
}

} // namespace

void defer_printing(Module &module) {
  for (CallInst *call : calls_to(module, "printf")) defer(*call, "printf", 1);
  for (CallInst *call : calls_to(module, "fprintf")) defer(*call, "fprintf", 2);
}

} // namespace oclcc
