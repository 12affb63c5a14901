#include "c/check/ece467.h"

#include "c/tree/flow.h"

namespace trefoil::c::ece467 {
namespace {

/// Pointers, enums, structs and unions are beyond the subset, and follow C's rules.
bool differ(QualType first, QualType second) {
  const auto isInSubset = [](QualType type) {
    return (type->isArithmetic() && !type->isEnum()) || type->isVoid();
  };
  return isInSubset(first) && isInSubset(second) && first->kind != second->kind;
}

} // namespace

bool refusesOperands(Checker& checker, const Expr& left, const Expr& right, Mark mark) {
  if (!appliesAt(checker, mark.caret) || !differ(left.type, right.type)) return false;
  checker.report(mark, msg::OperandsDiffer, left.type.unqualified(), right.type.unqualified());
  return true;
}

bool refusesConversion(Checker& checker, const Expr& value, QualType to, Conversion conversion) {
  if (!appliesAt(checker, value.location) || !differ(value.type, to)) return false;
  const char* rule = conversion == Conversion::Argument ? "type_arg"
                     : conversion == Conversion::Result ? "type_return"
                                                        : "type_mismatch";
  checker.report(value.mark(), msg::NoImplicitConversion, conversion, value.type.unqualified(), to, rule);
  return true;
}

bool refusesTruth(Checker& checker, const Expr& value) {
  if (value.type->isBool() || value.isError() || !appliesAt(checker, value.location)) return false;
  checker.report(value.mark(), msg::TruthNeeded, value.type.unqualified());
  return true;
}

bool refusesVariable(Checker& checker, QualType type, Mark mark) {
  if (!type->isVoid() || !appliesAt(checker, mark.caret)) return false;
  checker.report(mark, msg::VoidVariable);
  return true;
}

void checkReturns(Checker& checker, const Function& function) {
  const QualType result = function.definedType->element;
  if (appliesAt(checker, function.location) && !result->isVoid() && !result->isError() &&
      canComplete(*function.body))
    checker.report(function.body->end, msg::PathWithoutReturn, function.name);
}

void checkMain(Checker& checker, Location endOfFile) {
  if (!checker.env.dialect.isEce467) return;
  const Function* main = as<Function>(lookUp(checker.env.names.intern("main")));
  if (!main || !main->isDefined)
    checker.report(endOfFile, msg::MainMissing);
  else if (!areCompatible(main->type->element, checker.types.intType()))
    checker.report(main->nameRange(), msg::MainResult, main->type->element);
}

} // namespace trefoil::c::ece467

namespace trefoil::c {

Diagnostics::Builder Checker::nameCourseRule(Diagnostics::Builder report, const DiagnosticForm& form) const {
  if (!env.dialect.isEce467) return report;
  if (&form == &msg::Redefinition || &form == &msg::DifferentKind || &form == &msg::ConflictingTypes)
    report.endWith(" [duplicate_decl]");
  if (&form == &msg::ArgumentCount) report.endWith(" [type_arg]");
  if (&form == &msg::MissingReturnValue || &form == &msg::UnwantedReturnValue)
    report.endWith(" [return_statement]");
  return report;
}

} // namespace trefoil::c
