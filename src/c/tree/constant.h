#pragma once

// The constant evaluator, which both checking and lowering use.

#include "c/tree/expr.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APSInt.h>

#include <optional>
#include <variant>

namespace trefoil::c {

/// An address that the linker can work out. It may have been cast to an integer of the same size.
struct AddressConstant {
  const Expr* base; ///< A Reference, a CompoundLiteral, a String or a LabelAddress.
  int64_t offset = 0;
  const Expr* minusLabel = nullptr; ///< For `&&a - &&b`.
};

struct Lanes;
/// A pointer that is only a number, such as a null pointer, is an APSInt.
using Constant = std::variant<llvm::APSInt, llvm::APFloat, AddressConstant, Lanes>;

/// A vector or a complex number.
struct Lanes {
  std::vector<Constant> values;
};

enum class Folding : uint8_t {
  Strict,
  ReadsConstVariables, ///< As GNU C does wherever the alternative is an error.
};

/// The value of a scalar or vector expression that has no side effects, if it is known before the program
/// runs.
std::optional<Constant> evaluate(const Expr& expr, Folding folding = Folding::ReadsConstVariables);
std::optional<llvm::APSInt> evaluateInteger(const Expr& expr, Folding folding = Folding::ReadsConstVariables);
std::optional<bool> evaluateTruth(const Expr& expr, Folding folding = Folding::ReadsConstVariables);

/// As a Cast between scalar types would.
std::optional<Constant> convertConstant(Constant value, QualType to);
// Operators on numbers or Lanes, but not on addresses. `type` is that of the result.
std::optional<Constant> applyToConstant(TokenKind op, const Constant& operand, QualType type);
std::optional<Constant> applyToConstants(TokenKind op, const Constant& left, const Constant& right,
                                         QualType type);

/// The String or InitializerList that an aggregate's value is known to come from, if any.
const Expr* aggregateSource(const Expr& expr);
/// The first part of an initializer that is not constant, if any.
const Expr* findNonConstant(const Expr& initializer);

llvm::APFloat valueOf(const FloatingExpr& literal);
/// Element `index` of a string, which is 0 past its end.
uint64_t codeUnitAt(const StringExpr& string, uint64_t index);

/// The value of a call to a builtin with these constant arguments.
std::optional<Constant> foldBuiltin(const CallExpr& call, llvm::ArrayRef<Constant> arguments);

inline llvm::APSInt integerOfType(QualType type, uint64_t value) {
  return llvm::APSInt(llvm::APInt(type->width(), value, type->isSigned, /*implicitTrunc=*/true),
                      !type->isSigned);
}

} // namespace trefoil::c
