#include "c/tree/constant.h"

#include "c/tree/constant_lanes.h"
#include "c/tree/type_table.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {
namespace {

using llvm::APFloat;
using llvm::APSInt;
using Result = std::optional<Constant>;

constexpr auto Rounding = APFloat::rmNearestTiesToEven;

std::optional<bool> truthOf(const Result& value) {
  if (!value) return std::nullopt;
  if (const auto* integer = std::get_if<APSInt>(&*value)) return !integer->isZero();
  if (const auto* real = std::get_if<APFloat>(&*value)) return !real->isZero();
  if (const auto* lanes = std::get_if<Lanes>(&*value))
    return llvm::any_of(lanes->values, [](const Constant& lane) { return truthOf(lane) == true; });
  const auto& address = std::get<AddressConstant>(*value);
  const bool isWeak =
      address.base->kind == ExprKind::Reference && symbolOf(*address.base)->attributes.isWeak();
  return isWeak || address.minusLabel ? std::nullopt : std::optional(true);
}

Result ofTruth(std::optional<bool> truth, QualType type) {
  return truth ? Result(integerOfType(type, *truth)) : std::nullopt;
}

} // namespace

Result convertConstant(Constant value, QualType to) {
  if (to->isBool()) return ofTruth(truthOf(value), to);
  if (to->hasLanes() || std::holds_alternative<Lanes>(value)) return convertLanes(value, to);
  if (const auto* address = std::get_if<AddressConstant>(&value))
    return !to->isFloating() && (to->size() == 8 || address->minusLabel) ? Result(value) : std::nullopt;
  if (to->isFloating()) {
    APFloat result(floatFormat(to));
    bool losesInfo = false;
    if (const auto* integer = std::get_if<APSInt>(&value))
      result.convertFromAPInt(*integer, integer->isSigned(), Rounding);
    else
      (result = std::get<APFloat>(value)).convert(floatFormat(to), Rounding, &losesInfo);
    return result;
  }
  if (const auto* integer = std::get_if<APSInt>(&value))
    return APSInt(integer->extOrTrunc(to->width()), !to->isSigned);
  APSInt result(to->width(), !to->isSigned);
  bool isExact = false;
  std::get<APFloat>(value).convertToInteger(result, APFloat::rmTowardZero, &isExact);
  return result;
}

