#include "c/check/builtins/signature.h"

#include "c/check/conversions.h"

namespace trefoil::c {
namespace {

using Words = llvm::SmallVector<llvm::StringRef, 8>;

/// What may stand for `?name`.
struct GenericKind {
  llvm::StringRef name;
  llvm::StringRef description;
  bool (*accepts)(QualType type);
};

bool isNumbers(QualType type) {
  return !type->isComplex() && laneOf(type)->isArithmetic() && !type->isBool();
}
bool isBits(QualType type) { return type->isIntegerOrPointer() && !type->isBitInt(); }
bool isCounter(QualType type) { return isBits(type) || (type->isFloating() && type->size() <= 8); }

constexpr GenericKind GenericKinds[] = {
    {"any", "", [](QualType) { return true; }},
    {"value", "a number, a pointer or a vector", [](QualType type) { return type->isValue(); }},
    {"address", "an integer or a pointer", [](QualType type) { return isBits(type) && !type->isBool(); }},
    {"unsigned", "an unsigned integer",
     [](QualType type) { return type->isInteger() && !type->isSigned && !type->isBool(); }},
    {"bytes", "an integer of one byte or of an even number",
     [](QualType type) { return type->isInteger() && (type->width() == 8 || type->width() % 16 == 0); }},
    {"real", "a floating-point number", [](QualType type) { return type->isFloating(); }},
    {"numbers", "a real number or a vector", isNumbers},
    {"integers", "an integer or a vector of them",
     [](QualType type) { return isNumbers(type) && laneOf(type)->isInteger(); }},
    {"reals", "a floating-point number or a vector of them",
     [](QualType type) { return isNumbers(type) && laneOf(type)->isFloating(); }},
    {"vector", "a vector", [](QualType type) { return type->isVector(); }},
    {"integervector", "a vector of integers",
     [](QualType type) { return type->isVector() && type->element->isInteger(); }},
    {"realvector", "a vector of floating-point numbers",
     [](QualType type) { return type->isVector() && type->element->isFloating(); }},
    {"atomic", "an atomic object", [](QualType type) { return type->isAtomic(); }},
    {"object", "an object of fixed size",
     [](QualType type) { return type->isComplete() && type->size() != 0 && !type->isFunction(); }},
    {"word", "an integer, a pointer, a float or a double",
     [](QualType type) { return isCounter(withoutAtomic(type)); }},
    {"counter", "an integer, a pointer, a float or a double",
     [](QualType type) { return isCounter(withoutAtomic(type)) && !withoutAtomic(type)->isBool(); }},
    {"bits", "an integer or a pointer", [](QualType type) { return isBits(withoutAtomic(type)); }},
};

QualType typeOfLetter(TypeTable& types, char letter, TypeKind family, QualType generic) {
  using enum TypeKind;
  constexpr llvm::StringRef BasicLetters = "v!bcsilxfde";
  constexpr TypeKind BasicKinds[] = {Void, Void,     Bool,  Char,   Short,     Int,
                                     Long, LongLong, Float, Double, LongDouble};
  switch (letter) {
  case 'z': return types.sizeType();
  case 'V': return types.vaList()->isArray() ? types.pointerTo(types.vaList()->element) : types.vaList();
  case 'T': return types.basic(family);
  case 'C': return types.complexOf(types.basic(family));
  case 'G':
  case 'S': return generic;
  case 'E': return generic->element;
  case 'D': return generic->isPointer() ? types.pointerDifferenceType() : generic;
  default: return types.basic(BasicKinds[BasicLetters.find(letter)]);
  }
}

QualType typeOfWord(TypeTable& types, llvm::StringRef word, TypeKind family, QualType generic = {}) {
  word.consume_front("[");
  unsigned qualifiers = word.consume_front("k") ? Const : 0;
  if (word.consume_front("w")) qualifiers |= Volatile;
  unsigned lanes = 0;
  word.consumeInteger(10, lanes);
  const bool isUnsigned = word.consume_front("u");
  QualType type = typeOfLetter(types, word[0], family, generic);
  if (isUnsigned) type = types.basic(unsignedPartner(std::max(type->kind, TypeKind::SignedChar)));
  if (lanes) type = types.vectorOf(type, lanes);
  type = types.qualified(type, qualifiers);
  for (size_t stars = word.count('*'); stars > 0; --stars) type = types.pointerTo(type);
  return type;
}

Words wordsOf(const BuiltinInfo& info) {
  Words words;
  info.signature.split(words, ' ', -1, /*KeepEmpty=*/false);
  return words;
}

bool hasPrototype(const BuiltinInfo& info) {
  return !info.signature.empty() && info.signature.find_first_of("?[") == llvm::StringRef::npos;
}

/// Null after an error.
QualType deduceGeneric(BuiltinCall& call, size_t index, llvm::StringRef word) {
  const bool isPointer = word.consume_back("*");
  const GenericKind& kind = *std::ranges::find(GenericKinds, word.drop_front(), &GenericKind::name);
  const QualType type = call.arguments[index]->type;
  const bool fits = isPointer ? type->isPointer() && kind.accepts(type->element) : kind.accepts(type);
  if (!call.requireType(fits, index, (isPointer ? "a pointer to " : "") + kind.description.str())) return {};
  return isPointer ? call.checker.types.withoutQualifiers(withoutAtomic(type->element)) : type.unqualified();
}

bool convertArguments(BuiltinCall& call, llvm::StringRef result, llvm::ArrayRef<llvm::StringRef> parameters) {
  Checker& checker = call.checker;
  const size_t required = llvm::count_if(parameters, [](llvm::StringRef word) { return word[0] != '['; });
  if (!call.hasCount(std::clamp(call.arguments.size(), required, parameters.size()))) return false;
  for (Expr*& argument : call.arguments) argument = toValue(checker, argument);
  if (call.hasErrors()) return false;

  QualType generic;
  for (const auto [index, word] : llvm::enumerate(parameters))
    if (word[0] == '?' && !(generic = deduceGeneric(call, index, word))) return false;
  for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
    const llvm::StringRef word = parameters[index];
    if (word[0] == '?') continue;
    const QualType type = typeOfWord(checker.types, word, call.info.familyType, generic);
    if (word.ends_with("S") &&
        !call.requireType(haveSameRepresentation(argument->type, type), index, diagnosticText(type)))
      return false;
    argument = word == "D" && argument->type->isPointer()
                   ? checkCast(checker, argument, type, argument->mark())
                   : convertImplicitly(checker, argument, type, Conversion::Argument);
  }
  call.expr.type = typeOfWord(checker.types, result, call.info.familyType, generic);
  return !call.hasErrors();
}

bool foldImmediate(BuiltinCall& call, size_t index, llvm::StringRef limit) {
  Expr*& argument = call.arguments[index];
  const std::optional<llvm::APSInt> value = checkIntegerConstant(call.checker, *argument, "this argument");
  if (!value) return false;
  argument = call.checker.makeInteger(argument->type, argument->mark(),
                                      value->isSigned() ? value->getSExtValue() : value->getZExtValue());
  if (limit == "scale") return call.requireValue(value->isPowerOf2() && value->ule(8), index, "1, 2, 4 or 8");
  if (limit == "rounding")
    return call.requireValue(*value == 4 || (*value >= 8 && *value <= 11), index,
                             "_MM_FROUND_CUR_DIRECTION, or a direction with _MM_FROUND_NO_EXC");
  if (limit == "exceptions")
    return call.requireValue(*value == 4 || *value == 8 || *value == 12, index,
                             "_MM_FROUND_CUR_DIRECTION or _MM_FROUND_NO_EXC");
  uint64_t greatest = 0;
  if (limit.getAsInteger(10, greatest) || value->ule(greatest)) return true;
  // If the error is waived the processor's rule holds, which looks at the low bits alone.
  call.checker.report(argument->mark(), msg::ArgumentOutOfRange, greatest);
  as<IntegerExpr>(argument)->value &= greatest;
  return true;
}

} // namespace

QualType typeOfBuiltin(TypeTable& types, const BuiltinInfo& info) {
  if (!hasPrototype(info))
    return types.function(types.intType(), {}, /*hasPrototype=*/false, /*isVariadic=*/false);
  llvm::SmallVector<QualType> parts;
  for (const llvm::StringRef word : wordsOf(info))
    if (word != "...") parts.push_back(typeOfWord(types, word, info.familyType));
  return types.function(parts[0], llvm::ArrayRef(parts).drop_front(), /*hasPrototype=*/true,
                        info.signature.ends_with("..."));
}

bool applySignature(BuiltinCall& call) {
  if (call.info.signature.empty() || (hasPrototype(call.info) && !call.info.signature.contains(':')))
    return true;
  const Words words = wordsOf(call.info);
  const llvm::ArrayRef parameters = llvm::ArrayRef(words).drop_front();
  if (!hasPrototype(call.info) && !convertArguments(call, words[0], parameters)) return false;
  for (const auto [index, word] : llvm::enumerate(parameters.take_front(call.arguments.size())))
    if (word.contains(':') && !foldImmediate(call, index, word.split(':').second)) return false;
  return true;
}

} // namespace trefoil::c
