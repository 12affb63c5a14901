#include "c/check/builtins.h"

#include "c/check/calls.h"
#include "c/check/conversions.h"
#include "c/check/declarations.h"
#include "c/tree/constant.h"

namespace trefoil::c {
namespace {

/// The letters are explained in builtins.def.
QualType typeOfLetter(TypeTable& types, char letter, TypeKind family) {
  using enum TypeKind;
  const auto constant = [](QualType type) { return QualType(type.get(), Const); };
  switch (letter) {
  case 'b': return types.basic(Bool);
  case 'h': return types.basic(UnsignedShort);
  case 'i': return types.basic(Int);
  case 'u': return types.basic(UnsignedInt);
  case 'l': return types.basic(Long);
  case 'z': return types.sizeType();
  case 'p': return types.pointerTo(types.voidType());
  case 'P': return types.pointerTo(constant(types.voidType()));
  case 's': return types.pointerTo(types.basic(Char));
  case 'S': return types.pointerTo(constant(types.basic(Char)));
  case 'V': return types.pointerTo(types.vaList()->element);
  case 'T': return types.basic(family);
  case 'U': return types.basic(static_cast<TypeKind>(static_cast<int>(family) + 1));
  case 't':
  case 'w': return types.pointerTo(typeOfLetter(types, letter == 't' ? 'T' : 'U', family));
  default: return types.voidType();
  }
}

QualType typeOfBuiltin(TypeTable& types, const BuiltinInfo& info) {
  llvm::StringRef signature = info.signature;
  if (signature.empty())
    return types.function(types.intType(), {}, /*hasPrototype=*/false, /*isVariadic=*/false);
  const bool isVariadic = signature.consume_back(".");
  llvm::SmallVector<QualType> parts;
  for (const char letter : signature) parts.push_back(typeOfLetter(types, letter, info.familyType));
  return types.function(parts[0], llvm::ArrayRef(parts).drop_front(), /*hasPrototype=*/true, isVariadic);
}

class BuiltinCallChecker {
public:
  BuiltinCallChecker(Checker& checker, CallExpr& call, llvm::MutableArrayRef<Expr*> arguments)
      : checker_(checker), call_(call), arguments_(arguments) {}

  bool check() {
    using enum Builtin;
    for (Expr*& argument : arguments_) argument = toValue(checker_, argument);
    if (llvm::any_of(arguments_, [](const Expr* argument) { return argument->isError(); })) return false;

    switch (call_.builtin()) {
    case ConstantP: return count(1);
    case VaStart:
    case VaStart23: return isInVariadicFunction();
    case FrameAddress:
    case ReturnAddress: return constantsFrom(0, {UINT16_MAX});
    case ObjectSize: return constantsFrom(1, {3});
    case Prefetch: return (arguments_.size() <= 3 || count(3)) && constantsFrom(1, {1, 3});
    case AddOverflow:
    case SubOverflow:
    case MulOverflow: return overflowOperands();
    case QuietNan:
    case SignalingNan: return hasConstantPayload();
    case IsNan:
    case IsInfinite:
    case InfinitySign:
    case IsFinite:
    case IsNormal:
    case SignBit: return count(1) && isFloating(0);
    case Classify: return classifyOperands();
    case IsGreater:
    case IsGreaterEqual:
    case IsLess:
    case IsLessEqual:
    case IsLessGreater:
    case IsUnordered: return comparisonOperands();
    default: return true;
    }
  }

private:
  bool count(size_t wanted) { return checkArgumentCount(checker_, call_, wanted, /*takesMore=*/false); }

  bool require(bool condition, size_t index, llvm::StringRef wanted) {
    if (!condition)
      checker_.report(arguments_[index]->mark(), msg::WrongType, "this argument", wanted,
                      arguments_[index]->type);
    return condition;
  }
  bool isFloating(size_t index) {
    return require(arguments_[index]->type->isFloating(), index, "a floating-point number");
  }

  bool isInVariadicFunction() {
    if (checker_.function && checker_.function->type->isVariadic) return true;
    checker_.report(call_.callee->mark(), msg::NotAllowedHere, "va_start", "in a function without '...'");
    return false;
  }

