// Subroutines as kernels: what each dummy argument is to the host, and the thunk that passes it as Fortran expects.
#include "format/descriptor.hpp"
#include "format/element.hpp"
#include "frontend/directives/capture.hpp"
#include "frontend/fortran/steps.hpp"
#include "link/reductions.hpp"
#include "support/ir.hpp"

namespace oclcc::fortran {
namespace {

using format::Role;

class Entry {
public:
  Entry(Function &code, const Procedure &procedure, const Directive *directive, KnownWrites &writes)
      : code_(code), procedure_(procedure), directive_(directive), writes_(writes) {
    for (const Dummy &dummy : procedure.dummies) dummies_.push_back(dummy.parameter.name);
    symbol_.name = procedure.name;
    symbol_.location = location_of(code);
    symbol_.spelling = "subroutine " + symbol_.name + "(" + join(dummies_, ", ") + ")";
    symbol_.linkage = directive ? format::Linkage::strong : format::Linkage::internal;
    symbol_.kernel = directive != nullptr;
    symbol_.prototyped = false;
    symbol_.thunk = ("__oclkit_thunk." + code.getName()).str();
  }

  format::Function make(const Source &source) {
    order_parameters();
    for (const StringRef name : order_) describe(name);
    add_shapes();
    if (!procedure_.result_spelling.empty())
      problem_ = in_quotes(symbol_.name) + " cannot be a kernel: it is a function; make it a subroutine";
    if (problem_.empty()) match_arguments();
    if (directive_ && !problem_.empty()) fail(symbol_.location, problem_);
    make_thunk();
    for (const format::Parameter &parameter : symbol_.parameters)
      if (parameter.role == Role::custom)
        add_reduction_thunks(code_, procedure_, parameter, reduction_named(parameter.name), *directive_, source);
    return symbol_;
  }

private:
  std::string about(StringRef name) const {
    return "argument " + in_quotes(name) + " of kernel " + in_quotes(symbol_.name);
  }

  void refuse(StringRef name, const Twine &why) {
    if (problem_.empty()) problem_ = (about(name) + " " + why).str();
  }

  /// The indices come first, wherever the subroutine has them.
  void order_parameters() {
    const auto assign = [&](StringRef name, Role role) {
      if (!is_contained(dummies_, name))
        fail(directive_->location, in_quotes(name) + " is not an argument of " + in_quotes(symbol_.name));
      if (!roles_.try_emplace(name, role).second) fail(directive_->location, in_quotes(name) + " is named twice");
    };
    if (directive_) {
      for (const std::string &name : directive_->indices) assign(order_.emplace_back(name), Role::index);
      for (const auto &[name, reduction] : directive_->reductions) assign(name, reduction.role);
    }
    for (const StringRef name : dummies_)
      if (!is_contained(order_, name)) order_.push_back(name);
  }

