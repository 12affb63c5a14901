#include "kaleidoscope/check/checker.h"

#include "kaleidoscope/messages.h"
#include "support/failure.h"
#include "support/nearest_name.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::kaleidoscope {
namespace {

class Checker {
public:
  Checker(Item& item, const Functions& functions, Diagnostics& diagnostics)
      : item_(item), functions_(functions), diagnostics_(diagnostics) {}

  void run() {
    if (item_.prototype)
      for (const Variable& parameter : item_.prototype->parameters)
        if (bind(parameter)) diagnostics_.report(parameter.range, msg::RepeatedParameter, parameter.name);
    check(item_.body);
  }

private:
  void check(Expr* expr) {
    if (!expr || diagnostics_.hasGivenUp()) return;
    const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    // The parser reads a chain such as a + b + c in a loop, so its own limit does not see that depth.
    if (depth_ <= MaxDepth) return std::visit([&](auto& form) { check(form, expr->range); }, expr->form);
    diagnostics_.report(expr->range, msg::TooDeep, MaxDepth);
    diagnostics_.giveUp();
  }

  void checkEach(llvm::ArrayRef<Expr*> exprs) {
    for (Expr* expr : exprs) check(expr);
  }

  void check(Number& /*number*/, SourceRange /*range*/) {}
  void check(Assign& assign, SourceRange /*range*/) { checkEach({assign.target, assign.value}); }
  void check(Negate& negate, SourceRange /*range*/) { check(negate.operand); }
  void check(Arithmetic& both, SourceRange /*range*/) { checkEach({both.left, both.right}); }
  void check(If& choice, SourceRange /*range*/) {
    checkEach({choice.condition, choice.whenTrue, choice.whenFalse});
  }
  void check(For& loop, SourceRange /*range*/) {
    checkScope(loop.variable, {loop.condition, loop.step, loop.body});
  }
  void check(Var& var, SourceRange /*range*/) { checkScope(var.variables, var.body); }

  void check(Use& use, SourceRange range) {
    use.variable = visible_.lookup(use.name);
    if (use.variable) return;
    NearestName nearest(use.name);
    for (const auto& [name, variable] : visible_)
      if (variable) nearest.consider(name);
    diagnostics_.report(range, msg::UnknownVariable, use.name, suggestion(nearest.best()))
        .fix(nearest.best());
  }

  void check(Call& call, SourceRange range) {
    const std::optional<Function> callee = functions_.find(call.callee, item_);
    const size_t given = call.arguments.size();
    if (!callee)
      reportUnknown(call.callee, range);
    else if (const size_t wanted = callee->parameterCount.value_or(given); wanted != given)
      diagnostics_.report(range, msg::ArgumentCount, call.callee, counted(wanted, "argument"), given)
          .note(callee->declaration, msg::DeclaredHere, call.callee);
    item_.callees.push_back(call.callee);
    checkEach(call.arguments);
  }

  void reportUnknown(llvm::StringRef callee, SourceRange range) {
    if (isOperatorName(callee)) {
      diagnostics_.report(range, msg::UnknownOperator, callee.drop_back(), callee.take_back());
      return;
    }
    NearestName nearest(callee);
    for (const llvm::StringRef name : functions_.names()) nearest.consider(name);
    if (item_.prototype && !isOperatorName(item_.prototype->name)) nearest.consider(item_.prototype->name);
    Diagnostics::Builder reported =
        diagnostics_.report(range, msg::UnknownFunction, callee, suggestion(nearest.best()))
            .fix(nearest.best());
    if (nearest.best().empty()) reported.note({}, msg::DeclareFirst);
  }

  /// Each variable comes into sight after its own initial value, and leaves it after `inside`.
  void checkScope(llvm::ArrayRef<Variable> variables, llvm::ArrayRef<Expr*> inside) {
    llvm::SmallVector<const Variable*, 4> hidden;
    for (const Variable& variable : variables) {
      check(variable.initial);
      hidden.push_back(bind(variable));
    }
    checkEach(inside);
    for (const Variable& variable : llvm::reverse(variables)) visible_[variable.name] = hidden.pop_back_val();
  }

  /// Returns the variable that this one hides, if any.
  const Variable* bind(const Variable& variable) { return std::exchange(visible_[variable.name], &variable); }

  Item& item_;
  const Functions& functions_;
  Diagnostics& diagnostics_;
  llvm::SmallDenseMap<llvm::StringRef, const Variable*, 16> visible_;
  unsigned depth_ = 0;
};

} // namespace

void checkBody(Item& item, const Functions& functions, Diagnostics& diagnostics) {
  if (item.body) Checker(item, functions, diagnostics).run();
}

bool checkRedeclaration(const Item& item, const Functions& functions, Diagnostics& diagnostics) {
  const Function* earlier = item.prototype ? functions.findEarlier(item.prototype->name) : nullptr;
  if (!earlier || !item.prototype->isWhole) return true;
  const Prototype& prototype = *item.prototype;
  if (earlier->isDefined && item.isDefinition()) {
    diagnostics.report(prototype.range, msg::DefinedTwice, prototype.name)
        .note(earlier->declaration, msg::FirstDefinedHere);
    return false;
  }
  const size_t count = prototype.parameters.size();
  if (earlier->parameterCount.value_or(count) == count) return true;
  diagnostics
      .report(prototype.range, msg::ParameterCount, prototype.name, counted(count, "parameter"),
              *earlier->parameterCount)
      .note(earlier->declaration, msg::DeclaredHere, prototype.name);
  return false;
}

std::string counted(size_t count, llvm::StringRef noun) {
  return (llvm::Twine(count) + " " + noun + (count == 1 ? "" : "s")).str();
}

} // namespace trefoil::kaleidoscope
