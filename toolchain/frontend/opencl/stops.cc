// Ends a work-item of OpenCL C where the C that it calls has failed. Each such call is followed by a test and a return.
//
// A work-item may not leave while its group has barriers ahead. So between barriers it only skips to the end of the
// stretch of code that it is in. There the group votes, and all leave together if one has stopped. The others must
// come to the vote too, so their jumps out of the stretch wait until after it.
#include "frontend/opencl/steps.hpp"

#include "frontend/describe.hpp"

#include <clang/Lex/Lexer.h>

namespace oclcc {

// The group's word holds the number of the vote, so that a work-item that is ahead cannot confuse one that is behind.
const char *const stop_support = R"(typedef struct {
  uint stopped, votes;
  volatile __local uint *group;
} oclkit_stops;
static inline bool oclkit_vote(__private oclkit_stops *self) {
  ++self->votes;
  if (self->stopped) *self->group = self->votes;
  barrier(CLK_LOCAL_MEM_FENCE);
  return self->stopped = *self->group == self->votes;
}
void oclkit_stop(void);
)";

namespace {

bool is_collective(StringRef name) {
  return name == "barrier" || name == "wait_group_events" || name.starts_with("work_group_") ||
         name.starts_with("async_work_group_");
}

const clang::FunctionDecl *called_by(const clang::Stmt &statement) {
  const auto *call = dyn_cast<clang::CallExpr>(&statement);
  return call && call->getDirectCallee() ? call->getDirectCallee()->getCanonicalDecl() : nullptr;
}

/// Functions and statements that contain a call of some kind, directly or not.
class Callers {
public:
  explicit Callers(bool (*is_source)(StringRef)) : is_source_(is_source) {}

  bool has(const clang::Stmt *statement) {
    if (!statement) return false;
    if (const auto known = known_.find(statement); known != known_.end()) return known->second;
    known_[statement] = false; // for recursion, which the link or the driver refuses
    const bool found =
        has(called_by(*statement)) || any_of(statement->children(), [&](const clang::Stmt *part) { return has(part); });
    return known_[statement] = found;
  }
  bool has(const clang::FunctionDecl *function) {
    return function && (function->hasBody() ? has(function->getBody()) : is_source_(function->getName()));
  }

private:
  bool (*is_source_)(StringRef);
  DenseMap<const clang::Stmt *, bool> known_;
};

class StopWriter {
public:
  StopWriter(const clang::ASTContext &context, std::vector<Edit> &edits) : context_(context), edits_(edits) {}

  bool stops(const clang::FunctionDecl &function) { return stopping_.has(&function); }

  /// A driver launches a kernel with numbers and buffers alone, so a kernel that calls one passes a number.
  void rewrite(const clang::FunctionDecl &function, bool is_called) {
    const bool kernel = is_kernel(function), meets = meeting_.has(&function);
    for (const clang::FunctionDecl *declaration : function.redecls())
      if (!kernel || is_called)
        insert(declaration->getFunctionTypeLoc().getRParenLoc(),
               kernel ? ", ulong oclkit_caller" : ", __private oclkit_stops *oclkit_self");
    // It now writes to memory.
    for (const clang::FunctionDecl *declaration : function.redecls())
      for (const clang::Attr *attribute : declaration->attrs())
        if (const clang::SourceLocation name = attribute->getLocation();
            isa<clang::ConstAttr, clang::PureAttr>(attribute) && !attribute->isInherited())
          edits_.push_back({offset(name), past(name) - offset(name), "unused"});

    const auto &body = cast<clang::CompoundStmt>(*function.getBody());
    const clang::QualType result = function.getReturnType();
    has_result_ = !result->isVoidType();
    leave_ = !has_result_ ? "return" : result->isRecordType() ? "return (" + spell(result) + "){}" : "return 0";
    std::string start = kernel ? " oclkit_stops oclkit_own = {0}; __private oclkit_stops *oclkit_self = " : "";
    if (kernel)
      start +=
          is_called ? "oclkit_caller ? (__private oclkit_stops *)(oclkit_caller - 1) : &oclkit_own;" : "&oclkit_own;";
    if (kernel && meets)
      start += " __local uint oclkit_group; oclkit_group = 0; oclkit_own.group = &oclkit_group;"
               " barrier(CLK_LOCAL_MEM_FENCE);";
    if (meets) start += " uint oclkit_jump = 0;" + (has_result_ ? " " + spell(result) + " oclkit_result;" : "");
    // A pragma must come first in its block.
    edits_.push_back(
        {body.hasStoredFPFeatures() ? offset(body.body_front()->getBeginLoc()) : offset(body.getLBracLoc()) + 1, 0,
         start});
    if (meets)
      rewrite_block(body, kernel && !is_called);
    else
      rewrite_plain(&body, {leave_});
  }

private:
  /// Code without barriers.
  struct Stretch {
    std::string escape; ///< what a stopped work-item does
    bool delays_jumps = false;
    SmallPtrSet<const clang::LabelStmt *, 4> labels = {};
    std::string after_vote = {};
  };

