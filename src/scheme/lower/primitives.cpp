#include "scheme/lower/primitives.h"

#include "scheme/lower/arithmetic.h"
#include "scheme/lower/convention.h"
#include "scheme/lower/foreign_calls.h"

namespace trefoil::scheme {
namespace {

using enum Primitive;
using datum::Header;
using datum::Kind;
using datum::Tag;
using llvm::BasicBlock;
using llvm::Value;
namespace type = cps::type;

class PrimitiveLowering {
public:
  PrimitiveLowering(Emitter& out, const cps::Let& let, llvm::ArrayRef<Input> inputs)
      : out_(out), let_(let), inputs_(inputs) {}

  Held lower() {
    const Primitive primitive = let_.primitive;
    if (cps::isArithmetic(primitive) || cps::isNumericComparison(primitive))
      return lowerArithmetic(out_, primitive, let_.result->guess, inputs_[0], inputs_[1]);
    if (FlonumToFixnum <= primitive && primitive <= FlonumAtLeast)
      return lowerFlonumOperation(out_, primitive, inputs_);
    if (primitive == IsFlonum) return {.truth = isFlonum(out_, inputs_[0].held)};
    if (primitive == Not) return {.truth = out_.CreateNot(toTruth(out_, inputs_[0].held))};
    if (primitive == Both)
      return {.truth = out_.CreateAnd(toTruth(out_, inputs_[0].held), toTruth(out_, inputs_[1].held))};
    if (const Held& first = inputs_.empty() ? Held() : inputs_[0].held;
        primitive == IsFixnum && first.isLikelyFlonum())
      return {.truth = out_.andThen(out_.CreateFCmpUNO(first.real, first.real),
                                    [&] { return out_.hasTag(first.word, Tag::Fixnum); })};

    // Boxing a flonum allocates, so it comes before any address is taken.
    for (const Input& input : inputs_) words_.push_back(toWord(out_, input.held));
    if (FixnumAdd <= primitive && primitive <= FixnumAtLeast)
      return lowerFixnumOperation(out_, primitive, words_[0], words_[1]);
    if (primitive == FixnumToFlonum)
      return {.real = out_.CreateSIToFP(out_.untagged(words_[0]), out_.getDoubleTy())};
    if (cps::resultType(primitive, type::Any, type::Any) == type::Boolean) return {.truth = test()};
    Value* result = infoOf(primitive).effect == Effect::Makes ? make() : operate();
    return {result ? result : out_.word(datum::Unspecified)};
  }

private:
  Value* hasType(size_t index, cps::Type type) {
    Value* word = words_[index];
    if (inputs_[index].type.is(type)) return out_.getTrue();
    switch (type.bits) {
    case type::Null.bits: return out_.CreateICmpEQ(word, out_.word(datum::Null));
    case type::Boolean.bits:
      return out_.hasBits(word, ~(datum::True.bits ^ datum::False.bits), datum::False.bits);
    case type::Symbol.bits: return out_.hasBits(word, datum::SymbolTagMask, datum::SymbolTag);
    case type::Character.bits: return out_.hasBits(word, 0xff, datum::CharacterTag);
    case type::Fixnum.bits: return out_.hasTag(word, Tag::Fixnum);
    case type::Pair.bits: return out_.hasTag(word, Tag::Pair);
    case type::Vector.bits: return out_.hasTag(word, Tag::Vector);
    case type::Procedure.bits: return out_.hasTag(word, Tag::Procedure);
    case type::Bytevector.bits: return out_.hasKind(word, Kind::Bytevector);
    default:
      return out_.andThen(out_.hasTag(word, Tag::Object), [&] {
        Value* kind = out_.CreateTrunc(out_.headerOf(word, Tag::Object), out_.getInt8Ty());
        constexpr auto First = static_cast<uint8_t>(Kind::NarrowString);
        return out_.CreateICmpULE(out_.CreateSub(kind, out_.getInt8(First)),
                                  out_.getInt8(static_cast<uint8_t>(Kind::WidenedString) - First));
      });
    }
  }

  Value* expect(size_t index, cps::Type type, datum::Fault fault) {
    if (!inputs_[index].type.is(type)) {
      Value* isRight = hasType(index, type);
      out_.leaveUnless(isRight, out_.faultBlock(fault, words_[index]));
    }
    return words_[index];
  }

