// As much of flang's parse tree and symbols as it takes to cut regions out of a file. The program in reader/ writes it.
#pragma once

#include "format/signature.hpp"

namespace oclcc::fortran {

// clang-format off
/// Each kind of node, and its class in flang's parser. The children of any other class belong to the node above it.
#define OCLCC_FORTRAN_NODES(X) \
  X(main_program, MainProgram) X(subroutine, SubroutineSubprogram) X(function, FunctionSubprogram) \
  X(separate_procedure, SeparateModuleSubprogram) X(module, Module) X(submodule, Submodule) X(block_data, BlockData) \
  X(specification_part, SpecificationPart) X(execution_part, ExecutionPart) X(internal_part, InternalSubprogramPart) \
  X(module_part, ModuleSubprogramPart) X(use, UseStmt) X(implicit, ImplicitStmt) X(type_definition, DerivedTypeDef) \
  X(interface_block, InterfaceBlock) X(interface_body, InterfaceBody) X(statement_function, StmtFunctionStmt) \
  X(format, FormatStmt) X(components, ComponentDefStmt) X(entity, EntityDecl) X(access_item, AccessId) \
  X(only_item, Only) X(construct, ExecutionPartConstruct) X(do_construct, DoConstruct) \
  X(bounds, LoopControl::Bounds) X(concurrent, LoopControl::Concurrent) X(concurrent_header, ConcurrentHeader) \
  X(control, ConcurrentControl) X(local, LocalitySpec::Local) X(local_init, LocalitySpec::LocalInit) \
  X(shared, LocalitySpec::Shared) X(reduce, LocalitySpec::Reduce) X(if_construct, IfConstruct) \
  X(else_if, IfConstruct::ElseIfBlock) X(else_block, IfConstruct::ElseBlock) X(case_block, CaseConstruct::Case) \
  X(if_statement, IfStmt) X(associate, AssociateConstruct) X(association, Association) X(where_statement, WhereStmt) \
  X(where_construct, WhereConstruct) X(action, ActionStmt) X(assignment, AssignmentStmt) X(call_statement, CallStmt) \
  X(exit, ExitStmt) X(cycle, CycleStmt) X(go_to, GotoStmt) X(return_statement, ReturnStmt) \
  X(continue_statement, ContinueStmt) X(expression, Expr) X(add, Expr::Add) X(subtract, Expr::Subtract) \
  X(variable, Variable) X(designator, Designator) \
  X(component, StructureComponent) X(element, ArrayElement) X(substring, Substring) X(triplet, SubscriptTriplet) \
  X(call, Call) X(argument, ActualArgSpec) X(keyword, Keyword) X(array_constructor, ArrayConstructor) \
  X(literal, LiteralConstant) X(name, Name) X(allocation, Allocation)
// clang-format on

struct Node {
#define OCLCC_ENUMERATOR(kind, type) kind,
  enum Kind : std::int32_t { file, statement, OCLCC_FORTRAN_NODES(OCLCC_ENUMERATOR) };
#undef OCLCC_ENUMERATOR

  std::int32_t kind = file;
  std::uint32_t begin = 0, end = 0; ///< in Tree::text. Brackets at either end may be left out, but for an expression's
  std::int32_t symbol = -1;         ///< of a name, after `use` and host association
  std::int32_t rank = 0;            ///< of an expression or a variable
  std::int32_t type = -1;           ///< of the same: one number for each intrinsic type and kind
  std::vector<Node> children;
};

struct Symbol {
  enum Kind : std::int32_t { variable, constant, procedure, type_name, common_block, unknown, other };
  enum Flag : std::uint32_t {
    in_module = 1 << 0,
    in_construct = 1 << 1, ///< of a `block`, an `associate` or the like
    is_dummy = 1 << 2,     ///< or a function's result
    is_saved = 1 << 3,
    is_allocatable = 1 << 4,
    is_pointer = 1 << 5,
    is_target = 1 << 6,
    is_optional = 1 << 7,
    is_contiguous = 1 << 8,
    is_assumed_size = 1 << 9,
    is_polymorphic = 1 << 10,
    is_alias = 1 << 11, ///< by `associate` or `equivalence`
    is_input = 1 << 12, ///< intent(in), or `value`
    is_implicit = 1 << 13,
    is_declared = 1 << 14, ///< its scope has a constant with `declared_prefix` and its name
    is_pure = 1 << 15,
    is_elemental = 1 << 16,
    is_intrinsic = 1 << 17,
    is_generic = 1 << 18,
    is_external = 1 << 19, ///< with no explicit interface
    is_parent = 1 << 20,   ///< the component for the type that is extended
    is_inquiry = 1 << 21,
  };
  static constexpr std::int64_t varies = INT64_MIN;

  std::int32_t kind = other;
  std::uint32_t flags = 0;
  std::string name, linker_name, module;
  std::int64_t position = -1; ///< in Tree::text, if the file declares it
  std::string category;       ///< "real" or the like; "type" for a derived type
  std::int32_t kind_number = 0, type = -1, block = -1;
  std::int64_t size = 0; ///< of a common block, or of an element of an intrinsic type; `varies` for some characters
  std::vector<std::int64_t> lower, upper;
  std::string value;
  /// A type's components, a procedure's dummies, or what a generic or a binding stands for.
  std::vector<std::int32_t> members;

  bool has(std::uint32_t some) const { return (flags & some) != 0; }
  unsigned rank() const { return lower.size(); }
};

constexpr const char *declared_prefix = "oclkit_on_";

struct Tree {
  /// After the prescanner: in lower case, with no comments, and with a line for each statement or directive.
  std::string text;
  std::vector<oclkit::format::Location> lines;
  std::vector<std::string> files;
  /// Each has the line of the text that it concerns, or 0.
  struct Error {
    std::uint32_t line = 0;
    std::string text;
  };
  std::vector<Error> errors;
  bool is_parsed = false;
  Node root;
  std::vector<Symbol> symbols;
};

std::string encode(const Tree &tree);
Tree decode_tree(const std::string &bytes);

} // namespace oclcc::fortran