  /// The jumps that stay inside a stretch.
  struct Inside {
    bool loop, choice;
  };

  std::uint64_t offset(clang::SourceLocation where) const {
    return context_.getSourceManager().getFileOffset(context_.getSourceManager().getFileLoc(where));
  }
  void insert(clang::SourceLocation before, const std::string &text) { edits_.push_back({offset(before), 0, text}); }
  std::string spell(clang::QualType type) const {
    return context_.removeAddrSpaceQualType(type).getUnqualifiedType().getAsString(context_.getPrintingPolicy());
  }

  /// The part of a macro's use that stands for an end of an expression: an argument if it lies in one, else the whole.
  clang::SourceLocation last_token(clang::SourceLocation where) const {
    const clang::SourceManager &sources = context_.getSourceManager();
    while (where.isMacroID())
      where = sources.isMacroArgExpansion(where) ? sources.getImmediateSpellingLoc(where)
                                                 : sources.getImmediateExpansionRange(where).getEnd();
    return where;
  }
  std::uint64_t past(clang::SourceLocation token) const {
    token = last_token(token);
    return offset(token) + clang::Lexer::MeasureTokenLength(token, context_.getSourceManager(), context_.getLangOpts());
  }

  /// clang's range of most statements stops before their semicolon.
  std::uint64_t past(const clang::Stmt &statement) const {
    const clang::Stmt *last = &statement;
    while (isa<clang::IfStmt, clang::ForStmt, clang::WhileStmt, clang::SwitchStmt, clang::SwitchCase, clang::LabelStmt,
               clang::AttributedStmt>(last))
      for (const clang::Stmt *part : last->children()) last = part;
    if (isa<clang::CompoundStmt, clang::DeclStmt, clang::NullStmt>(last)) return past(last->getEndLoc());
    return past(
        clang::Lexer::findNextToken(last_token(last->getEndLoc()), context_.getSourceManager(), context_.getLangOpts())
            ->getLocation());
  }

  std::string new_label() { return "oclkit_vote_" + std::to_string(++count_); }
  std::string vote(const std::string &label) const {
    return " " + label + ": if (oclkit_vote(oclkit_self)) " + leave_ + ";";
  }

  /// Puts statements between the evaluation of an expression and the use of its value.
  void follow(const clang::Expr &expression, const std::string &statements, function_ref<void()> rewrite_inside) {
    const bool has_value = !expression.getType()->isVoidType();
    insert(expression.getBeginLoc(), has_value ? "({ " + spell(expression.getType()) + " oclkit_value = " : "({ ");
    rewrite_inside();
    edits_.push_back({past(expression.getEndLoc()), 0, ";" + statements + (has_value ? " oclkit_value; })" : " })")});
  }

  void rewrite_call(const clang::CallExpr &call, const std::string &escape, function_ref<void()> rewrite_arguments) {
    const clang::FunctionDecl &callee = *called_by(call);
    if (!callee.hasBody())
      return edits_.push_back({offset(call.getBeginLoc()), past(call.getEndLoc()) - offset(call.getBeginLoc()),
                               "oclkit_self->stopped = 1"});
    follow(call, " if (oclkit_self->stopped) " + escape + ";", [&] {
      rewrite_arguments();
      insert(call.getRParenLoc(), is_kernel(*callee.getDefinition()) ? ", (ulong)oclkit_self + 1" : ", oclkit_self");
    });
  }

