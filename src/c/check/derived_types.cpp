#include "c/check/derived_types.h"

#include "c/check/conversions.h"
#include "c/check/declarations.h"
#include "c/check/operands.h"
#include "c/lex/literals.h"
#include "c/tree/constant.h"

#include <llvm/ADT/StringSwitch.h>

namespace trefoil::c {
namespace {

template <typename... Args>
QualType invalidType(Checker& checker, Mark mark, const TypedDiagnostic<Args...>& form,
                     std::type_identity_t<Args>... args) {
  checker.report(mark, form, args...);
  return checker.types.error();
}

/// The length is computed once, into a variable of its own.
QualType makeVariableArray(Checker& checker, QualType element, Expr* length) {
  if (checker.scopes.isAtFileScope())
    return invalidType(checker, length->mark(), msg::NotConstant, "the length of an array at file scope");
  const QualType size = checker.types.sizeType();
  Variable* holder = makeVariable(checker, nullptr, length->location, size, Storage::Automatic);
  if (const std::optional<llvm::APSInt> folded = evaluateInteger(*length))
    holder->knownValue = checker.makeInteger(size, length->mark(), folded->extOrTrunc(64).getZExtValue());
  checker.pendingSizes.push_back(checker.make<BinaryExpr>(ExprKind::Assign, size, length->mark(),
                                                          makeReference(checker, *holder, length->mark()),
                                                          convert(checker, length, size)));
  return checker.types.variableArrayOf(element, holder);
}

} // namespace

QualType checkQualifiers(Checker& checker, QualType type, unsigned qualifiers, Mark mark) {
  if (const QualType base = baseElement(type);
      (qualifiers & Restrict) && !base->isError() &&
      (!base->isPointer() || base->isNullptr || base->element->isFunction()))
    return invalidType(checker, mark, msg::RestrictNeedsPointer, type);
  return type->isFunction() ? type : checker.types.qualified(type, qualifiers);
}

QualType checkArrayType(Checker& checker, QualType element, Expr* length, Mark mark) {
  if (element->isError() || (length && length->isError())) return checker.types.error();
  if (element->isFunction() || !element->isComplete() || element->size() % element->alignment() != 0)
    return invalidType(checker, mark, msg::InvalidElement, element);
  if (!length) return checker.types.unsizedArrayOf(element);
  if (!length->type->isInteger())
    return invalidType(checker, length->mark(), msg::WrongType, "the length of an array", "an integer",
                       length->type);

  // A const variable is no constant in C, so in a function it makes the length variable.
  const std::optional<llvm::APSInt> value =
      evaluateInteger(*length, checker.function ? Folding::Strict : Folding::ReadsConstVariables);
  if (!value) return makeVariableArray(checker, element, length);
  if (value->isNegative()) return invalidType(checker, length->mark(), msg::NegativeLength);
  if (value->ugt(MaxTypeSize / std::max<uint64_t>(element->size(), 1)))
    return invalidType(checker, length->mark(), msg::TypeTooLarge);
  return checker.types.arrayOf(element, value->getZExtValue());
}

QualType withLengthsFolded(Checker& checker, QualType type) {
  if (!type->isVariablyModified) return type;
  const QualType element = withLengthsFolded(checker, type->element);
  if (type->isAtomic()) return {checker.types.atomicOf(element).get(), type.qualifiers()};
  if (type->isPointer()) return checker.types.qualified(checker.types.pointerTo(element), type.qualifiers());
  if (!type->hasLength) return checker.types.unsizedArrayOf(element);
  if (!type->lengthVariable) return checker.types.arrayOf(element, type->length);
  const auto* length = as<IntegerExpr>(type->lengthVariable->knownValue);
  return length && length->value <= MaxTypeSize / std::max<uint64_t>(element->size(), 1)
             ? checker.types.arrayOf(element, length->value)
             : type;
}

QualType checkFunctionType(Checker& checker, QualType result, llvm::ArrayRef<Variable*> parameters,
                           bool hasPrototype, bool isVariadic, Mark mark) {
  if (result->isArray() || result->isFunction())
    result = invalidType(checker, mark, msg::InvalidResult, result);
  llvm::SmallVector<QualType, 8> types;
  if (hasPrototype)
    for (const Variable* parameter : parameters)
      types.push_back(withoutAtomic(parameter->type).unqualified());
  return checker.types.function(withoutAtomic(result), types, hasPrototype, isVariadic);
}

QualType withFunctionFlags(Checker& checker, QualType type, bool isNoReturn, bool usesMsAbi) {
  if (type->isPointer() || type->isArray()) {
    const QualType element = withFunctionFlags(checker, type->element, isNoReturn, usesMsAbi);
    return {checker.types.withElement(type.unqualified(), element).get(), type.qualifiers()};
  }
  if (!type->isFunction()) return type;
  Type* function = checker.types.copy(type);
  function->alias = nullptr;
  function->isNoReturn |= isNoReturn;
  function->usesMsAbi |= usesMsAbi;
  return function;
}

QualType checkAtomicType(Checker& checker, QualType value, Mark mark) {
  if (value->isError() || value->isAtomic()) return value;
  if (!value->isComplete() || value->isArray() || value->isFunction() || value->isBitInt())
    return invalidType(checker, mark, msg::InvalidAtomic, value);
  return {checker.types.atomicOf(value).get(), value.qualifiers()};
}

QualType checkBitIntType(Checker& checker, const Expr& width, bool isSigned) {
  const std::optional<llvm::APSInt> bits = checkIntegerConstant(checker, width, "the width of a _BitInt");
  if (!bits) return checker.types.error();
  const unsigned minimum = isSigned ? 2 : 1;
  if (*bits < minimum || *bits > MaxBitIntWidth)
    return invalidType(checker, width.mark(), msg::BitIntWidth, minimum, MaxBitIntWidth);
  return checker.types.bitInteger(bits->getZExtValue(), isSigned);
}

QualType checkMode(Checker& checker, QualType type, llvm::StringRef mode, Mark mark) {
  TypeTable& types = checker.types;
  // `V4SI` is a vector of four `SI`, and `DC` a complex `DF`.
  llvm::StringRef name = mode;
  unsigned lanes = 0;
  if (name.consume_front("V") && (name.consumeInteger(10, lanes) || lanes > 1024)) name = mode;
  const uint64_t size = llvm::StringSwitch<uint64_t>(name)
                            .Cases({"QI", "byte"}, 1)
                            .Case("HI", 2)
                            .Case("SI", 4)
                            .Cases({"DI", "word", "pointer", "unwind_word"}, 8)
                            .Case("TI", 16)
                            .Default(0);
  const bool isFloatMode = name.size() == 2 && name[1] == (type->isComplex() ? 'C' : 'F');
  const TypeKind floating = llvm::StringSwitch<TypeKind>(isFloatMode ? name.take_front() : "")
                                .Case("H", TypeKind::Float16)
                                .Case("S", TypeKind::Float)
                                .Case("D", TypeKind::Double)
                                .Case("X", TypeKind::LongDouble)
                                .Case("T", TypeKind::Float128)
                                .Default(TypeKind::Error);
  QualType result;
  if (size && type->isInteger())
    result = types.integer(size, type->isSigned);
  else if (floating != TypeKind::Error && laneOf(type)->isFloating() && !type->isVector())
    result = types.basic(floating);
  else
    return invalidType(checker, mark, msg::Unsupported,
                       "the mode '" + mode.str() + "' on " + diagnosticText(type));
  result = type->isComplex() ? types.complexOf(result) : lanes ? types.vectorOf(result, lanes) : result;
  return {result.get(), type.qualifiers()};
}

uint32_t checkAlignment(Checker& checker, const Expr& value) {
  constexpr uint32_t MaxAlignment = 1 << 28;
  const std::optional<llvm::APSInt> alignment = checkIntegerConstant(checker, value, "an alignment");
  if (!alignment || alignment->isZero()) return 0;
  if (alignment->isPowerOf2() && alignment->ule(MaxAlignment)) return alignment->getZExtValue();
  checker.report(value.mark(), msg::InvalidAlignment);
  return 0;
}

} // namespace trefoil::c