  void describe(StringRef name) {
    const Dummy &dummy = dummy_named(name);
    format::Parameter &parameter = symbol_.parameters.emplace_back();
    parameter.name = name.str();
    if (!dummy.is_data) return refuse(name, "is a procedure or a label, which a host cannot pass");
    parameter = dummy.parameter;
    for (format::Extent &extent : parameter.extents)
      for (format::Term &term : extent)
        if (term.op == format::Term::Op::parameter) term.value = find(order_, dummies_[term.value]) - order_.begin();
    if (dummy.has_descriptor && (parameter.rank == 0 || parameter.type.kind == format::TypeKind::array))
      return refuse(
          name, "is allocatable, a pointer, of assumed rank or an assumed-shape array of strings; declare it as in '" +
                    name + "(:)' or '" + name + "(n)'");
    if (parameter.type.name == format::descriptor_name)
      return refuse(name, "is " + in_quotes(parameter.spelling) + ", which has no fixed layout that a host could pass");

    const bool has_bounds = dummy.is_scalar || !parameter.extents.empty();
    if (parameter.type.kind == format::TypeKind::array) {
      if (has_bounds)
        parameter.extents.push_back({{format::Term::Op::constant, static_cast<std::int64_t>(parameter.type.count)}});
      parameter.type = format::Type(parameter.type.element[0]);
    }
    if (dummy.is_scalar && !dummy.is_value && parameter.type.holds_descriptors())
      parameter.extents.push_back({{format::Term::Op::constant, 1}});
    const bool scalar = has_bounds && parameter.extents.empty();
    const bool logical = StringRef(parameter.spelling).starts_with("logical");
    parameter.role = roles_.count(name) ? roles_[name] : scalar ? Role::value : Role::buffer;
    // To the link, a pointer that is no buffer is the address of a value's bytes.
    if (const format::Type &type = parameter.type; scalar && type.kind == format::TypeKind::pointer)
      parameter.type = {format::TypeKind::array, type.name, type.size, type.align, 1, {type}, {}};
    if (parameter.role == Role::index &&
        (!scalar || !StringRef(parameter.spelling).starts_with("integer") || parameter.type.size > 8))
      refuse(name, "is " + in_quotes(parameter.spelling) + ", but an index must be an integer");
    if (!parameter.is_reduction()) return;
    const Directive::Reduction &reduction = reduction_named(name);
    if (dummy.is_value || dummy.intent_in != dummy.intent_out)
      refuse(name, "is a reduction, so it must be read and written: intent(inout), or no intent");
    if (parameter.role == Role::custom) {
      parameter.operation = reduction.procedure + ", " + reduction.identity;
      parameter.thunks = thunks_name(code_.getName(), symbol_.parameters.size() - 1);
    } else if (logical != reduction.is_logical) {
      refuse(name, "is " + in_quotes(parameter.spelling) + ", but its reduction is for " +
                       (logical ? "numbers" : "logical values"));
    }
    for (const format::Extent &extent : parameter.extents)
      parameter.count *= std::max<std::int64_t>(format::evaluate(extent, {}).value_or(0), 0);
    if (!has_bounds || (!scalar && format::evaluate(parameter.extents[0], {}) == 0))
      refuse(name, "is a reduction, so it must be a scalar, or have bounds that follow from the integer arguments");
  }

  /// As format::Parameter::rank says.
  void add_shapes() {
    const auto add = [&](const std::string &name) -> format::Parameter & {
      format::Parameter &number = symbol_.parameters.emplace_back();
      number.name = name;
      number.type = format::scalar_of({oclkit::Element::signed_integer, 8}).type(number.spelling = "long");
      return number;
    };
    for (const auto &[position, name] : enumerate(order_)) {
      const unsigned rank = symbol_.parameters[position].rank;
      if (rank == 0) continue;
      shapes_[name] = symbol_.parameters.size();
      add((name + ".offset").str()).is_offset = true;
      for (unsigned d = 1; d <= rank; ++d)
        for (const char *part : {".extent", ".stride"}) add((name + part + Twine(d)).str());
    }
  }

  Value *make_descriptor(IRBuilderBase &builder, const format::Parameter &array, Value *buffer) {
    Argument *next = builder.GetInsertBlock()->getParent()->getArg(shapes_[array.name] + 1);
    const auto take = [&] { return builder.CreateLoad(builder.getInt64Ty(), next++); };
    Value *size = builder.getInt64(array.type.size), *one = builder.getInt64(1);
    SmallVector<Value *> words{one, builder.CreateInBoundsPtrAdd(buffer, take()), size};
    for (unsigned d = 0; d < array.rank; ++d) words.append({one, take(), builder.CreateNSWMul(take(), size)});
    using directives::Capture;
    return Capture{array.name, Capture::descriptor, 0, array.rank, format::type_code(array.type), Capture::plain,
                   false,      array.is_contiguous}
        .receive(builder, words);
  }

  const Directive::Reduction &reduction_named(StringRef name) const {
    return find_if(directive_->reductions, [&](const auto &named) { return named.first == name; })->second;
  }

  const Dummy &dummy_named(StringRef name) const { return procedure_.dummies[find(dummies_, name) - dummies_.begin()]; }
  format::Parameter &parameter_named(StringRef name) { return symbol_.parameters[find(order_, name) - order_.begin()]; }