namespace {

template <typename T> bool compare(TokenKind op, const T& left, const T& right) {
  switch (op) {
  case TokenKind::Less: return left < right;
  case TokenKind::Greater: return left > right;
  case TokenKind::LessEqual: return left <= right;
  case TokenKind::GreaterEqual: return left >= right;
  case TokenKind::EqualEqual: return left == right;
  default: return left != right;
  }
}

Result applyToIntegers(TokenKind op, const APSInt& left, const APSInt& right, QualType type) {
  switch (op) {
  case TokenKind::Plus: return left + right;
  case TokenKind::Minus: return left - right;
  case TokenKind::Star: return left * right;
  case TokenKind::Slash: return right.isZero() ? std::nullopt : Result(left / right);
  case TokenKind::Percent: return right.isZero() ? std::nullopt : Result(left % right);
  case TokenKind::Amp: return left & right;
  case TokenKind::Pipe: return left | right;
  case TokenKind::Caret: return left ^ right;
  case TokenKind::LessLess: return left << right.getLimitedValue(left.getBitWidth() - 1);
  case TokenKind::GreaterGreater: return left >> right.getLimitedValue(left.getBitWidth() - 1);
  default: return ofTruth(compare(op, left, right), type);
  }
}

Result applyToFloats(TokenKind op, const APFloat& left, const APFloat& right, QualType type) {
  switch (op) {
  case TokenKind::Plus: return left + right;
  case TokenKind::Minus: return left - right;
  case TokenKind::Star: return left * right;
  case TokenKind::Slash: return left / right;
  default: return ofTruth(compare(op, left, right), type);
  }
}

Constant offsetBy(Constant pointer, uint64_t bytes) {
  if (auto* address = std::get_if<AddressConstant>(&pointer))
    address->offset = static_cast<int64_t>(address->offset + bytes);
  else
    std::get<APSInt>(pointer) += APSInt(llvm::APInt(64, bytes), std::get<APSInt>(pointer).isUnsigned());
  return pointer;
}

bool haveSameBase(const AddressConstant& a, const AddressConstant& b) {
  if (a.minusLabel || b.minusLabel || a.base->kind != b.base->kind) return false;
  return a.base == b.base || (a.base->kind == ExprKind::Reference && symbolOf(*a.base) == symbolOf(*b.base));
}

Result subtractAddresses(const Constant& left, const Constant& right, QualType type, uint64_t elementSize) {
  const auto* a = std::get_if<AddressConstant>(&left);
  const auto* b = std::get_if<AddressConstant>(&right);
  if (elementSize == 0 || (a == nullptr) != (b == nullptr)) return std::nullopt;
  if (a && !haveSameBase(*a, *b)) {
    const auto isLabel = [](const AddressConstant* x) {
      return x->base->kind == ExprKind::LabelAddress && !x->offset && !x->minusLabel;
    };
    return isLabel(a) && isLabel(b) && elementSize == 1 ? Result(AddressConstant{a->base, 0, b->base})
                                                        : std::nullopt;
  }
  const uint64_t bytes = a ? static_cast<uint64_t>(a->offset) - b->offset
                           : std::get<APSInt>(left).getZExtValue() - std::get<APSInt>(right).getZExtValue();
  return integerOfType(type, static_cast<int64_t>(bytes) / static_cast<int64_t>(elementSize));
}

/// At least one operand is an address.
Result applyToAddresses(const Expr& expr, const Constant& left, const Constant& right) {
  const auto* a = std::get_if<AddressConstant>(&left);
  const auto* b = std::get_if<AddressConstant>(&right);
  if (a && b) {
    if (expr.op == TokenKind::Minus) return subtractAddresses(left, right, expr.type, 1);
    return isComparison(expr.op) && haveSameBase(*a, *b)
               ? ofTruth(compare(expr.op, a->offset, b->offset), expr.type)
               : std::nullopt;
  }
  const Constant& address = a ? left : right;
  const uint64_t number = std::get<APSInt>(a ? right : left).extOrTrunc(64).getZExtValue();
  if (expr.op == TokenKind::Plus) return offsetBy(address, number);
  if (expr.op == TokenKind::Minus && a) return offsetBy(address, -number);
  const bool testsForNull =
      number == 0 && (expr.op == TokenKind::EqualEqual || expr.op == TokenKind::ExclaimEqual);
  return testsForNull && truthOf(address) ? ofTruth(expr.op == TokenKind::ExclaimEqual, expr.type)
                                          : std::nullopt;
}

/// The source of whatever an initializer leaves out.
constexpr Expr Zero;

/// Where a const object, or a part of one, got its value.
struct Source {
  const Expr* expr = nullptr;
  std::optional<uint64_t> codeUnit; ///< If it is one element of this string.
};

class Evaluator {
public:
  explicit Evaluator(Folding folding) : folding_(folding) {}

  Result value(const Expr& expr);
  Source sourceOf(const Expr& expr);

private:
  Result address(const Expr& expr);
  Result cast(const Expr& expr);
  Result unary(const Expr& expr);
  Result binary(const Expr& expr);
  Result conditional(const ConditionalExpr& expr);
  Result call(const CallExpr& expr);
  Result lanes(const InitializerList& list);
  Result loadLane(const Expr& expr);
  Result load(const Expr& expr);
  Result valueOfSource(const Expr& source);
  Source sourceOfElement(const Expr& dereference);
  Source sourceOfPart(const Expr* aggregate, uint64_t index);