  Value* headerForType(Value* type) {
    return out_.CreateAdd(
        type, out_.getInt64(static_cast<uint64_t>(Kind::Record) - static_cast<uint64_t>(Tag::Object)));
  }
  Value* hasRecordHeader() {
    return out_.CreateICmpEQ(out_.headerOf(words_[0], Tag::Object), headerForType(words_[1]));
  }

  Value* test() {
    if (const std::optional<cps::Type> tested = cps::testedType(let_.primitive)) return hasType(0, *tested);
    switch (let_.primitive) {
    case IsEq: return out_.CreateICmpEQ(words_[0], words_[1]);
    case IsEqv: return isEqv();
    case IsPointer: return out_.hasBits(words_[0], 1, 1);
    case IsKind: return out_.hasKind(words_[0], static_cast<Kind>(constantAt(1)));
    case IsRecord:
      return out_.andThen(out_.hasTag(words_[0], Tag::Object), [&] { return hasRecordHeader(); });
    case HaveSameCode:
      return out_.CreateICmpEQ(read(Tag::Procedure, 1, Region::Captured),
                               out_.load(out_.addressOf(words_[1], Tag::Procedure, 1), Region::Captured));
    default:
      for (const size_t index : {0, 1}) expect(index, type::Character, datum::Fault::NotCharacter);
      return compareWords(out_, let_.primitive, CharacterEqual, words_[0], words_[1]);
    }
  }

  Value* isEqv() {
    BasicBlock* objects = out_.newBlock("objects");
    ir::Join join(out_, "eqv");
    Value* isSame = out_.CreateICmpEQ(words_[0], words_[1]);
    Value* areObjects = out_.hasTag(out_.CreateAnd(words_[0], words_[1]), Tag::Object);
    out_.leaveUnless(out_.CreateLogicalOr(isSame, out_.CreateNot(areObjects)), objects);
    join.add(isSame);
    out_.SetInsertPoint(objects);
    join.add(toTruth(out_, {out_.callSlowly("trefoilIsEqv", words_)}));
    return join.finish(out_.getInt1Ty());
  }

  Value* make() {
    switch (let_.primitive) {
    case Cons: return out_.makeList({words_[0]}, words_[1]);
    case List: return out_.makeList(words_, out_.word(datum::Null));
    case Vector: return out_.makeObject(Kind::Vector, Tag::Vector, words_);
    case Values: return out_.makeObject(Kind::Values, Tag::Object, words_);
    case MakeBox: return out_.makeObject(Kind::Box, Tag::Object, words_);
    default: words_[0] = headerForType(words_[0]); return out_.valueAt(out_.allocate(words_), Tag::Object);
    }
  }

  int64_t constantAt(size_t index) const { return inputs_[index].source->word().asFixnum(); }
  Value* read(Tag tag, size_t index, Region region) {
    return out_.load(out_.addressOf(words_[0], tag, index), region);
  }
  Value* lengthIn(Value* header) { return out_.CreateLShr(header, Header::LengthShift); }
  Value* length(Tag tag) { return out_.fixnum(lengthIn(out_.headerOf(words_[0], tag))); }

  /// Stores the last operand.
  Value* write(Value* address, Region region) {
    out_.store(words_.back(), address, region);
    if (!inputs_.back().type.is(type::Immediate)) out_.writeBarrier(words_.back(), address);
    return nullptr;
  }

  /// Reads the element at the second operand, or writes it if there is a third.
  Value* accessWord(Tag tag, Region region) {
    Value* address = out_.CreatePtrAdd(out_.addressOf(words_[0], tag, 1), words_[1]);
    Value* result = words_.size() == 3 ? write(address, region) : out_.load(address, region);
    if (!llvm::isa<llvm::Constant>(words_[1])) out_.keepAlive(words_[0]);
    return result;
  }

  /// The same for a byte, which is `shift` bits up in its value.
  Value* accessByte(unsigned shift) {
    Value* address = out_.CreatePtrAdd(out_.addressOf(words_[0], Tag::Object, 1), out_.untagged(words_[1]));
    Value* result = nullptr;
    if (words_.size() == 3)
      out_.store(out_.CreateTrunc(out_.CreateLShr(words_[2], shift), out_.getInt8Ty()), address,
                 Region::Byte);
    else
      result = out_.CreateShl(
          out_.CreateZExt(out_.load(address, Region::Byte, out_.getInt8Ty()), out_.getInt64Ty()), shift);
    out_.keepAlive(words_[0]);
    return result;
  }