  /// A complex with `value` may take two arguments in the IR. After all the dummies come the lengths of characters.
  void match_arguments() {
    unsigned next = 0;
    for (const StringRef name : dummies_) {
      format::Parameter &parameter = parameter_named(name);
      const Dummy &dummy = dummy_named(name);
      std::uint64_t offset = 0;
      do {
        if (next == code_.arg_size()) return refuse(name, "is passed in a way that oclcc does not know");
        const Argument &argument = *code_.getArg(next++);
        pieces_.push_back({name, offset});
        const bool by_address = argument.getType()->isPointerTy();
        offset += by_address ? parameter.type.size : code_.getDataLayout().getTypeAllocSize(argument.getType());
        if (by_address && !dummy.is_value) note_uses(parameter, dummy, argument);
      } while (offset < parameter.type.size);
    }
  }

  void note_uses(format::Parameter &parameter, const Dummy &dummy, const Argument &argument) {
    if (parameter.role != Role::buffer) return;
    if (parameter.rank != 0) return void(parameter.read_only = dummy.intent_in && !dummy.intent_out);
    const Writes writes = find_writes(argument, writes_);
    parameter.read_only = !dummy.intent_out && (dummy.intent_in || (!writes.first && !writes.unknown));
  }

  /// A copy that only the thunk calls is known to be given buffers.
  Function *callee() const {
    if (!directive_) return &code_;
    ValueToValueMapTy map;
    Function *copy = CloneFunction(&code_, map);
    copy->setName(code_.getName() + ".kernel");
    copy->setLinkage(GlobalValue::InternalLinkage);
    separate_arguments(*copy);
    return copy;
  }

  Value *argument_for(IRBuilderBase &builder, StringRef name, std::uint64_t offset, Type *type) {
    const format::Parameter &parameter = parameter_named(name);
    Value *address = builder.GetInsertBlock()->getParent()->getArg(&parameter - symbol_.parameters.data() + 1);
    if (parameter.rank != 0)
      return make_descriptor(builder, parameter, builder.CreateLoad(builder.getPtrTy(), address));
    if (parameter.is_pointer()) return builder.CreateLoad(builder.getPtrTy(), address);
    const Align align(parameter.type.align);
    const bool is_c_ptr = format::innermost(parameter.type).kind == format::TypeKind::pointer;
    if (!type->isPointerTy() || (is_c_ptr && dummy_named(name).is_value))
      return builder.CreateAlignedLoad(type, byte_offset(builder, address, offset), commonAlignment(align, offset));
    if (!dummy_named(name).is_value) return address;
    Value *copy = allocate(builder, parameter.type.size, align);
    builder.CreateMemCpy(copy, align, address, align, parameter.type.size);
    return copy;
  }

  void call_subroutine(IRBuilderBase &builder) {
    SmallVector<Value *> arguments;
    for (const auto &[name, offset] : pieces_)
      arguments.push_back(argument_for(builder, name, offset, code_.getArg(arguments.size())->getType()));
    for (const StringRef name : dummies_)
      if (arguments.size() < code_.arg_size() && parameter_named(name).type.name == "char" &&
          parameter_named(name).rank == 0)
        arguments.push_back(builder.getInt64(dummy_named(name).parameter.type.size));
    if (arguments.size() != code_.arg_size())
      return forbid(builder,
                    "the arguments of " + in_quotes(symbol_.name) + " are passed in a way that oclcc does not know");
    CallInst *call = builder.CreateCall(callee(), arguments);
    call->setAttributes(code_.getAttributes().removeFnAttributes(builder.getContext()));
    for (const auto &[position, piece] : enumerate(pieces_)) {
      const format::Parameter &parameter = parameter_named(piece.first);
      if (parameter.is_pointer() || dummy_named(piece.first).is_value) continue;
      const std::string problem =
          about(parameter.name) + " is written here, but " +
          (parameter.role == Role::index ? "it is an index; copy it to a local variable"
                                         : "a scalar is passed by value; make it a reduction, as in 'reduce(+:" +
                                               parameter.name + ")', an array of one element, or a local variable");
      call->addParamAttr(position, Attribute::get(builder.getContext(), by_value_attribute, problem));
    }
  }

