#include "c/check/calls.h"

#include "c/check/builtins.h"
#include "c/check/conversions.h"
#include "c/check/initializers.h"
#include "c/check/operands.h"
#include "c/check/operators.h"
#include "c/check/overloads.h"
#include "c/check/passed_sizes.h"

namespace trefoil::c {
namespace {

/// Null if no member of the union suits the value.
Expr* wrapInTransparentUnion(Checker& checker, Expr* value, QualType to) {
  const QualType from = value->type.unqualified();
  for (const auto [index, field] : llvm::enumerate(to->tag->fields)) {
    const QualType member = field.type.unqualified();
    const bool suitsPointer =
        member->isPointer() &&
        (isNullPointerConstant(*value) ||
         (from->isPointer() && (from->element->isVoid() || member->element->isVoid() ||
                                areCompatible(from->element.unqualified(), member->element.unqualified()))));
    if (suitsPointer || areCompatible(from, member) || (from->isArithmetic() && member->isArithmetic()))
      return makeUnionValue(checker, to, index, convert(checker, value, member), value->mark());
  }
  return nullptr;
}

Expr* checkArgument(Checker& checker, Expr* argument, QualType parameter) {
  if (parameter->isValue()) return convertImplicitly(checker, argument, parameter, Conversion::Argument);
  if (!checkComplete(checker, parameter, argument->mark(), "the parameter for this argument"))
    return checker.errorExpr();
  argument = toValue(checker, argument);
  if (parameter->is(TypeKind::Union) && parameter->tag->isTransparent)
    if (Expr* wrapped = wrapInTransparentUnion(checker, argument, parameter)) return wrapped;
  return convertImplicitly(checker, argument, parameter, Conversion::Argument);
}

Expr* checkExtraArgument(Checker& checker, Expr* argument) {
  Expr* value = toValue(checker, argument);
  if (!checkComplete(checker, value->type, value->mark(), "this argument")) return checker.errorExpr();
  return convert(checker, value, promotedArgumentType(checker, *value));
}

Expr* resolveOverloads(Checker& checker, const Expr& name, llvm::MutableArrayRef<Expr*> arguments) {
  for (Expr*& argument : arguments) argument = toValue(checker, argument);
  if (llvm::any_of(arguments, std::mem_fn(&Expr::isError))) return checker.errorExpr();
  Function* chosen = chooseOverload(checker, *as<Function>(symbolOf(name)), arguments, name.mark());
  return chosen ? checkReference(checker, *chosen, name.mark()) : checker.errorExpr();
}

} // namespace

bool checkArgumentCount(Checker& checker, const CallExpr& call, size_t wanted, bool takesMore) {
  const size_t given = call.arguments.size();
  if (given == wanted || (given > wanted && takesMore)) return true;
  const Mark mark = given > wanted
                        ? SourceRange{call.arguments[wanted]->range.begin, call.arguments.back()->range.end}
                        : Mark(call.location, call.range);
  auto report = checker.report(mark, msg::ArgumentCount, given > wanted ? "many" : "few",
                               (takesMore ? "at least " : "") + std::to_string(wanted), given);
  if (const Function* function = call.directCallee(); function && function->location.isValid())
    report.note(function->nameRange(), msg::DeclaredHere, function->name);
  return false;
}

Expr* checkCall(Checker& checker, Expr* callee, llvm::MutableArrayRef<Expr*> arguments, Mark mark) {
  if (callee->kind == ExprKind::Reference && isOverloaded(as<Function>(symbolOf(*callee))))
    callee = resolveOverloads(checker, *callee, arguments);
  if (callee->kind != ExprKind::Reference || !callee->type->isFunction()) {
    callee = toValue(checker, callee);
    if (callee->isError()) return callee;
    if (!callee->type->isPointer() || !callee->type->element->isFunction())
      return checker.fail(callee->mark(), msg::WrongType, "what is called", "a function", callee->type);
  }
  arguments = callee->type->takesSizes ? withPassedSizes(checker, callee->type, arguments)
                                       : checker.arena.copy(arguments);
  auto* call = checker.make<CallExpr>(ExprKind::Call, {}, mark, callee, arguments);
  const QualType type = call->functionType();
  call->type = type->element;

  if (type->hasPrototype && !checkArgumentCount(checker, *call, type->length, type->isVariadic))
    return checker.errorExpr();
  if (call->builtin() == Builtin::None || type->hasPrototype)
    for (size_t i = 0; i < arguments.size(); ++i)
      arguments[i] = i < type->length ? checkArgument(checker, arguments[i], type->parameterTypes[i])
                                      : checkExtraArgument(checker, arguments[i]);
  if (call->builtin() != Builtin::None)
    if (Expr* result = checkBuiltinCall(checker, *call, arguments); result != call) return result;
  if (!call->type->isVoid() && !checkComplete(checker, call->type, callee->mark(), "the result of this call"))
    return checker.errorExpr();

  if (checker.function && checker.function->type->takesSizes && call->builtin() != Builtin::None)
    if (Expr* size = findPassedSize(checker, *call)) return size;
  if (checker.function && call->directCallee() &&
      call->directCallee()->attributes.has(Attribute::ReturnsTwice))
    checker.function->callsReturnsTwice = true;
  call->location = callee->location;
  return call;
}

void checkTailCall(Checker& checker, Stmt* statement, Mark mark) {
  auto* exit =
      statement && statement->kind == StmtKind::Return ? static_cast<ValueStmt*>(statement) : nullptr;
  if (exit && exit->value && exit->value->isError()) return;
  const CallExpr* call = exit ? as<CallExpr>(exit->value) : nullptr;
  const QualType own = checker.function->definedType;
  if (!call || call->builtin() != Builtin::None || !call->functionType()->hasPrototype ||
      !areCompatible(call->functionType().unqualified(), own.unqualified()))
    checker.report(mark, msg::InvalidAttribute, "musttail",
                   "a 'return' of a call to a function of type " + diagnosticText(own));
  else if (own->isVariadic)
    checker.report(mark, msg::NotAllowedHere, "'musttail'", "in a function with '...'");
  else
    exit->isTailCall = true;
}

Expr* checkVaArg(Checker& checker, Expr* list, QualType type, Mark mark) {
  const QualType listType = checker.types.vaList();
  const bool isStruct = !listType->isArray() && list->isLvalue && areCompatible(list->type, listType);
  Expr* pointer = isStruct ? checkUnary(checker, {TokenKind::Amp, 0, 0, list->range.begin}, list)
                           : toValue(checker, list);
  if (pointer->isError() || type->isError() || !checkComplete(checker, type, mark, "the result of va_arg"))
    return checker.errorExpr();
  const bool isArray = listType->isArray() && pointer->type->isPointer() &&
                       areCompatible(pointer->type->element, listType->element);
  if (!isStruct && !isArray)
    return checker.fail(list->mark(), msg::WrongType, "the first operand of va_arg", "a va_list", list->type);
  if (type->isArray() || type->isFunction()) return checker.fail(mark, msg::InvalidResult, type);
  return checker.make<UnaryExpr>(ExprKind::VaArg, withoutAtomic(type).unqualified(), mark, pointer);
}

} // namespace trefoil::c
