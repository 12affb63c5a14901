#include "c/warnings/checks.h"
#include "c/warnings/enum_switch.h"

namespace trefoil::c {
namespace {

std::string listOf(llvm::ArrayRef<const Enumerator*> enumerators) {
  constexpr size_t MaxNamed = 3;
  std::string text;
  for (const auto [index, enumerator] : llvm::enumerate(enumerators.take_front(MaxNamed))) {
    if (index != 0) text += index + 1 == enumerators.size() ? " and " : ", ";
    text += "'" + diagnosticText(enumerator->name) + "'";
  }
  return enumerators.size() <= MaxNamed
             ? text
             : text + " and " + std::to_string(enumerators.size() - MaxNamed) + " more";
}

void inspectCaseValues(WarningContext& context, const SwitchStmt& statement, const Tag& tag) {
  llvm::SmallVector<bool, 64> isNamed(statement.cases.size());
  for (const Enumerator* enumerator : tag.enumerators)
    if (const auto* found = findCase(statement, caseKeyOf(statement, *enumerator)))
      isNamed[found - statement.cases.begin()] = true;
  for (const auto [index, each] : llvm::enumerate(statement.cases))
    if (!isNamed[index])
      context.report(each.label->location, msg::CaseOutsideEnum,
                     asWritten(*statement.value).type.unqualified());
}

/// The local variable that `pointer` points into, if that is plain to see.
const Variable* localBehind(const Expr& pointer) {
  const Expr* value = &pointer;
  while (value->kind == ExprKind::PointerOffset ||
         (value->kind == ExprKind::Cast && operandOf(*value)->type->isPointer()))
    value = value->kind == ExprKind::Cast ? operandOf(*value) : leftOf(*value);
  const bool decays = value->kind == ExprKind::Cast && operandOf(*value)->type->isArray();
  if (!decays && value->kind != ExprKind::AddressOf) return nullptr;
  const Expr* object = operandOf(*value);
  while (const auto* member = as<MemberExpr>(object)) object = member->record;
  if (object->kind == ExprKind::Dereference) return localBehind(*operandOf(*object));
  const Variable* variable = variableNamedBy(*object);
  return variable && variable->storage == Storage::Automatic ? variable : nullptr;
}

} // namespace

void inspectSwitch(WarningContext& context, const SwitchStmt& statement) {
  if (!statement.defaultLabel && context.wants(msg::NoDefault))
    context.report(statement.location, msg::NoDefault);
  const Tag* tag = switchedEnum(statement);
  if (!tag || tag->enumerators.empty()) return;
  if (!tag->isFlagEnum) inspectCaseValues(context, statement, *tag);
  const auto& form = statement.defaultLabel ? msg::DefaultedEnumerators : msg::UnhandledEnumerators;
  if (!context.wants(form)) return;
  if (const auto missing = enumeratorsWithoutCase(statement, *tag); !missing.empty())
    context.report(statement.value->mark(), form, listOf(missing));
}

void inspectReturn(WarningContext& context, const ValueStmt& statement) {
  const Function& function = *context.function;
  if (function.attributes.has(Attribute::NoReturn))
    context.report(statement.location, msg::NoReturnReturns, function.name);
  if (!statement.value || !statement.value->type->isPointer()) return;
  if (const Variable* local = localBehind(*statement.value))
    context.report(statement.value->range, msg::ReturnsLocalAddress, local->name);
}

} // namespace trefoil::c