  void make_thunk() {
    IRBuilder<> builder(code_.getContext());
    Function *thunk = start_function(builder, *code_.getParent(), symbol_.thunk,
                                     SmallVector<Type *>(symbol_.parameters.size() + 1, builder.getPtrTy()));
    if (problem_.empty())
      call_subroutine(builder);
    else
      forbid(builder, problem_);
    inherit_context(*thunk, code_);
  }

  Function &code_;
  const Procedure &procedure_;
  const Directive *directive_;
  KnownWrites &writes_;
  SmallVector<StringRef> dummies_, order_;
  StringMap<Role> roles_;
  StringMap<size_t> shapes_;                                ///< where the parameters for each assumed-shape array start
  SmallVector<std::pair<StringRef, std::uint64_t>> pieces_; ///< for each argument in the IR: a dummy, and a place in it
  format::Function symbol_;
  std::string problem_;
};

/// The function whose statement follows a directive.
const Function &subject_of(const Directive &directive, const Module &module) {
  for (const Function &function : module)
    if (const format::Location at = location_of(function);
        at.file == directive.location.file && at.line == directive.next_statement && !function.hasLinkOnceLinkage())
      return function;
  fail(directive.location, "'!$ocl kernel' must be directly above a subroutine that is external or in a module, not "
                           "inside a main program or another procedure");
}

} // namespace

format::Location location_of(const Function &function) {
  const DISubprogram *source = function.isDeclaration() ? nullptr : function.getSubprogram();
  return source ? format::Location{source->getFilename().str(), source->getLine()} : format::Location{};
}

SmallPtrSet<const Argument *, 4> find_reductions(const Module &module, const Source &source,
                                                 ArrayRef<Directive> directives) {
  SmallPtrSet<const Argument *, 4> found;
  for (const Directive &directive : directives) {
    if (directive.reductions.empty()) continue;
    const Function &code = subject_of(directive, module);
    for (const Procedure &procedure : source.procedures) {
      if (!procedure.is_outermost || procedure.linker_name != code.getName()) continue;
      // A value may take two arguments, but each address takes one.
      auto addresses = make_filter_range(code.args(), [](const Argument &a) { return a.getType()->isPointerTy(); });
      auto next = addresses.begin();
      for (const Dummy &dummy : procedure.dummies) {
        if (dummy.is_value && !StringRef(dummy.parameter.spelling).starts_with("type")) continue;
        if (next == addresses.end() || dummy.is_value) break;
        if (is_contained(make_first_range(directive.reductions), dummy.parameter.name)) found.insert(&*next);
        ++next;
      }
    }
  }
  return found;
}

std::vector<format::Function> add_entries(Module &module, const Source &source, ArrayRef<Directive> directives) {
  MapVector<const Function *, const Directive *> marked;
  for (const Directive &directive : directives)
    if (directive.kernel && !marked.insert({&subject_of(directive, module), &directive}).second)
      fail(directive.location, "this subroutine already has a '!$ocl kernel'");
  std::multimap<std::uint32_t, format::Function> by_line;
  KnownWrites writes;
  for (const Procedure &procedure : source.procedures) {
    Function *code = procedure.is_outermost ? module.getFunction(procedure.linker_name) : nullptr;
    if (!code || code->isDeclaration()) continue;
    by_line.emplace(location_of(*code).line, Entry(*code, procedure, marked.lookup(code), writes).make(source));
    marked.erase(code);
  }
  for (const auto &[function, directive] : marked)
    fail(directive->location, in_quotes(function->getSubprogram()->getName()) +
                                  " cannot be a kernel: it is a main program, or is inside one or another procedure; "
                                  "move it to a module, or make it external");
  std::vector<format::Function> entries;
  append_range(entries, make_second_range(by_line));
  return entries;
}

} // namespace oclcc::fortran
