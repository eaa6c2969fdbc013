#include "frontend/directives/capture.hpp"

#include "format/descriptor.hpp"

#include <llvm/Support/JSON.h>

namespace oclcc::directives {
namespace {

constexpr const char *variables_mark = "oclkit.host_variables";
constexpr unsigned first_dimension = 3;

Value *allocate_filled(IRBuilderBase &builder, ArrayRef<Value *> values, const Twine &name) {
  auto *type = StructType::get(builder.getContext(), map_to_vector(values, std::mem_fn(&Value::getType)));
  AllocaInst *memory = allocate(builder, type, name);
  memory->setAlignment(Align(16));
  for (const auto &[position, value] : enumerate(values))
    builder.CreateStore(value, builder.CreateStructGEP(type, memory, position));
  return memory;
}

} // namespace

SmallVector<Type *> Capture::parameter_types(LLVMContext &context) const {
  SmallVector<Type *> types(form == value ? 1 + divideCeil(size, 8) : first_dimension + 3 * rank,
                            Type::getInt64Ty(context));
  if (form != value) types[1] = PointerType::getUnqual(context);
  return types;
}

SmallVector<Value *> Capture::take_words(Argument *&next) const {
  const size_t count = parameter_types(next->getContext()).size();
  SmallVector<Value *> words(make_pointer_range(make_range(next, next + count)));
  next += count;
  for (const auto &[position, word] : enumerate(words)) word->setName(position == 1 ? name : name + ".word");
  return words;
}

Value *Capture::receive(IRBuilderBase &builder, ArrayRef<Value *> words) const {
  Value *result = words[1];
  if (form == value) {
    result = allocate_filled(
        builder, size < 8 ? builder.CreateTrunc(words[1], builder.getIntNTy(8 * size)) : words.drop_front(), name);
  } else if (form == descriptor) {
    const bool is_derived = type_code == format::derived_type_code;
    Value *element = size != 0 ? builder.getInt64(size) : words[2], *stride = element;
    SmallVector<Value *> fields{words[1],
                                element,
                                builder.getInt32(format::descriptor_version),
                                builder.getInt8(rank),
                                builder.getInt8(type_code),
                                builder.getInt8(attribute),
                                builder.getInt8(is_derived)};
    for (unsigned d = 0; d < rank; ++d) {
      const ArrayRef<Value *> dimension = words.slice(first_dimension + 3 * d, 3);
      if (!is_contiguous)
        stride = d == 0 && size != 0 ? call_named(builder, usually_call, builder.getInt64Ty(), {dimension[2], element})
                                     : dimension[2];
      fields.append({attribute == plain ? builder.getInt64(1) : dimension[0], dimension[1], stride});
      stride = builder.CreateNSWMul(stride, dimension[1]);
    }
    if (is_derived) fields.append(2, builder.getInt64(0));
    result = allocate_filled(builder, fields, name);
  }
  return is_optional
             ? builder.CreateSelect(builder.CreateIsNull(words[0]), Constant::getNullValue(builder.getPtrTy()), result)
             : result;
}

Value *Capture::receive_bounds(IRBuilderBase &builder, ArrayRef<Value *> words) const {
  SmallVector<Value *> bounds{words[0]};
  for (unsigned d = 0; d < rank; ++d) {
    Value *lower = words[first_dimension + 3 * d], *extent = words[first_dimension + 3 * d + 1];
    bounds.append({lower, builder.CreateNSWAdd(lower, builder.CreateNSWSub(extent, builder.getInt64(1)))});
  }
  return allocate_filled(builder, bounds, name + ".bounds");
}

void HostVariable::store_in(Module &module) const {
  std::string text;
  raw_string_ostream(text) << json::Value(json::Array{symbol, getter, capture.name, static_cast<int>(capture.form),
                                                      capture.size, capture.rank, capture.type_code,
                                                      static_cast<int>(capture.attribute), capture.is_contiguous});
  module.getOrInsertNamedMetadata(variables_mark)
      ->addOperand(MDNode::get(module.getContext(), MDString::get(module.getContext(), text)));
}

std::vector<HostVariable> HostVariable::of(const Module &module) {
  std::vector<HostVariable> variables;
  const NamedMDNode *list = module.getNamedMetadata(variables_mark);
  for (unsigned nth = 0; list && nth < list->getNumOperands(); ++nth) {
    const json::Value parsed = cantFail(json::parse(cast<MDString>(list->getOperand(nth)->getOperand(0))->getString()));
    const json::Array &fields = *parsed.getAsArray();
    const auto text = [&](unsigned at) { return fields[at].getAsString()->str(); };
    const auto number = [&](unsigned at) { return *fields[at].getAsInteger(); };
    variables.push_back(
        {text(0),
         text(1),
         {text(2), static_cast<Capture::Form>(number(3)), number(4), static_cast<unsigned>(number(5)),
          static_cast<int>(number(6)), static_cast<Capture::Attribute>(number(7)), false, *fields[8].getAsBoolean()}});
  }
  return variables;
}

} // namespace oclcc::directives
