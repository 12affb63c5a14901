#include "c/check/builtins.h"

#include "c/check/builtins/call.h"
#include "c/check/builtins/signature.h"
#include "c/check/conversions.h"
#include "c/check/declarations.h"
#include "c/check/operands.h"

namespace trefoil::c {

void declareBuiltinTypes(Checker& checker) {
  const auto declare = [&](llvm::StringRef name, QualType type) {
    declareTypedef(checker, {.name = checker.env.names.intern(name), .type = type});
  };
  declare("__builtin_va_list", checker.types.vaList());
  declare("__int128_t", checker.types.basic(TypeKind::Int128));
  declare("__uint128_t", checker.types.basic(TypeKind::UnsignedInt128));
}

Function* declareBuiltin(Checker& checker, Name* name) {
  const std::optional<BuiltinInfo> info = findBuiltin(name->text(), checker.env.target);
  if (!info) return nullptr;
  if (Symbol* known = checker.blockScopeExterns.lookup(name)) return as<Function>(known);
  Function* function = declareFunction(checker, {.name = name, .type = typeOfBuiltin(checker.types, *info)},
                                       /*isDefinition=*/false);
  function->builtin = info->id;
  if (info->id == Builtin::None)
    function->attributes.changeOperands(checker.arena).symbolName =
        name->text().drop_front(BuiltinPrefix.size());
  if (info->signature.starts_with("!")) function->attributes.add(Attribute::NoReturn);
  return function;
}

QualType implicitFunctionType(Checker& checker, llvm::StringRef name) {
  using enum Builtin;
  const std::optional<BuiltinInfo> info = findBuiltin(BuiltinPrefix.str() + name.str(), checker.env.target);
  const bool isLibrary = info && llvm::is_contained({None, Alloca, Abs, Fabs, CopySign, Fmax, Fmin, Fma,
                                                     RealPart, ImaginaryPart, Conjugate},
                                                    info->id);
  return typeOfBuiltin(checker.types, isLibrary ? *info : BuiltinInfo{});
}

Expr* checkBuiltinCall(Checker& checker, CallExpr& expr, llvm::MutableArrayRef<Expr*> arguments) {
  using enum Builtin;
  BuiltinCall call{checker, expr, arguments,
                   *findBuiltin(expr.directCallee()->name->text(), checker.env.target)};
  if (call.hasErrors() || !applySignature(call) || call.hasErrors()) return checker.errorExpr();
  const Builtin id = call.info.id;
  Expr* result = id == X86               ? &expr
                 : id >= DetectProcessor ? checkProcessorQuery(call)
                 : id >= AtomicInit      ? checkAtomicCall(call)
                 : id == ShuffleVector   ? checkShuffle(call)
                 : id >= LeadingZeros    ? checkNumberCall(call)
                                         : checkGeneralCall(call);
  return result && !call.hasErrors() ? result : checker.errorExpr();
}

Expr* checkBuiltinConversion(Checker& checker, const Token& keyword, Expr* operand, QualType to) {
  operand = toValue(checker, operand);
  if (operand->isError() || to->isError() || !checkComplete(checker, to, keyword, "the result"))
    return checker.errorExpr();
  Function& function = *declareBuiltin(checker, keyword.name);
  const QualType from = operand->type.unqualified();
  const bool isPossible =
      function.builtin == Builtin::BitCast
          ? from->isComplete() && from->size() == to->size() && (to->isValue() || to->isRecord())
          : from->isVector() && to->isVector() && from->length == to->length;
  if (!isPossible) return checker.fail(operand->mark(), msg::InvalidOperands, keyword.text(), from, to);
  return checker.make<CallExpr>(ExprKind::Call, to.unqualified(), keyword,
                                makeReference(checker, function, keyword),
                                checker.arena.copy(llvm::ArrayRef(operand)));
}

} // namespace trefoil::c