  Folding folding_;
  /// What the initializers of const objects gave. One that is still being evaluated has no value.
  llvm::DenseMap<std::pair<const Expr*, Folding>, Result> sources_;
};

Result Evaluator::value(const Expr& expr) {
  if (!expr.type->isValue()) return std::nullopt;
  switch (expr.kind) {
  case ExprKind::Integer: return integerOfType(expr.type, static_cast<const IntegerExpr&>(expr).value);
  case ExprKind::Floating: return valueOf(static_cast<const FloatingExpr&>(expr));
  case ExprKind::LabelAddress: return AddressConstant{&expr};
  case ExprKind::AddressOf: return address(*operandOf(expr));
  case ExprKind::Cast: return cast(expr);
  case ExprKind::Unary: return unary(expr);
  case ExprKind::Binary:
  case ExprKind::PointerOffset:
  case ExprKind::PointerDifference: return binary(expr);
  case ExprKind::Logical: {
    const std::optional<bool> left = truthOf(value(*leftOf(expr)));
    const bool isDecided = !left || *left == (expr.op == TokenKind::PipePipe);
    return ofTruth(isDecided ? left : truthOf(value(*rightOf(expr))), expr.type);
  }
  case ExprKind::Comma:
    return folding_ != Folding::Strict && value(*leftOf(expr)) ? value(*rightOf(expr)) : std::nullopt;
  case ExprKind::Conditional: return conditional(static_cast<const ConditionalExpr&>(expr));
  case ExprKind::Call: return call(static_cast<const CallExpr&>(expr));
  case ExprKind::InitializerList: return lanes(static_cast<const InitializerList&>(expr));
  default: return load(expr);
  }
}

Result Evaluator::address(const Expr& expr) {
  switch (expr.kind) {
  case ExprKind::String: return AddressConstant{&expr};
  case ExprKind::Reference:
  case ExprKind::CompoundLiteral: {
    const Variable* variable = as<Variable>(symbolOf(expr));
    return !variable || variable->storage == Storage::Static ? Result(AddressConstant{&expr}) : std::nullopt;
  }
  case ExprKind::Dereference: return value(*operandOf(expr));
  case ExprKind::Member: {
    const auto& member = static_cast<const MemberExpr&>(expr);
    const Result record = address(*member.record);
    return record ? Result(offsetBy(*record, member.field->offset)) : std::nullopt;
  }
  default: return std::nullopt;
  }
}

Result Evaluator::cast(const Expr& expr) {
  const Expr& operand = *operandOf(expr);
  if (operand.type->isArray() || operand.type->isFunction()) return address(operand);
  Result result = value(operand);
  if (result && (expr.type->isVector() || operand.type->isVector()))
    return castVector(*result, operand.type, expr.type);
  return result ? convertConstant(std::move(*result), expr.type) : std::nullopt;
}

Result Evaluator::unary(const Expr& expr) {
  const Result operand = value(*operandOf(expr));
  if (!operand) return std::nullopt;
  if (expr.op == TokenKind::Exclaim) {
    const std::optional<bool> truth = truthOf(operand);
    return truth ? ofTruth(!*truth, expr.type) : std::nullopt;
  }
  return applyToConstant(expr.op, *operand, expr.type);
}

Result Evaluator::binary(const Expr& expr) {
  const Result left = value(*leftOf(expr));
  const Result right = left ? value(*rightOf(expr)) : std::nullopt;
  if (!left || !right) return std::nullopt;
  if (expr.kind != ExprKind::Binary) {
    const uint64_t size = leftOf(expr)->type->element->size();
    if (leftOf(expr)->type->element->hasVariableSize) return std::nullopt;
    if (expr.kind == ExprKind::PointerDifference) return subtractAddresses(*left, *right, expr.type, size);
    const auto* count = std::get_if<APSInt>(&*right);
    if (!count) return std::nullopt;
    const uint64_t bytes = count->extOrTrunc(64).getZExtValue() * size;
    return offsetBy(*left, expr.op == TokenKind::Minus ? -bytes : bytes);
  }
  if (std::holds_alternative<AddressConstant>(*left) || std::holds_alternative<AddressConstant>(*right))
    return applyToAddresses(expr, *left, *right);
  return applyToConstants(expr.op, *left, *right, expr.type);
}

Result Evaluator::lanes(const InitializerList& list) {
  Lanes result = zeroLanes(list.type);
  for (const auto& [index, part] : list.entries) {
    Result lane = value(*part);
    if (!lane || std::holds_alternative<AddressConstant>(*lane)) return std::nullopt;
    result.values[index] = std::move(*lane);
  }
  return result;
}

/// For what makeLane has built.
Result Evaluator::loadLane(const Expr& expr) {
  const Expr* whole = wholeOfLane(expr);
  const Result all = whole ? value(*whole) : std::nullopt;
  const Result index = all ? value(*rightOf(*operandOf(expr))) : std::nullopt;
  const auto* position = index ? std::get_if<APSInt>(&*index) : nullptr;
  if (!position || position->uge(whole->type->length)) return std::nullopt;
  return std::get<Lanes>(*all).values[position->getZExtValue()];
}

Result Evaluator::conditional(const ConditionalExpr& expr) {
  const Result condition = value(*expr.condition);
  const std::optional<bool> truth = truthOf(condition);
  if (!condition || !truth) return std::nullopt;
  if (*truth && !expr.whenTrue) return convertConstant(*condition, expr.type);
  return value(*truth ? *expr.whenTrue : *expr.whenFalse);
}

Result Evaluator::call(const CallExpr& expr) {
  if (!expr.directCallee() || (expr.builtin() == Builtin::None && folding_ == Folding::Strict))
    return std::nullopt;
  if (expr.builtin() == Builtin::ConstantP) {
    const llvm::SaveAndRestore lenient(folding_, Folding::ReadsConstVariables);
    const Result argument = value(*expr.arguments[0]);
    const auto* address = argument ? std::get_if<AddressConstant>(&*argument) : nullptr;
    return ofTruth(argument && (!address || address->base->kind == ExprKind::String), expr.type);
  }
  llvm::SmallVector<Constant, 2> arguments;
  for (const Expr* argument : expr.arguments) {
    Result result = value(*argument);
    if (!result) return std::nullopt;
    arguments.push_back(std::move(*result));
  }
  return foldBuiltin(expr, arguments);
}

Source Evaluator::sourceOfPart(const Expr* aggregate, uint64_t index) {
  if (as<StringExpr>(aggregate)) return {aggregate, index};
  const auto* list = as<InitializerList>(aggregate);
  if (!list) return {aggregate == &Zero ? aggregate : nullptr};
  const auto* entry = std::ranges::lower_bound(list->entries, index, {}, &InitializerList::Entry::index);
  if (entry == list->entries.end() || entry->index != index)
    return {list->type->is(TypeKind::Union) || list->base ? nullptr : &Zero};
  return entry->value->type->isAggregate() ? sourceOf(*entry->value) : Source{entry->value};
}

/// For `array[constant]`.
Source Evaluator::sourceOfElement(const Expr& dereference) {
  const Expr* pointer = operandOf(dereference);
  const bool isOffset = pointer->kind == ExprKind::PointerOffset && pointer->op == TokenKind::Plus;
  const Expr* decay = isOffset ? leftOf(*pointer) : pointer;
  if (decay->kind != ExprKind::Cast || !operandOf(*decay)->type->isArray()) return {};
  const Expr& array = *operandOf(*decay);
  const Expr* source = array.type->element == dereference.type ? sourceOf(array).expr : nullptr;
  if (!source) return {};
  const Result index = isOffset ? value(*rightOf(*pointer)) : APSInt::get(0);
  const auto* position = index ? std::get_if<APSInt>(&*index) : nullptr;
  return position && position->ult(array.type->length) ? sourceOfPart(source, position->getZExtValue())
                                                       : Source{};
}

Source Evaluator::sourceOf(const Expr& expr) {
  if (expr.kind == ExprKind::String || expr.kind == ExprKind::InitializerList) return {&expr};
  if (expr.type.isVolatile() || expr.type->isAtomic()) return {};
  if (expr.kind == ExprKind::Reference || expr.kind == ExprKind::CompoundLiteral) {
    const Variable* variable = as<Variable>(symbolOf(expr));
    return {variable && (variable->isConstexpr || folding_ != Folding::Strict) ? variable->knownValue
                                                                               : nullptr};
  }
  if (const auto* member = as<MemberExpr>(&expr))
    return sourceOfPart(sourceOf(*member->record).expr,
                        member->field - member->record->type->tag->fields.data());
  if (expr.kind == ExprKind::Dereference && folding_ != Folding::Strict) return sourceOfElement(expr);
  return expr.kind == ExprKind::Cast && expr.type->isRecord() ? sourceOf(*operandOf(expr)) : Source{};
}

/// Constants that each read the one before twice would otherwise take exponential time.
Result Evaluator::valueOfSource(const Expr& source) {
  if (source.kind <= ExprKind::Floating) return value(source);
  if (const auto [known, isNew] = sources_.try_emplace({&source, folding_}); !isNew) return known->second;
  const Result result = value(source);
  return sources_[{&source, folding_}] = result;
}

Result Evaluator::load(const Expr& expr) {
  const auto [source, codeUnit] = sourceOf(expr);
  if (!source) return loadLane(expr);
  if (codeUnit) return integerOfType(expr.type, codeUnitAt(*as<StringExpr>(source), *codeUnit));
  Result result = source == &Zero ? convertConstant(APSInt::get(0), expr.type) : valueOfSource(*source);
  const auto* member = as<MemberExpr>(&expr);
  if (auto* bits = result && member && member->field->isBitField ? std::get_if<APSInt>(&*result) : nullptr)
    *bits = bits->trunc(member->field->width).extend(bits->getBitWidth());
  return result;
}

} // namespace

