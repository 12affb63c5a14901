#include "c/lower/complex.h"

#include "c/lower/arithmetic.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

struct Parts {
  llvm::Value* real;
  llvm::Value* imaginary; ///< Null for a real operand.
};

Parts split(ir::FunctionBuilder& builder, llvm::Value* value) {
  if (!value->getType()->isStructTy()) return {value, nullptr};
  return {builder.CreateExtractValue(value, 0), builder.CreateExtractValue(value, 1)};
}

Parts withZero(Parts parts) {
  return {parts.real,
          parts.imaginary ? parts.imaginary : llvm::Constant::getNullValue(parts.real->getType())};
}

llvm::Value* join(ir::FunctionBuilder& builder, Parts parts) {
  llvm::Type* part = parts.real->getType();
  llvm::Value* empty = llvm::PoisonValue::get(llvm::StructType::get(part, part));
  return builder.CreateInsertValue(builder.CreateInsertValue(empty, parts.real, 0), parts.imaginary, 1);
}

llvm::Value* negatePart(ir::FunctionBuilder& builder, llvm::Value* part) {
  return part->getType()->isIntegerTy() ? builder.CreateNeg(part) : builder.CreateFNeg(part);
}

class ComplexArithmetic {
public:
  ComplexArithmetic(FunctionLowering& state, QualType type)
      : state_(state), builder_(state.builder), type_(type) {}

  llvm::Value* apply(TokenKind op, Parts left, Parts right) {
    if (op == Plus || op == Minus) return join(builder_, add(op, left, right));
    if (!right.imaginary)
      return join(builder_, {part(op, left.real, right.real), part(op, left.imaginary, right.real)});
    if (op == Star && !left.imaginary) return apply(Star, right, left);
    left = withZero(left);
    if (op == Star) return multiply(left, right);
    if (type_->element->isFloating()) return callLibrary("div", left, right);
    llvm::Value* norm =
        part(Plus, part(Star, right.real, right.real), part(Star, right.imaginary, right.imaginary));
    return apply(Slash, product(left, {right.real, negatePart(builder_, right.imaginary)}), {norm, nullptr});
  }

private:
  llvm::Value* part(TokenKind op, llvm::Value* left, llvm::Value* right) {
    // The steps of a formula may overflow where its result does not.
    const Type wrapping{.kind = TypeKind::UnsignedInt};
    const bool wraps = type_->element->isInteger() && op != Slash;
    return applyOperator(state_, op, left, right, wraps ? &wrapping : type_->element);
  }

  Parts add(TokenKind op, Parts left, Parts right) {
    llvm::Value* real = part(op, left.real, right.real);
    if (!right.imaginary) return {real, left.imaginary};
    if (!left.imaginary) return {real, op == Plus ? right.imaginary : negatePart(builder_, right.imaginary)};
    return {real, part(op, left.imaginary, right.imaginary)};
  }

  Parts product(Parts left, Parts right) {
    llvm::Value* reals = part(Star, left.real, right.real);
    llvm::Value* real = part(Minus, reals, part(Star, left.imaginary, right.imaginary));
    llvm::Value* mixed = part(Star, left.real, right.imaginary);
    return {real, part(Plus, mixed, part(Star, left.imaginary, right.real))};
  }

  /// Where the formula gives two NaNs, an infinity may have been lost, which Annex G wants back.
  llvm::Value* multiply(Parts left, Parts right) {
    const Parts plain = product(left, right);
    llvm::Value* result = join(builder_, plain);
    if (type_->element->isInteger() || state_.module.env.code.floats.isFiniteOnly) return result;
    ir::JumpTarget lost{"complex.nan"};
    ir::JumpTarget fine{"complex.fine"};
    llvm::Value* isRealNan = builder_.CreateFCmpUNO(plain.real, plain.real);
    builder_.branch(builder_.CreateAnd(isRealNan, builder_.CreateFCmpUNO(plain.imaginary, plain.imaginary)),
                    lost, fine);
    ir::Join paths(builder_, "complex.end");
    if (builder_.place(fine)) paths.add(result);
    if (builder_.place(lost)) paths.add(callLibrary("mul", left, right));
    return paths.finish(result->getType());
  }

