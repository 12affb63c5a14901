#include "scheme/lower/held.h"

namespace trefoil::scheme {

using llvm::Value;

namespace {

Value* isNumber(Emitter& out, Value* real) { return out.CreateFCmpORD(real, real); }

Value* box(Emitter& out, Value* real) {
  if (const auto* constant = llvm::dyn_cast<llvm::ConstantFP>(real))
    return out.parts.statics.wordOf(
        {.kind = cps::Value::Kind::Flonum, .bits = constant->getValue().bitcastToAPInt().getZExtValue()});
  Value* word = encodeFlonum(out, real);
  return out.mostly(isImmediateFlonum(out, word), word, [&] { return out.callSlowly("trefoilBox", {real}); });
}

} // namespace

HeldVariable::HeldVariable(Emitter& out, llvm::StringRef name, cps::Type type, cps::Guess guess)
    : out_(&out) {
  const bool isFlonum = type == cps::type::Flonum;
  if (!isFlonum) word_ = out.variables.add(out.getInt64Ty(), name);
  if (isFlonum || guess == cps::Guess::Flonum) real_ = out.variables.add(out.getDoubleTy(), name);
}

Held HeldVariable::read() const {
  return {.word = word_ ? out_->variables.read(*word_) : nullptr,
          .real = real_ ? out_->variables.read(*real_) : nullptr};
}

void HeldVariable::write(const Held& value) const {
  const Held held = !real_  ? Held{toWord(*out_, value)}
                    : word_ ? toLikelyFlonum(*out_, value)
                            : Held{.real = toReal(*out_, value)};
  if (word_) out_->variables.write(*word_, held.word);
  if (real_) out_->variables.write(*real_, held.real);
}

void HeldVariable::forget() const {
  if (word_) out_->variables.forget(*word_);
  if (real_) out_->variables.forget(*real_);
}

Value* isImmediateFlonum(Emitter& out, Value* word) {
  return out.hasBits(word, datum::FlonumTagMask, datum::FlonumTag);
}

Value* decodeFlonum(Emitter& out, Value* immediate) {
  Value* bits =
      out.CreateSub(out.rotateLeft(immediate, -datum::FlonumRotation), out.getInt64(datum::FlonumBias));
  return out.CreateBitCast(bits, out.getDoubleTy());
}

Value* encodeFlonum(Emitter& out, Value* real) {
  Value* bits = out.CreateAdd(out.CreateBitCast(real, out.getInt64Ty()), out.getInt64(datum::FlonumBias));
  return out.rotateLeft(bits, datum::FlonumRotation);
}

Value* toWord(Emitter& out, const Held& value) {
  if (value.truth) return out.CreateSelect(value.truth, out.word(datum::True), out.word(datum::False));
  if (!value.isLikelyFlonum()) return value.real ? box(out, value.real) : value.word;
  return out.mostly(
      isNumber(out, value.real), [&] { return box(out, value.real); }, [&] { return value.word; });
}

Value* toTruth(Emitter& out, const Held& value) {
  if (value.truth) return value.truth;
  if (!value.word) return out.getTrue();
  Value* isTrue = out.CreateICmpNE(value.word, out.word(datum::False));
  return value.real ? out.CreateLogicalOr(isNumber(out, value.real), isTrue) : isTrue;
}

Value* toReal(Emitter& out, const Held& value) {
  if (value.isLikelyFlonum())
    return out.mostly(
        isNumber(out, value.real), [&] { return value.real; }, [&] { return toReal(out, {value.word}); });
  if (value.real) return value.real;
  Value* word = toWord(out, value);
  return out.mostly(
      isImmediateFlonum(out, word), [&] { return decodeFlonum(out, word); },
      [&] { return out.load(out.addressOf(word, datum::Tag::Object, 1), Region::Field, out.getDoubleTy()); });
}

Held toLikelyFlonum(Emitter& out, const Held& value) {
  if (value.real) return forRuntime(out, value);
  const Held both = forRuntime(out, value);
  return {.word = both.word,
          .real =
              out.CreateSelect(isImmediateFlonum(out, both.word), decodeFlonum(out, both.word), both.real)};
}

Held forRuntime(Emitter& out, const Held& value) {
  constexpr double NotANumber = std::numeric_limits<double>::quiet_NaN();
  if (value.real)
    return {.word = value.word ? value.word : out.word(datum::Value::immediateFlonum(NotANumber)),
            .real = value.real};
  return {.word = toWord(out, value), .real = llvm::ConstantFP::get(out.getDoubleTy(), NotANumber)};
}

Value* isFlonum(Emitter& out, const Held& value) {
  if (!value.word) return out.getInt1(value.real != nullptr);
  const auto yes = [&] { return out.getTrue(); };
  if (value.real)
    return out.mostly(isNumber(out, value.real), yes, [&] { return isFlonum(out, {value.word}); });
  return out.mostly(isImmediateFlonum(out, value.word), yes,
                    [&] { return out.hasKind(value.word, datum::Kind::Flonum); });
}

} // namespace trefoil::scheme