  /// Rotating an operand that is no fixnum makes it huge, so one comparison tests the type too.
  Value* isBelow(size_t index, Value* limit) {
    Value* number = inputs_[index].type.is(type::Fixnum)
                        ? out_.CreateLShr(words_[index], datum::TagBits)
                        : out_.rotateLeft(words_[index], -static_cast<int>(datum::TagBits));
    return out_.CreateICmpULT(number, limit);
  }

  Value* vectorElement() {
    BasicBlock* fault = out_.faultBlock(datum::Fault::VectorIndex, words_[0], words_[1]);
    out_.leaveUnless(hasType(0, type::Vector), fault);
    out_.leaveUnless(isBelow(1, lengthIn(out_.headerOf(words_[0], Tag::Vector))), fault);
    return accessWord(Tag::Vector, Region::Element);
  }

  Value* bytevectorElement() {
    BasicBlock* fault = out_.faultBlock(datum::Fault::BytevectorIndex, words_[0], words_[1]);
    out_.leaveUnless(hasType(0, type::Bytevector), fault);
    out_.leaveUnless(isBelow(1, lengthIn(out_.headerOf(words_[0], Tag::Object))), fault);
    if (words_.size() == 3) {
      Value* isByte = isBelow(2, out_.getInt64(256));
      out_.leaveUnless(isByte, out_.faultBlock(datum::Fault::NotByte, words_[2]));
    }
    return accessByte(datum::TagBits);
  }

  Value* stringElement() {
    const bool isSet = words_.size() == 3;
    BasicBlock* slow = out_.newBlock("generic");
    ir::Join join(out_, "character");
    if (!inputs_[0].type.is(type::String)) out_.leaveUnless(out_.hasTag(words_[0], Tag::Object), slow);
    Value* header = out_.headerOf(words_[0], Tag::Object);
    out_.leaveUnless(out_.hasBits(header, isSet ? 0xff | Header::Immutable : 0xff,
                                  static_cast<uint64_t>(Kind::NarrowString)),
                     slow);
    out_.leaveUnless(isBelow(1, lengthIn(header)), slow);
    if (isSet)
      out_.leaveUnless(
          out_.hasBits(words_[2], ~(uint64_t{0xff} << datum::CharacterShift), datum::CharacterTag), slow);
    Value* code = accessByte(datum::CharacterShift);
    join.add(isSet ? nullptr : out_.CreateOr(code, datum::CharacterTag));
    out_.SetInsertPoint(slow);
    join.add(out_.callSlowly(isSet ? "trefoilStringSet" : "trefoilStringRef", words_));
    return join.finish(isSet ? nullptr : out_.getInt64Ty());
  }

  Value* recordField() {
    if (!let_.isProved) {
      BasicBlock* fault = out_.faultBlock(datum::Fault::NotRecord, words_[0], words_[1]);
      out_.leaveUnless(out_.hasTag(words_[0], Tag::Object), fault);
      out_.leaveUnless(hasRecordHeader(), fault);
    }
    return out_.addressOf(words_[0], Tag::Object, 1 + constantAt(2));
  }

  Value* integerToCharacter() {
    constexpr uint64_t FirstSurrogate = 0xd800;
    constexpr uint64_t SurrogateMask = ~uint64_t{0x7ff};
    BasicBlock* fault = out_.faultBlock(datum::Fault::NotScalarValue, words_[0]);
    out_.leaveUnless(isBelow(0, out_.getInt64(0x110000)), fault);
    out_.leaveUnless(out_.CreateNot(out_.hasBits(out_.untagged(words_[0]), SurrogateMask, FirstSurrogate)),
                     fault);
    return character();
  }
  Value* character() {
    return out_.CreateOr(out_.CreateShl(words_[0], datum::CharacterShift - datum::TagBits),
                         datum::CharacterTag);
  }

  Value* valueCount() {
    BasicBlock* single = out_.newBlock("single");
    ir::Join join(out_, "counted");
    out_.splitOn(out_.hasKind(words_[0], Kind::Values), single);
    join.add(length(Tag::Object));
    out_.SetInsertPoint(single);
    join.add(out_.word(datum::Value::fixnum(1)));
    return join.finish(out_.getInt64Ty());
  }