  /// One of `__muldc3`, `__divsc3` and their kin.
  llvm::Value* callLibrary(llvm::StringRef operation, Parts left, Parts right) {
    const llvm::Type* lowered = left.real->getType();
    const char* mode = lowered->isFloatTy()      ? "s"
                       : lowered->isDoubleTy()   ? "d"
                       : lowered->isX86_FP80Ty() ? "x"
                                                 : "t";
    const std::array<QualType, 4> parameters{type_->element, type_->element, type_->element, type_->element};
    const ir::Signature& signature = state_.types.signatureOf(type_, parameters, std::nullopt);
    llvm::Value* callee =
        state_.module.module
            .getOrInsertFunction(("__" + operation + mode + "c3").str(), signature.type, signature.attributes)
            .getCallee();
    llvm::CallInst* call = ir::emitCall(builder_, signature, callee,
                                        {left.real, left.imaginary, right.real, right.imaginary}, {});
    return ir::scalarResult(builder_, signature, call);
  }

  FunctionLowering& state_;
  ir::FunctionBuilder& builder_;
  QualType type_;
};

} // namespace

llvm::Value* convertComplex(FunctionLowering& state, llvm::Value* value, QualType from, QualType to) {
  const auto convertPart = [&](llvm::Value* part) {
    return part ? convertScalar(state, part, laneOf(from), laneOf(to)) : nullptr;
  };
  const Parts parts = split(state.builder, value);
  if (!to->isComplex()) return convertPart(parts.real);
  return join(state.builder, withZero({convertPart(parts.real), convertPart(parts.imaginary)}));
}

llvm::Value* applyToComplex(FunctionLowering& state, TokenKind op, llvm::Value* left, llvm::Value* right,
                            QualType type) {
  if (!type->element->isFloating() || type->element->kind >= TypeKind::Float) {
    const Parts first = split(state.builder, left);
    return ComplexArithmetic(state, type).apply(op, first, split(state.builder, right));
  }
  // The library has nothing for 16 bits, so those work as floats.
  const Type wideElement{.kind = TypeKind::Float, .ownAlignment = 4, .ownSize = 4};
  const Type wide{
      .kind = TypeKind::Complex, .ownAlignment = 4, .ownSize = 8, .element = &wideElement, .length = 2};
  for (llvm::Value** operand : {&left, &right})
    *operand =
        convertComplex(state, *operand, type, (*operand)->getType()->isStructTy() ? &wide : &wideElement);
  return convertComplex(state, applyToComplex(state, op, left, right, &wide), &wide, type);
}

llvm::Value* compareComplex(FunctionLowering& state, TokenKind op, llvm::Value* left, llvm::Value* right) {
  ir::FunctionBuilder& builder = state.builder;
  const auto equal = [&](llvm::Value* a, llvm::Value* b) {
    return a->getType()->isIntegerTy() ? builder.CreateICmpEQ(a, b) : builder.CreateFCmpOEQ(a, b);
  };
  const Parts first = withZero(split(builder, left));
  const Parts second = withZero(split(builder, right));
  llvm::Value* reals = equal(first.real, second.real);
  llvm::Value* both = builder.CreateAnd(reals, equal(first.imaginary, second.imaginary));
  return op == EqualEqual ? both : builder.CreateNot(both);
}

llvm::Value* negateComplex(FunctionLowering& state, TokenKind op, llvm::Value* value) {
  const auto [real, imaginary] = split(state.builder, value);
  return join(state.builder,
              {op == Minus ? negatePart(state.builder, real) : real, negatePart(state.builder, imaginary)});
}

} // namespace trefoil::c