Result applyToConstant(TokenKind op, const Constant& operand, QualType type) {
  if (const auto* integer = std::get_if<APSInt>(&operand))
    return op == TokenKind::Minus ? -*integer : ~*integer;
  if (const auto* lanes = std::get_if<Lanes>(&operand)) return applyToLanes(op, *lanes, type);
  const auto* real = std::get_if<APFloat>(&operand);
  return real ? Result(-*real) : std::nullopt;
}

Result applyToConstants(TokenKind op, const Constant& left, const Constant& right, QualType type) {
  if (std::holds_alternative<Lanes>(left) || std::holds_alternative<Lanes>(right))
    return applyToLanes(op, left, right, type);
  if (const auto* real = std::get_if<APFloat>(&left))
    return applyToFloats(op, *real, std::get<APFloat>(right), type);
  return applyToIntegers(op, std::get<APSInt>(left), std::get<APSInt>(right), type);
}

std::optional<Constant> evaluate(const Expr& expr, Folding folding) { return Evaluator(folding).value(expr); }

std::optional<llvm::APSInt> evaluateInteger(const Expr& expr, Folding folding) {
  Result result = expr.type->isInteger() ? evaluate(expr, folding) : std::nullopt;
  if (!result || !std::holds_alternative<APSInt>(*result)) return std::nullopt;
  return std::get<APSInt>(std::move(*result));
}

