#include "c/lower/values.h"

#include "c/lower/aggregates.h"
#include "c/lower/arithmetic.h"
#include "c/lower/atomic_objects.h"
#include "c/lower/calls.h"
#include "c/lower/complex.h"
#include "c/lower/conditions.h"
#include "c/lower/constants.h"
#include "c/lower/places.h"
#include "c/lower/statements.h"

namespace trefoil::c {
namespace {

llvm::Value* emitInteger(FunctionLowering& state, const IntegerExpr& integer) {
  if (integer.type->isPointer()) return lowerConstant(state.module, integer);
  return state.module.integer(state.typeOf(integer), integer.value);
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
  if (operand.type->isAtomic()) return emitRead(state, operand);
  if (!operand.type->isValue()) return emitPlace(state, operand).address.pointer;
  if (cast.type->isBool()) return emitCondition(state, operand);
  return convertScalar(state, emitScalar(state, operand), operand.type, cast.type);
}

llvm::Value* emitUnary(FunctionLowering& state, const Expr& expr) {
  llvm::Value* operand = emitScalar(state, *operandOf(expr));
  state.locate(expr.location);
  if (expr.type->isComplex()) return negateComplex(state, expr.op, operand);
  return expr.op == TokenKind::Minus ? negate(state, operand, expr.type) : state.builder.CreateNot(operand);
}

llvm::Value* emitLanes(FunctionLowering& state, const InitializerList& list) {
  llvm::Value* result = llvm::Constant::getNullValue(state.typeOf(list));
  for (const auto& [index, part] : list.entries) {
    llvm::Value* lane = emitScalar(state, *part);
    result = list.type->isVector() ? state.builder.CreateInsertElement(result, lane, index)
                                   : state.builder.CreateInsertValue(result, lane, index);
  }
  return result;
}

/// Where the processor has no arithmetic on 16-bit floats, a whole expression is computed in `float` and
/// rounded once, as gcc and clang do it.
bool hasExcessPrecision(const FunctionLowering& state, QualType type) {
  const QualType lane = laneOf(type);
  if (LLVM_LIKELY(!lane->isFloating() || lane->kind >= TypeKind::Float) || type->isComplex()) return false;
  return lane->is(TypeKind::BFloat16) || state.module.env.target.triple.isX86();
}

llvm::Value* widen(FunctionLowering& state, llvm::Value* value) {
  return state.builder.CreateFPExt(value, value->getType()->getWithNewType(state.builder.getFloatTy()));
}

llvm::Value* emitWidened(FunctionLowering& state, const Expr& expr) {
  if (expr.kind == ExprKind::Unary) return state.builder.CreateFNeg(emitWidened(state, *operandOf(expr)));
  if (expr.kind != ExprKind::Binary) return widen(state, emitScalar(state, expr));
  llvm::Value* left = emitWidened(state, *leftOf(expr));
  return applyOperator(state, expr.op, left, emitWidened(state, *rightOf(expr)), expr.type);
}

/// C lets a product and a sum within one expression be rounded only once, where the processor can do that.
bool isFusable(const FunctionLowering& state, const Expr& sum, const Expr& product) {
  const TranslationUnit& unit = state.module.unit;
  const bool isAllowed =
      unit.fusesMultiplyAdd && !unit.readsFloatEnvironment && state.module.env.code.isOptimizing();
  const bool isSum = (sum.op == TokenKind::Plus || sum.op == TokenKind::Minus) && !sum.type->isComplex();
  return isAllowed && isSum && product.kind == ExprKind::Binary && product.op == TokenKind::Star &&
         !product.type->isComplex() && laneOf(product.type)->isFloating();
}

/// An operand of an operator: one value, or the two factors of a product that may be fused.
struct Term {
  llvm::Value* value;
  llvm::Value* factor = nullptr;
};

Term emitTerm(FunctionLowering& state, const Expr& whole, const Expr& expr) {
  if (expr.type->isInteger() || !isFusable(state, whole, expr)) return {emitScalar(state, expr)};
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
  if (hasExcessPrecision(state, expr.type))
    return state.builder.CreateFPTrunc(emitWidened(state, expr), state.typeOf(expr));
  const Term left = emitTerm(state, expr, *leftOf(expr));
  const Term right = emitTerm(state, expr, *rightOf(expr));
  state.locate(expr.location);
  if (LLVM_UNLIKELY(isComparison(expr.op)))
    return state.builder.CreateSExt(
        applyComparison(state, expr.op, left.value, right.value, leftOf(expr)->type), state.typeOf(expr));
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

/// What an update makes of the old value.
llvm::Value* computeUpdate(FunctionLowering& state, const UpdateExpr& update, llvm::Value* old,
                           Term operand) {
  const QualType type = update.computationType;
  if (type->isPointer()) return offsetPointer(state, update.op, old, operand.value, type->element);
  llvm::Value* left = convertScalar(state, old, update.type,
                                    type->isComplex() ? complexOperandType(update.type, type) : type);
  llvm::Value* result =
      hasExcessPrecision(state, type)
          ? state.builder.CreateFPTrunc(
                applyOperator(state, update.op, widen(state, left), operand.value, type), left->getType())
          : combineTerms(state, update.op, {left}, operand, type);
  return convertScalar(state, result, type, update.type);
}

llvm::Value* emitUpdate(FunctionLowering& state, const UpdateExpr& update) {
  const Term operand = hasExcessPrecision(state, update.computationType)
                           ? Term{emitWidened(state, *update.right)}
                           : emitTerm(state, update, *update.right);
  const Place place = emitPlace(state, *update.left);
  state.locate(update.location);
  if (LLVM_UNLIKELY(place.type->isAtomic())) {
    const auto [old, result] = updateAtomic(state, place, update, operand.value, [&](llvm::Value* found) {
      return computeUpdate(state, update, found, operand);
    });
    return update.givesOldValue ? old : result;
  }
  llvm::Value* old = load(state, place);
  llvm::Value* result = store(state, place, computeUpdate(state, update, old, operand));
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
  case ExprKind::InitializerList: return emitLanes(state, *as<InitializerList>(&expr));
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
