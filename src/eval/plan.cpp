#include "eval/plan.h"

namespace trefoil::eval {
namespace {

using namespace scheme;
using datum::Value;
using llvm::dyn_cast;
using Step = datum::PlanStep::Kind;

constexpr size_t MaxStepCount = 10'000;

class Planner {
public:
  Planner(ModuleLoader& loader, const datum::RuntimeServices& runtime) : loader_(loader), runtime_(runtime) {}

  bool add(const Expression& expression) {
    if (plan.steps.size() == MaxStepCount) return false;
    if (const auto* constant = dyn_cast<Constant>(&expression)) return addConstant(*constant->datum);
    if (const auto* reference = dyn_cast<Reference>(&expression)) return addReference(*reference->variable);
    if (const auto* branch = dyn_cast<If>(&expression))
      return addStep({Step::If}, {branch->test, branch->consequent, branch->alternative});
    if (const auto* call = dyn_cast<Call>(&expression))
      return addStep({Step::Call}, llvm::to_vector(llvm::concat<const Expression* const>(
                                       Expressions(call->callee), call->operands)));
    if (const auto* sequence = dyn_cast<Sequence>(&expression))
      return addStep({Step::Sequence}, sequence->steps);
    if (const auto* let = dyn_cast<Let>(&expression)) return addLet(*let);
    const auto* assignment = dyn_cast<Assignment>(&expression);
    return assignment && assignment->variable->storage == Variable::Storage::Live &&
           addAccess(assignment->isDefinition ? Step::Define : Step::Store, *assignment->variable,
                     reinterpret_cast<void*>(assignment->variable->address), assignment->value);
  }

  Plan plan;

private:
  bool addStep(datum::PlanStep step, Expressions operands = {}) {
    step.operandCount = operands.size();
    plan.steps.push_back(step);
    return llvm::all_of(operands, [&](const Expression* operand) { return add(*operand); });
  }

  /// Its operands are the values, and then the body.
  bool addLet(const Let& let) {
    plan.steps.push_back({.kind = Step::Let, .operandCount = let.bindings.size() + 1});
    if (!llvm::all_of(let.bindings, [&](const Binding& binding) { return add(*binding.value); }))
      return false;
    for (const Binding& binding : let.bindings) locals_.push_back(binding.variable);
    const bool isAdded = add(*let.body);
    locals_.pop_back_n(let.bindings.size());
    return isAdded;
  }

  bool addAccess(Step kind, const Variable& variable, void* slot, Expressions operands = {}) {
    return addStep({kind, runtime_.intern(variable.name->text()), static_cast<Value*>(slot)}, operands);
  }

  bool addConstant(const Syntax& datum) {
    if (const auto* word = dyn_cast<WordSyntax>(&datum)) return addStep({Step::Constant, word->value});
    if (const auto* symbol = dyn_cast<Identifier>(&datum))
      return addStep({Step::Constant, runtime_.intern(symbol->name->text())});
    const auto* flonum = dyn_cast<FlonumSyntax>(&datum);
    const Value value = flonum ? Value::immediateFlonum(flonum->value) : datum::False;
    return value.isImmediateFlonum() && addStep({Step::Constant, value});
  }

  bool addReference(const Variable& variable) {
    if (const auto local = llvm::find(llvm::reverse(locals_), &variable); local != locals_.rend())
      return addStep({Step::Local, Value::fixnum(local - locals_.rbegin())});
    if (variable.storage == Variable::Storage::Live)
      return addAccess(Step::Load, variable, reinterpret_cast<void*>(variable.address));
    const Export* exported = variable.exported;
    if (!exported || exported->kind == Export::Kind::RecordType) return false;
    void* address = loader_.find(exported->symbol);
    auto* unit = static_cast<datum::Module*>(loader_.find((exported->unit + ":").str()));
    if (!address || !unit) return false;
    if (!llvm::is_contained(plan.modules, unit)) plan.modules.push_back(unit);
    if (exported->kind == Export::Kind::Slot) return addAccess(Step::Load, variable, address);
    return addStep({Step::Constant, Value::pointer(address, datum::Tag::Procedure)});
  }

  ModuleLoader& loader_;
  const datum::RuntimeServices& runtime_;
  llvm::SmallVector<const Variable*> locals_; ///< Those in scope, from the outermost in.
};

} // namespace

std::optional<Plan> makePlan(const Program& program, ModuleLoader& loader,
                             const datum::RuntimeServices& runtime) {
  if (program.forms.size() != 1 || program.forms[0].variable) return std::nullopt;
  Planner planner(loader, runtime);
  if (!planner.add(*program.forms[0].value)) return std::nullopt;
  return std::move(planner.plan);
}

} // namespace trefoil::eval