std::optional<bool> evaluateTruth(const Expr& expr, Folding folding) {
  if (const auto* literal = as<IntegerExpr>(&expr)) return literal->value != 0;
  return truthOf(evaluate(expr, folding));
}

const Expr* aggregateSource(const Expr& expr) {
  if (expr.kind == ExprKind::InitializerList) return &expr;
  const Expr* source = Evaluator(Folding::ReadsConstVariables).sourceOf(expr).expr;
  return source == &Zero ? nullptr : source;
}

const Expr* findNonConstant(const Expr& initializer) {
  if (initializer.kind == ExprKind::Integer || initializer.kind == ExprKind::Floating ||
      decayedString(initializer) || initializer.isError())
    return nullptr;
  if (initializer.type->isAtomic()) return findNonConstant(*operandOf(initializer));
  if (!initializer.type->isAggregate()) return evaluate(initializer) ? nullptr : &initializer;
  const Expr* source = aggregateSource(initializer);
  if (!source) return &initializer;
  const auto* list = as<InitializerList>(source);
  if (!list) return nullptr;
  if (list->base) return list->base;
  const Expr* previous = nullptr;
  for (const auto& [index, value] : list->entries) {
    // An address cannot be cut down to a bit-field.
    if (list->type->isRecord() && list->type->tag->fields[index].isBitField && !evaluateInteger(*value))
      return value;
    if (std::exchange(previous, value) == value) continue;
    if (const Expr* part = findNonConstant(*value)) return part;
  }
  return nullptr;
}

llvm::APFloat valueOf(const FloatingExpr& literal) {
  const llvm::fltSemantics& format = floatFormat(literal.type);
  return {format, llvm::APInt(APFloat::getSizeInBits(format), literal.bits)};
}

uint64_t codeUnitAt(const StringExpr& string, uint64_t index) {
  const uint64_t size = string.type->element->size();
  uint64_t unit = 0;
  for (const char byte : llvm::reverse(string.bytes.substr(index * size, size)))
    unit = unit << 8 | static_cast<uint8_t>(byte);
  return unit;
}

} // namespace trefoil::c
