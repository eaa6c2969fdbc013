// The flow of one reduction's partial result through a flattened kernel.
#pragma once

#include "checks/expressions.hpp"
#include "format/module.hpp"
#include "support/diagnostics.hpp"

namespace oclcc::checks {

/// Follows the reduction's address to its loads and stores, and what those load to its uses. A subclass says which uses
/// are part of the update.
class PartialFlow {
public:
  PartialFlow(Function &item, const format::Kernel &kernel, unsigned position)
      : item_(item), kernel_(kernel), parameter_(kernel.parameters[position]), position_(position) {}
  virtual ~PartialFlow() = default;

  /// Reports the first misuse, if there is one.
  void check(Errors &errors);
  /// The same, without a report.
  bool passes();

protected:
  /// Whether the instruction, which uses a partial result, gives another one. If not it has called `refuse`, or has
  /// dealt with the use itself.
  virtual bool updates(const Instruction &user) = 0;
  /// Called once all partial results are known.
  virtual void check_updates() = 0;
  virtual bool allows(AtomicRMWInst::BinOp operation) const = 0;
  /// The two messages: for a wrong update, and for a use outside the update.
  virtual std::string wrong_update() const = 0;
  virtual std::string wrong_use() const = 0;

  bool is_partial(const Value *value) const { return partials_.contains(value); }
  bool is_address(const Value *value) const { return addresses_.contains(value); }
  void refuse(const Instruction &where, const std::string &problem);
  /// Follows one more value that holds the partial result.
  void add_partial(const Value &value);
  std::string name() const { return in_quotes(parameter_.name); }

  Function &item_;
  const format::Kernel &kernel_;
  const format::Parameter &parameter_;
  SetVector<const Value *> partials_;
  SmallVector<const Instruction *> writes_; ///< stores, memsets and copies to the reduction

private:
  void follow_address(const Value &address);
  void follow_use(const Use &use);
  void check_elements();

  unsigned position_;
  DenseSet<const Value *> addresses_;
  SmallVector<const Instruction *> reads_, copies_;
  Expressions expressions_;
  const Instruction *misuse_ = nullptr;
  std::string problem_;
};

/// For a sum, a product or a bitwise operator.
void check_operator(Function &item, const format::Kernel &kernel, unsigned position, Errors &errors);
/// Also notes in the parameter how partial results start and are combined.
void check_extreme(Function &item, format::Kernel &kernel, unsigned position, Errors &errors);
/// Whether the kernel uses an integer as a truth value, as in `found = found || x > 0`. Notes that in the parameter.
bool adopt_truth(Function &item, format::Kernel &kernel, unsigned position);
void check_custom(Function &item, const format::Kernel &kernel, unsigned position, Errors &errors);

} // namespace oclcc::checks