  bool hasConstantPayload() {
    if (evaluate(call_)) return true;
    checker_.report(arguments_[0]->mark(), msg::NotConstant, "the payload of a NaN");
    return false;
  }

  bool constantsFrom(size_t first, std::initializer_list<uint64_t> maxima) {
    for (const auto [argument, maximum] : llvm::zip(arguments_.drop_front(first), maxima)) {
      const std::optional<llvm::APSInt> value = evaluateInteger(*argument);
      if (value && value->ule(maximum)) continue;
      checker_.report(argument->mark(), msg::NotConstant,
                      "this argument, from 0 to " + std::to_string(maximum) + ",");
      return false;
    }
    return true;
  }

  bool overflowOperands() {
    call_.type = checker_.types.basic(TypeKind::Bool);
    if (!count(3)) return false;
    if (const QualType type = call_.functionType(); type->hasPrototype)
      arguments_[2] = checkCast(checker_, arguments_[2], type->parameterTypes[2], arguments_[2]->mark());
    const QualType result = arguments_[2]->type;
    return require(arguments_[0]->type->isInteger(), 0, "an integer") &&
           require(arguments_[1]->type->isInteger(), 1, "an integer") &&
           require(result->isPointer() && result->element->isInteger() && !result->element.isConst(), 2,
                   "a pointer to an integer");
  }

  bool classifyOperands() {
    if (!count(6)) return false;
    for (Expr*& argument : arguments_.drop_back())
      argument = convertImplicitly(checker_, argument, checker_.types.intType(), Conversion::Argument);
    return isFloating(5);
  }

  bool comparisonOperands() {
    if (!count(2) || !require(arguments_[0]->type->isArithmetic(), 0, "a number") ||
        !require(arguments_[1]->type->isArithmetic(), 1, "a number"))
      return false;
    const QualType type = commonType(checker_, *arguments_[0], *arguments_[1]);
    for (Expr*& argument : arguments_) argument = convert(checker_, argument, type);
    return isFloating(0);
  }

  Checker& checker_;
  CallExpr& call_;
  llvm::MutableArrayRef<Expr*> arguments_;
};

} // namespace

void declareBuiltinTypes(Checker& checker) {
  const auto declare = [&](llvm::StringRef name, QualType type) {
    declareTypedef(checker, {.name = checker.env.names.intern(name), .type = type});
  };
  declare("__builtin_va_list", checker.types.vaList());
  declare("__int128_t", checker.types.basic(TypeKind::Int128));
  declare("__uint128_t", checker.types.basic(TypeKind::UnsignedInt128));
}

Function* declareBuiltin(Checker& checker, Name* name) {
  if (Symbol* known = checker.blockScopeExterns.lookup(name);
      known && name->text().starts_with(BuiltinPrefix))
    return as<Function>(known);
  const std::optional<BuiltinInfo> info = findBuiltin(name->text());
  if (!info) return nullptr;
  Function* function = declareFunction(checker, {.name = name, .type = typeOfBuiltin(checker.types, *info)},
                                       /*isDefinition=*/false);
  function->builtin = info->id;
  const llvm::StringRef libraryName = name->text().drop_front(BuiltinPrefix.size());
  function->attributes.changeOperands(checker.arena).symbolName = libraryName;
  if (libraryName == "abort" || libraryName == "exit") function->attributes.add(Attribute::NoReturn);
  return function;
}

QualType implicitFunctionType(Checker& checker, llvm::StringRef name) {
  const std::optional<BuiltinInfo> info = findBuiltin(BuiltinPrefix.str() + name.str());
  const bool isLibrary =
      info && (info->id == Builtin::None ||
               llvm::is_contained({Builtin::Alloca, Builtin::Abs, Builtin::Fabs}, info->id));
  return typeOfBuiltin(checker.types, isLibrary ? *info : BuiltinInfo{});
}

bool checkBuiltinCall(Checker& checker, CallExpr& call, llvm::MutableArrayRef<Expr*> arguments) {
  return BuiltinCallChecker(checker, call, arguments).check();
}

} // namespace trefoil::c