  /// The checks of the safe primitives that are otherwise like an unsafe one.
  void checkOperand() {
    switch (let_.primitive) {
    case Car:
    case Cdr:
    case SetCar:
    case SetCdr: expect(0, type::Pair, datum::Fault::NotPair); return;
    case VectorLength: expect(0, type::Vector, datum::Fault::NotVector); return;
    case StringLength: expect(0, type::String, datum::Fault::NotString); return;
    case BytevectorLength: expect(0, type::Bytevector, datum::Fault::NotBytevector); return;
    case CharacterToInteger: expect(0, type::Character, datum::Fault::NotCharacter); return;
    default: return;
    }
  }

  /// Null for no useful result.
  Value* operate() {
    checkOperand();
    switch (let_.primitive) {
    case Car:
    case UnsafeCar: return read(Tag::Pair, 0, Region::Car);
    case Cdr:
    case UnsafeCdr: return read(Tag::Pair, 1, Region::Cdr);
    case SetCar: return write(out_.addressOf(words_[0], Tag::Pair, 0), Region::Car);
    case SetCdr: return write(out_.addressOf(words_[0], Tag::Pair, 1), Region::Cdr);
    case VectorLength:
    case UnsafeVectorLength: return length(Tag::Vector);
    case StringLength:
    case BytevectorLength: return length(Tag::Object);
    case VectorRef:
    case VectorSet: return vectorElement();
    case UnsafeVectorRef:
    case UnsafeVectorSet: return accessWord(Tag::Vector, Region::Element);
    case FieldRef:
    case FieldSet: return accessWord(Tag::Object, Region::Field);
    case BytevectorRef:
    case BytevectorSet: return bytevectorElement();
    case ByteRef:
    case ByteSet: return accessByte(datum::TagBits);
    case StringRef:
    case StringSet: return stringElement();
    case RecordRef: return out_.load(recordField(), Region::Field);
    case RecordSet: return write(recordField(), Region::Field);
    case BoxRef: return read(Tag::Object, 1, Region::Cell);
    case BoxSet: return write(out_.addressOf(words_[0], Tag::Object, 1), Region::Cell);
    case Captured: return read(Tag::Procedure, 2 + constantAt(1), Region::Captured);
    case Self: return Convention::closure(out_);
    case SlotRef: return out_.load(words_[0], Region::Slot);
    case SlotSet: out_.store(words_[1], words_[0], Region::Slot); return nullptr;
    case CharacterToInteger:
    case CharacterToFixnum: return out_.fixnum(out_.CreateLShr(words_[0], datum::CharacterShift));
    case IntegerToCharacter: return integerToCharacter();
    case FixnumToCharacter: return character();
    case WordToFixnum: return out_.CreateAnd(words_[0], ~datum::TagMask);
    case ValueCount: return valueCount();
    case ExpectAssigned: {
      Value* isAssigned = out_.CreateICmpNE(words_[0], out_.word(datum::Unassigned));
      out_.leaveUnless(isAssigned, out_.faultBlock(datum::Fault::Unassigned, words_[1]));
      return words_[0];
    }
    case Fault: out_.raise(static_cast<datum::Fault>(constantAt(0)), words_[1], words_[2]); return nullptr;
    case Runtime:
    case RuntimeExit:
      return out_.callRuntime(llvm::cast<StringSyntax>(inputs_[0].source->datum)->text,
                              llvm::ArrayRef(words_).drop_front(), let_.primitive == Runtime);
    default: llvm_unreachable("the optimiser leaves no such primitive");
    }
  }

  Emitter& out_;
  const cps::Let& let_;
  const llvm::ArrayRef<Input> inputs_;
  llvm::SmallVector<Value*, 4> words_;
};

} // namespace

Held lowerPrimitive(Emitter& out, const cps::Let& let, llvm::ArrayRef<Input> inputs) {
  if (let.primitive == GuessFlonum) return {out.word(datum::Unspecified)};
  // The standard procedures come first in primitives.def. Errors never name the others.
  out.setSite(let.site, let.primitive < Unspecified ? infoOf(let.primitive).name : "");
  if (isForeign(let.primitive)) return lowerForeign(out, let.primitive, inputs);
  return PrimitiveLowering(out, let, inputs).lower();
}

} // namespace trefoil::scheme
