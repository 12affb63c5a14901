#include "c/check/passed_sizes.h"

#include "c/check/calls.h"
#include "c/check/declarations.h"
#include "c/check/operands.h"
#include "c/tree/constant.h"

namespace trefoil::c {
namespace {

constexpr llvm::StringRef SizeBuiltins[] = {"__builtin_object_size", "__builtin_dynamic_object_size"};

} // namespace

Variable* declarePassedSize(Checker& checker, Variable& parameter) {
  if (!parameter.type->isPointer())
    checker.report(parameter.nameRange(), msg::InvalidAttribute, "pass_object_size",
                   "a parameter that is a pointer");
  Type* type = checker.types.copy(checker.types.sizeType());
  type->isPassedSize = true;
  type->isDynamicSize = parameter.attributes.has(Attribute::PassDynamicObjectSize);
  type->objectSizeKind = parameter.attributes.operands().objectSizeKind;
  parameter.passedSize =
      makeVariable(checker, checker.env.names.intern(".size"), parameter.location, type, Storage::Automatic);
  parameter.passedSize->attributes.add(Attribute::Unused);
  return parameter.passedSize;
}

llvm::MutableArrayRef<Expr*> withPassedSizes(Checker& checker, QualType function,
                                             llvm::ArrayRef<Expr*> arguments) {
  llvm::SmallVector<Expr*> all(arguments);
  for (const auto [index, parameter] : llvm::enumerate(function->parameters())) {
    if (!parameter->isPassedSize || index > all.size()) continue;
    const Mark mark = all[index - 1]->mark();
    Token name{TokenKind::Identifier, 0, 0, mark.caret};
    name.name = checker.env.names.intern(SizeBuiltins[parameter->isDynamicSize]);
    Expr* operands[] = {all[index - 1],
                        checker.makeInteger(checker.types.intType(), mark, parameter->objectSizeKind)};
    all.insert(all.begin() + index,
               checkCall(checker, checkName(checker, name, /*isCalled=*/true), operands, mark));
  }
  return checker.arena.copy(all);
}

Expr* findPassedSize(Checker& checker, const CallExpr& call) {
  if (!llvm::is_contained(SizeBuiltins, call.directCallee()->name->text())) return nullptr;
  const Expr* pointer = call.arguments[0];
  while (pointer->kind == ExprKind::Cast) pointer = operandOf(*pointer);
  const Variable* parameter =
      pointer->kind == ExprKind::Reference ? as<Variable>(symbolOf(*pointer)) : nullptr;
  const std::optional<llvm::APSInt> asked = evaluateInteger(*call.arguments[1]);
  if (!parameter || !parameter->passedSize || !asked) return nullptr;
  // The whole object's size is an upper bound for a part's, and a part's is a lower bound for the whole's.
  const int passed = parameter->passedSize->type->objectSizeKind;
  const bool answers = *asked == passed || (passed == 0 && *asked == 1) || (passed == 3 && *asked == 2);
  return answers ? checker.makeCast(makeReference(checker, *parameter->passedSize, call.mark()), call.type,
                                    call.mark())
                 : nullptr;
}

} // namespace trefoil::c
