#include "c/lower/values.h"

#include "c/lower/aggregates.h"
#include "c/lower/arithmetic.h"
#include "c/lower/calls.h"
#include "c/lower/conditions.h"
#include "c/lower/constants.h"
#include "c/lower/places.h"
#include "c/lower/statements.h"

namespace trefoil::c {
namespace {

llvm::Value* emitInteger(FunctionLowering& state, const IntegerExpr& integer) {
  if (integer.type->isPointer()) return lowerConstant(state.module, integer);
  return llvm::ConstantInt::get(llvm::cast<llvm::IntegerType>(state.typeOf(integer)), integer.value,
                                integer.type->isSigned);
}

llvm::Value* emitRead(FunctionLowering& state, const Expr& lvalue) {
  // A const flag switches code off even without optimisation, as a macro would.
  if (const auto* variable = lvalue.kind == ExprKind::Reference ? as<Variable>(symbolOf(lvalue)) : nullptr)
    if (const auto* known = as<IntegerExpr>(variable->knownValue); known && !lvalue.type.isVolatile())
      return emitInteger(state, *known);
  const Place place = emitPlace(state, lvalue);
  if (lvalue.type->isVoid()) return nullptr;
  state.locate(lvalue.location);
  return load(state, place);
}

llvm::Value* emitCast(FunctionLowering& state, const Expr& cast) {
  const Expr& operand = *operandOf(cast);
  if (cast.type->isVoid()) {
    emitIgnored(state, operand);
    return nullptr;
  }
  if (!operand.type->isScalar()) return emitPlace(state, operand).address.pointer;
  if (cast.type->isBool()) return emitCondition(state, operand);
  return convertScalar(state, emitScalar(state, operand), operand.type, cast.type);
}

llvm::Value* emitUnary(FunctionLowering& state, const Expr& expr) {
  llvm::Value* operand = emitScalar(state, *operandOf(expr));
  state.locate(expr.location);
  return expr.op == TokenKind::Minus ? negate(state, operand, expr.type) : state.builder.CreateNot(operand);
}

/// C lets a product and a sum within one expression be rounded only once, where the processor can do that.
bool isFusable(const FunctionLowering& state, TokenKind op, const Expr& product) {
  const TranslationUnit& unit = state.module.unit;
  const bool isAllowed =
      unit.fusesMultiplyAdd && !unit.readsFloatEnvironment && state.module.env.code.isOptimizing();
  const bool isSum = op == TokenKind::Plus || op == TokenKind::Minus;
  return isAllowed && isSum && product.kind == ExprKind::Binary && product.op == TokenKind::Star &&
         product.type->isFloating();
}

/// An operand of an operator: one value, or the two factors of a product that may be fused.
struct Term {
  llvm::Value* value;
  llvm::Value* factor = nullptr;
};

Term emitTerm(FunctionLowering& state, TokenKind op, const Expr& expr) {
  if (!isFusable(state, op, expr)) return {emitScalar(state, expr)};
  const Term term{emitScalar(state, *leftOf(expr)), emitScalar(state, *rightOf(expr))};
  if (llvm::isa<llvm::Constant>(term.value) && llvm::isa<llvm::Constant>(term.factor))
    return {state.builder.CreateFMul(term.value, term.factor)};
  return term;
}

llvm::Value* combineTerms(FunctionLowering& state, TokenKind op, Term left, Term right, QualType type) {
  if (!left.factor && !right.factor) return applyOperator(state, op, left.value, right.value, type);
  ir::FunctionBuilder& builder = state.builder;
  if (left.factor && right.factor) right = {builder.CreateFMul(right.value, right.factor)};
  if (op == TokenKind::Minus) right.value = builder.CreateFNeg(right.value);
  const auto [product, addend] = left.factor ? std::pair(left, right.value) : std::pair(right, left.value);
  return builder.CreateIntrinsic(addend->getType(), llvm::Intrinsic::fmuladd,
                                 {product.value, product.factor, addend});
}

llvm::Value* emitBinary(FunctionLowering& state, const Expr& expr) {
  const Term left = emitTerm(state, expr.op, *leftOf(expr));
  const Term right = emitTerm(state, expr.op, *rightOf(expr));
  state.locate(expr.location);
  if (expr.kind == ExprKind::Binary) return combineTerms(state, expr.op, left, right, expr.type);
  const QualType element = leftOf(expr)->type->element;
  if (expr.kind == ExprKind::PointerOffset)
    return offsetPointer(state, expr.op, left.value, right.value, element);
  return subtractPointers(state, left.value, right.value, element);
}

llvm::Value* emitAssignment(FunctionLowering& state, const Expr& expr) {
  llvm::Value* value = emitScalar(state, *rightOf(expr));
  const Place place = emitPlace(state, *leftOf(expr));
  state.locate(expr.location);
  return store(state, place, value);
}

llvm::Value* emitUpdate(FunctionLowering& state, const UpdateExpr& update) {
  const Term operand = emitTerm(state, update.op, *update.right);
  const Place place = emitPlace(state, *update.left);
  state.locate(update.location);
  llvm::Value* old = load(state, place);
  const QualType type = update.computationType;
  llvm::Value* result =
      type->isPointer()
          ? offsetPointer(state, update.op, old, operand.value, type->element)
          : combineTerms(state, update.op, {convertScalar(state, old, update.type, type)}, operand, type);
  result = store(state, place, convertScalar(state, result, type, update.type));
  return update.givesOldValue ? old : result;
}

} // namespace

llvm::Value* emitScalar(FunctionLowering& state, const Expr& expr) {
  if (isCondition(expr)) return state.builder.CreateZExt(emitCondition(state, expr), state.typeOf(expr));
  switch (expr.kind) {
  case ExprKind::Integer: return emitInteger(state, *as<IntegerExpr>(&expr));
  case ExprKind::Floating:
    return llvm::ConstantFP::get(state.builder.getContext(), valueOf(*as<FloatingExpr>(&expr)));
  case ExprKind::LabelAddress: return addressOfLabel(state, *as<LabelAddressExpr>(&expr)->label);
  case ExprKind::AddressOf: return emitPlace(state, *operandOf(expr)).address.pointer;
  case ExprKind::VariableSize: return emitSize(state, as<VariableSizeExpr>(&expr)->measured);
  case ExprKind::Cast: return emitCast(state, expr);
  case ExprKind::Unary: return emitUnary(state, expr);
  case ExprKind::VaArg: return load(state, emitVaArg(state, expr));
  case ExprKind::Binary:
  case ExprKind::PointerOffset:
  case ExprKind::PointerDifference: return emitBinary(state, expr);
  case ExprKind::Assign: return emitAssignment(state, expr);
  case ExprKind::Update: return emitUpdate(state, *as<UpdateExpr>(&expr));
  case ExprKind::Conditional: return emitConditional(state, *as<ConditionalExpr>(&expr), {});
  case ExprKind::Call: return emitCall(state, *as<CallExpr>(&expr), {});
  case ExprKind::Statements: return emitStatements(state, *as<StatementsExpr>(&expr), {});
  case ExprKind::Comma: emitIgnored(state, *leftOf(expr)); return emitScalar(state, *rightOf(expr));
  default: return emitRead(state, expr);
  }
}

void emitIgnored(FunctionLowering& state, const Expr& expr) {
  if (expr.kind == ExprKind::Reference && !expr.type.isVolatile()) return;
  if (!expr.type->isRecord())
    emitScalar(state, expr);
  else if (expr.kind == ExprKind::Assign)
    emitAggregateAssignment(state, expr);
  else if (expr.type.isVolatile())
    emitAggregateInto(state, expr, makeTemporary(state, expr.type));
  else
    emitPlace(state, expr);
}

} // namespace trefoil::c
