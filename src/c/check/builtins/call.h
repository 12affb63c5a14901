#pragma once

#include "c/check/builtins/messages.h"
#include "c/check/calls.h"

namespace trefoil::c {

/// A call to a builtin while it is being checked. The tests report when they fail.
struct BuiltinCall {
  Checker& checker;
  CallExpr& expr;
  llvm::MutableArrayRef<Expr*> arguments;
  BuiltinInfo info;

  bool hasErrors() const {
    return llvm::any_of(arguments, [](const Expr* argument) { return argument->isError(); });
  }
  bool hasCount(size_t wanted, bool takesMore = false) {
    return checkArgumentCount(checker, expr, wanted, takesMore);
  }
  /// `wanted` describes a type.
  bool requireType(bool condition, size_t index, llvm::StringRef wanted) {
    if (!condition)
      checker.report(arguments[index]->mark(), msg::WrongType, "this argument", wanted,
                     arguments[index]->type);
    return condition;
  }
  bool requireValue(bool condition, size_t index, llvm::StringRef wanted) {
    if (!condition) checker.report(arguments[index]->mark(), msg::InvalidArgument, wanted);
    return condition;
  }
  /// Of an argument that the signature makes a constant.
  uint64_t constantAt(size_t index) const { return as<IntegerExpr>(arguments[index])->value; }

  Expr* resultIf(bool isValid) { return isValid ? &expr : nullptr; }
  /// A constant to stand in place of the call.
  Expr* number(uint64_t value) { return checker.makeInteger(expr.type, expr.mark(), value); }
};

// What a signature cannot say, for each group of builtins.def. The result is null after an error.
Expr* checkGeneralCall(BuiltinCall& call);
Expr* checkNumberCall(BuiltinCall& call);
Expr* checkShuffle(BuiltinCall& call);
Expr* checkAtomicCall(BuiltinCall& call);
Expr* checkProcessorQuery(BuiltinCall& call);

} // namespace trefoil::c
