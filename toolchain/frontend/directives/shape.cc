#include "frontend/directives/shape.hpp"

#include <llvm/Support/JSON.h>

namespace oclcc::directives {
namespace {

constexpr const char *shape_attribute = "oclkit-region", *level_mark = "oclkit.level";

json::Value type_to_json(const format::Type &type) {
  json::Array fields{static_cast<int>(type.kind), type.name, type.size, type.align, type.count};
  for (const format::Type &part : type.element) fields.push_back(type_to_json(part));
  return fields;
}

format::Type type_from_json(const json::Value &value) {
  const json::Array &fields = *value.getAsArray();
  format::Type type;
  type.kind = static_cast<format::TypeKind>(*fields[0].getAsInteger());
  type.name = *fields[1].getAsString();
  std::tie(type.size, type.align, type.count) =
      std::tuple(*fields[2].getAsUINT64(), *fields[3].getAsUINT64(), *fields[4].getAsUINT64());
  for (const json::Value &part : drop_begin(fields, 5)) type.element.push_back(type_from_json(part));
  return type;
}

} // namespace

void mark_level(CallInst &call, unsigned level) {
  call.setMetadata(level_mark,
                   MDNode::get(call.getContext(), ValueAsMetadata::get(IRBuilder<>(&call).getInt32(level))));
}

std::optional<unsigned> level_of(const CallInst &call) {
  const MDNode *mark = call.getMetadata(level_mark);
  return mark ? std::optional<unsigned>(mdconst::extract<ConstantInt>(mark->getOperand(0))->getZExtValue())
              : std::nullopt;
}

void Shape::store_in(Function &function) const {
  json::Array fields{levels,      has_teams,      is_loop,
                     has_threads, has_inner_loop, has_signed_counters,
                     has_limits,  why_serial,     json::Array(reduced_inside)};
  for (const Reduced &one : reductions)
    fields.push_back(json::Array{one.name, static_cast<int>(one.role), type_to_json(one.type), one.count, one.first,
                                 one.is_behind_pointer, one.is_logical, one.has_initializer});
  std::string text;
  raw_string_ostream(text) << json::Value(std::move(fields));
  function.addFnAttr(shape_attribute, text);
}

std::optional<Shape> Shape::of(const Function &function) {
  if (!function.hasFnAttribute(shape_attribute)) return std::nullopt;
  const json::Value parsed = cantFail(json::parse(function.getFnAttribute(shape_attribute).getValueAsString()));
  const json::Array &fields = *parsed.getAsArray();
  const auto flag = [&](unsigned position) { return *fields[position].getAsBoolean(); };
  Shape shape{static_cast<unsigned>(*fields[0].getAsInteger()),
              flag(1),
              flag(2),
              flag(3),
              flag(4),
              flag(5),
              flag(6),
              fields[7].getAsString()->str(),
              {},
              {}};
  for (const json::Value &name : *fields[8].getAsArray()) shape.reduced_inside.emplace_back(*name.getAsString());
  for (const json::Value &value : drop_begin(fields, 9)) {
    const json::Array &one = *value.getAsArray();
    shape.reductions.push_back({one[0].getAsString()->str(), static_cast<format::Role>(*one[1].getAsInteger()),
                                type_from_json(one[2]), *one[3].getAsInteger(), *one[4].getAsInteger(),
                                *one[5].getAsBoolean(), *one[6].getAsBoolean(), *one[7].getAsBoolean()});
  }
  return shape;
}

} // namespace oclcc::directives