  static bool leaves(const clang::Stmt &statement, const Stretch &stretch, Inside inside) {
    if (const auto *jump = dyn_cast<clang::GotoStmt>(&statement))
      return !stretch.labels.contains(jump->getLabel()->getStmt());
    return isa<clang::ReturnStmt>(statement) || (isa<clang::ContinueStmt>(statement) && !inside.loop) ||
           (isa<clang::BreakStmt>(statement) && !inside.loop && !inside.choice);
  }

  void delay(const clang::Stmt &jump, Stretch &stretch) {
    const std::string number = std::to_string(++count_);
    const auto *exit = dyn_cast<clang::ReturnStmt>(&jump);
    const auto *far = dyn_cast<clang::GotoStmt>(&jump);
    const std::string later = exit                          ? (has_result_ ? "return oclkit_result" : "return")
                              : far                         ? "goto " + far->getLabel()->getNameAsString()
                              : isa<clang::BreakStmt>(jump) ? "break"
                                                            : "continue";
    stretch.after_vote += " if (oclkit_jump == " + number + ") { oclkit_jump = 0; " + later + "; }";
    const std::string now = " oclkit_jump = " + number + "; " + stretch.escape + "; }";
    const std::uint64_t begin = offset(jump.getBeginLoc()), end = past(jump);
    if (!exit || !exit->getRetValue()) return edits_.push_back({begin, end - begin, "{" + now});
    edits_.push_back({begin, past(jump.getBeginLoc()) - begin, has_result_ ? "{ oclkit_result = (" : "{ ("});
    rewrite_plain(exit->getRetValue(), stretch, {});
    edits_.push_back({end - 1, 1, ");" + now});
  }

  void rewrite_plain(const clang::Stmt *statement, Stretch &stretch, Inside inside) {
    if (!statement || !seen_.insert(statement).second) return;
    if (stretch.delays_jumps && leaves(*statement, stretch, inside)) return delay(*statement, stretch);
    inside.loop |= isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt>(statement);
    inside.choice |= isa<clang::SwitchStmt>(statement);
    const auto rewrite_parts = [&] {
      for (const clang::Stmt *part : statement->children()) rewrite_plain(part, stretch, inside);
    };
    if (stopping_.has(called_by(*statement)))
      rewrite_call(cast<clang::CallExpr>(*statement), stretch.escape, rewrite_parts);
    else
      rewrite_parts();
  }
  void rewrite_plain(const clang::Stmt *statement, Stretch stretch) { rewrite_plain(statement, stretch, {}); }

  /// After a kernel's last barrier no vote is needed, unless a goto leads back.
  void rewrite_stretch(ArrayRef<const clang::Stmt *> statements, bool is_last) {
    if (none_of(statements, [&](const clang::Stmt *statement) { return stopping_.has(statement); })) return;
    const std::string label = new_label();
    Stretch stretch{"goto " + label, true};
    SmallVector<const clang::Stmt *> jumps;
    for (const clang::Stmt *statement : statements)
      walk(statement, [&](const clang::Stmt &part) {
        if (const auto *target = dyn_cast<clang::LabelStmt>(&part)) stretch.labels.insert(target);
        if (isa<clang::GotoStmt>(part)) jumps.push_back(&part);
      });
    if (is_last && none_of(jumps, [&](const clang::Stmt *jump) { return leaves(*jump, stretch, {}); }))
      stretch = {leave_};
    for (const clang::Stmt *statement : statements) rewrite_plain(statement, stretch, {});
    if (stretch.delays_jumps) edits_.push_back({past(*statements.back()), 0, vote(label) + stretch.after_vote});
  }

