#include "scheme/cps/types.h"

namespace trefoil::scheme::cps {

using enum Primitive;

namespace {

bool isAmong(Primitive primitive, Primitive first, Primitive last) {
  return first <= primitive && primitive <= last;
}

Type arithmeticResult(Primitive primitive, Type left, Type right) {
  if (left.is(type::Flonum) && right.is(type::Flonum)) return type::Flonum;
  if (!left.is(type::Fixnum) || !right.is(type::Fixnum)) return type::Number;
  switch (primitive) {
  case Add:
  case Subtract:
    return (left | right).is(type::SmallFixnum) ? type::Fixnum : type::Fixnum | type::OtherNumber;
  case Quotient: return left.is(type::SmallFixnum) ? left : type::Fixnum | type::OtherNumber;
  case Remainder:
  case Modulo: return right | type::SmallFixnum;
  default: return type::Fixnum | type::OtherNumber;
  }
}

} // namespace

bool isArithmetic(Primitive primitive) { return isAmong(primitive, Add, Modulo); }
bool isNumericComparison(Primitive primitive) { return isAmong(primitive, Equal, AtLeast); }

Type typeOfWord(datum::Value word) {
  if (word.isFixnum())
    return std::abs(word.asFixnum()) <= type::SmallLimit ? type::SmallFixnum : type::LargeFixnum;
  if (word.isPointer()) return type::Any.without(type::Immediate);
  if (word.isImmediateFlonum()) return type::Flonum;
  if (word.isSymbol()) return type::Symbol;
  if (word.isCharacter()) return type::Character;
  if (word == datum::False) return type::False;
  if (word == datum::True) return type::True;
  return word == datum::Null ? type::Null : type::OtherImmediate;
}

Type operandType(Primitive primitive, size_t index) {
  const auto pick = [&](std::initializer_list<Type> types) {
    return index < types.size() ? types.begin()[index] : type::Any;
  };
  if (isArithmetic(primitive) || isNumericComparison(primitive)) return type::Number;
  if (isAmong(primitive, CharacterEqual, CharacterAtLeast)) return type::Character;
  switch (primitive) {
  case Car:
  case Cdr:
  case SetCar:
  case SetCdr: return pick({type::Pair});
  case VectorLength:
  case VectorRef:
  case VectorSet: return pick({type::Vector, type::SmallFixnum});
  case StringLength:
  case StringRef:
  case StringSet: return pick({type::String, type::SmallFixnum, type::Character});
  case BytevectorLength:
  case BytevectorRef:
  case BytevectorSet: return pick({type::Bytevector, type::SmallFixnum, type::SmallFixnum});
  case CharacterToInteger: return type::Character;
  case IntegerToCharacter: return type::SmallFixnum;
  default: return type::Any;
  }
}

Type resultType(Primitive primitive, Type left, Type right) {
  const Effect effect = infoOf(primitive).effect;
  if (effect == Effect::Test || effect == Effect::Compare || primitive == IsKind) return type::Boolean;
  if (isArithmetic(primitive)) return arithmeticResult(primitive, left, right);
  if (isAmong(primitive, FixnumAdd, FixnumShiftRight)) return type::Fixnum;
  if (isAmong(primitive, FlonumAdd, FlonumMath)) return type::Flonum;
  switch (primitive) {
  case Cons:
  case List: return type::Pair;
  case Vector: return type::Vector;
  case Values:
  case Record:
  case MakeBox: return type::OtherObject;
  case VectorLength:
  case StringLength:
  case BytevectorLength:
  case BytevectorRef:
  case CharacterToInteger:
  case CharacterToFixnum:
  case UnsafeVectorLength:
  case ByteRef:
  case ForeignCallForFixnum:
  case ValueCount: return type::SmallFixnum;
  case FlonumToFixnum:
  case WordToFixnum: return type::Fixnum;
  case ForeignCallForFlonum:
  case FixnumToFlonum: return type::Flonum;
  case StringRef:
  case IntegerToCharacter:
  case FixnumToCharacter: return type::Character;
  default: return type::Any;
  }
}

std::optional<Type> testedType(Primitive primitive) {
  switch (primitive) {
  case Not: return type::False;
  case IsNull: return type::Null;
  case IsPair: return type::Pair;
  case IsSymbol: return type::Symbol;
  case IsCharacter: return type::Character;
  case IsBoolean: return type::Boolean;
  case IsString: return type::String;
  case IsVector: return type::Vector;
  case IsBytevector: return type::Bytevector;
  case IsProcedure: return type::Procedure;
  case IsFixnum: return type::Fixnum;
  case IsFlonum: return type::Flonum;
  default: return std::nullopt;
  }
}

} // namespace trefoil::scheme::cps