  void rewrite_block(const clang::CompoundStmt &block, bool is_whole_kernel) {
    SmallVector<const clang::Stmt *> stretch;
    for (const clang::Stmt *statement : block.body()) {
      if (!meeting_.has(statement)) {
        stretch.push_back(statement);
        continue;
      }
      rewrite_stretch(std::exchange(stretch, {}), false);
      rewrite_shared(statement);
    }
    rewrite_stretch(stretch, is_whole_kernel);
  }

  /// The token before `part`, if that is a branch or the body of `whole`.
  static clang::SourceLocation opening(const clang::Stmt &whole, const clang::Stmt *part) {
    if (const auto *choice = dyn_cast<clang::IfStmt>(&whole); choice && part != choice->getCond())
      return part == choice->getThen() ? choice->getRParenLoc() : choice->getElseLoc();
    if (const auto *loop = dyn_cast<clang::ForStmt>(&whole); loop && part == loop->getBody())
      return loop->getRParenLoc();
    if (const auto *loop = dyn_cast<clang::WhileStmt>(&whole); loop && part == loop->getBody())
      return loop->getRParenLoc();
    if (const auto *loop = dyn_cast<clang::DoStmt>(&whole); loop && part == loop->getBody()) return loop->getDoLoc();
    if (const auto *choice = dyn_cast<clang::SwitchStmt>(&whole); choice && part == choice->getBody())
      return choice->getRParenLoc();
    return {};
  }

  /// For code that the whole group comes to.
  void rewrite_shared(const clang::Stmt *statement) {
    if (!stopping_.has(statement)) return;
    if (const auto *block = dyn_cast<clang::CompoundStmt>(statement)) return rewrite_block(*block, false);
    const auto *logical = dyn_cast<clang::BinaryOperator>(statement);
    const bool calls = stopping_.has(called_by(*statement));
    if (!meeting_.has(statement) && (calls || isa<clang::AbstractConditionalOperator, clang::StmtExpr>(statement) ||
                                     (logical && logical->isLogicalOp()))) {
      const std::string label = new_label();
      return follow(cast<clang::Expr>(*statement), vote(label), [&] { rewrite_plain(statement, {"goto " + label}); });
    }
    const auto rewrite_parts = [&] {
      for (const clang::Stmt *part : statement->children()) {
        if (!stopping_.has(part)) continue;
        const clang::SourceLocation before = opening(*statement, part);
        if (before.isInvalid() || meeting_.has(part)) {
          rewrite_shared(part);
          continue;
        }
        edits_.push_back({past(before), 0, " {"});
        rewrite_stretch(part, false);
        edits_.push_back({past(*part), 0, " }"});
      }
    };
    if (!calls) return rewrite_parts();
    // A function with barriers has held its own vote.
    const auto &call = cast<clang::CallExpr>(*statement);
    if (meeting_.has(called_by(call))) return rewrite_call(call, leave_, rewrite_parts);
    const std::string label = new_label();
    follow(call, vote(label), [&] { rewrite_call(call, "goto " + label, rewrite_parts); });
  }

  const clang::ASTContext &context_;
  std::vector<Edit> &edits_;
  Callers stopping_{[](StringRef name) { return name == stop_marker; }}, meeting_{is_collective};
  SmallPtrSet<const clang::Stmt *, 32> seen_;
  std::string leave_;
  bool has_result_ = false;
  unsigned count_ = 0;
};

} // namespace

void add_stops(Outline &outline, ArrayRef<const clang::ValueDecl *> declarations, const clang::ASTContext &context) {
  std::set<size_t> used;
  for (const Outline::Part &part : outline.parts) used.insert(part.uses.begin(), part.uses.end());
  StopWriter writer(context, outline.stops);
  for (const auto &[position, declaration] : enumerate(declarations)) {
    const auto *function = dyn_cast<clang::FunctionDecl>(declaration);
    // Only the edits call it.
    if (declaration->getName() == "oclkit_vote") outline.parts[position].removal.reset();
    if (!function || !writer.stops(*function)) continue;
    writer.rewrite(*function, used.count(position) != 0);
    outline.parts[position].takes_caller = is_kernel(*function) && used.count(position) != 0;
  }
}

} // namespace oclcc
