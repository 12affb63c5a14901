// The expression of an #if. Every value is an intmax_t or a uintmax_t.

#include "c/lex/literals.h"
#include "c/preprocess/conditionals.h"
#include "c/preprocess/messages.h"
#include "target/c_types.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {
namespace {

using enum TokenKind;

constexpr unsigned MaxNesting = 10'000;

struct Value {
  uint64_t bits = 0;
  bool isUnsigned = false;

  int64_t asSigned() const { return static_cast<int64_t>(bits); }
};

Value shift(Value left, Value right, bool isLeft) {
  if (right.bits >= 64)
    return {!isLeft && !left.isUnsigned && left.asSigned() < 0 ? ~uint64_t{0} : 0, left.isUnsigned};
  if (isLeft) return {left.bits << right.bits, left.isUnsigned};
  return {left.isUnsigned ? left.bits >> right.bits : left.asSigned() >> right.bits, left.isUnsigned};
}

/// A divisor is not zero.
Value apply(TokenKind op, Value left, Value right) {
  const bool isUnsigned = left.isUnsigned || right.isUnsigned;
  // At twice the width one signed operation serves both kinds of value, and cannot trap.
  const __int128 a = isUnsigned ? __int128{left.bits} : left.asSigned();
  const __int128 b = isUnsigned ? __int128{right.bits} : right.asSigned();
  switch (op) {
  case Star: return {left.bits * right.bits, isUnsigned};
  case Slash: return {static_cast<uint64_t>(a / b), isUnsigned};
  case Percent: return {static_cast<uint64_t>(a % b), isUnsigned};
  case Plus: return {left.bits + right.bits, isUnsigned};
  case Minus: return {left.bits - right.bits, isUnsigned};
  case Amp: return {left.bits & right.bits, isUnsigned};
  case Caret: return {left.bits ^ right.bits, isUnsigned};
  case Pipe: return {left.bits | right.bits, isUnsigned};
  case Less: return {a < b};
  case Greater: return {a > b};
  case LessEqual: return {a <= b};
  case GreaterEqual: return {a >= b};
  case EqualEqual: return {a == b};
  case ExclaimEqual: return {a != b};
  case AmpAmp: return {a != 0 && b != 0};
  case PipePipe: return {a != 0 || b != 0};
  default: return shift(left, right, op == LessLess);
  }
}

class ConditionReader {
public:
  explicit ConditionReader(Preprocessor& preprocessor)
      : preprocessor_(preprocessor), env_(preprocessor.env), token_(preprocessor.next()) {}

  bool read() {
    const Value value = expression();
    if (!token_.isEnd()) expected("an operator");
    return value.bits != 0 && !failed_;
  }

  std::optional<llvm::APSInt> readOperand() {
    const Value value = expression();
    if (!token_.is(RightParen)) expected("')'");
    if (failed_) return std::nullopt;
    return llvm::APSInt(llvm::APInt(64, value.bits), value.isUnsigned);
  }

private:
  Token take() { return failed_ ? token_ : std::exchange(token_, preprocessor_.next()); }

  /// Ends the expression here.
  Value fail() {
    failed_ = true;
    token_ = {};
    return {};
  }

  Value expected(llvm::StringRef what) {
    if (!failed_) env_.diagnostics.report(token_, msg::Expected, what, token_);
    return fail();
  }

  void expect(TokenKind kind) {
    if (token_.is(kind))
      take();
    else
      expected("'" + spelling(kind).str() + "'");
  }

  template <typename Reader> Value evaluatedOnlyIf(bool condition, Reader read) {
    const llvm::SaveAndRestore live(isEvaluated_, isEvaluated_ && condition);
    return read();
  }

  /// expression = conditional {"," conditional}
  Value expression() {
    Value value = conditional();
    while (token_.is(Comma)) {
      take();
      value = conditional();
    }
    return value;
  }

  /// conditional = binary ["?" expression ":" conditional]
  Value conditional() {
    const Value test = binary(1);
    if (!token_.is(Question)) return test;
    take();
    const llvm::SaveAndRestore depth(nesting_, nesting_ + 1);
    const Value first = evaluatedOnlyIf(test.bits != 0, [&] { return expression(); });
    expect(Colon);
    const Value second = evaluatedOnlyIf(test.bits == 0, [&] { return conditional(); });
    return {test.bits ? first.bits : second.bits, first.isUnsigned || second.isUnsigned};
  }

  /// binary = unary {operator unary}
  Value binary(int minimumPrecedence) {
    Value left = unary();
    while (binaryPrecedence(token_.kind) >= minimumPrecedence) {
      const Token op = take();
      const bool isDecided = op.is(left.bits ? PipePipe : AmpAmp);
      Value right = evaluatedOnlyIf(!isDecided, [&] { return binary(binaryPrecedence(op.kind) + 1); });
      if ((op.is(Slash) || op.is(Percent)) && right.bits == 0) {
        if (isEvaluated_ && !failed_) {
          env_.diagnostics.report(op, msg::DivisionByZeroInCondition);
          return fail();
        }
        right.bits = 1;
      }
      left = apply(op.kind, left, right);
    }
    return left;
  }

  /// unary = ("+" | "-" | "~" | "!") unary | primary
  Value unary() {
    const llvm::SaveAndRestore depth(nesting_, nesting_ + 1);
    if (nesting_ > MaxNesting && !failed_) {
      env_.diagnostics.report(token_, msg::OverLimit, "levels of nesting", MaxNesting);
      return fail();
    }
    if (!token_.is(Plus) && !token_.is(Minus) && !token_.is(Tilde) && !token_.is(Exclaim)) return primary();
    const Token op = take();
    const Value value = unary();
    if (op.is(Exclaim)) return {value.bits == 0};
    if (op.is(Tilde)) return {~value.bits, value.isUnsigned};
    return {op.is(Minus) ? -value.bits : value.bits, value.isUnsigned};
  }

  /// primary = number | character | name | "defined" ... | "(" expression ")"
  Value primary() {
    if (token_.is(Number)) return number(take());
    if (token_.isName()) return token_.text() == "defined" ? defined() : name(take());
    if (token_.is(Character)) {
      const CharacterLiteral character = readCharacter(env_, take());
      const bool isSigned =
          character.encoding == Encoding::Plain ||
          (character.encoding == Encoding::Wide && cTypesOf(env_.target.triple).isWideCharSigned);
      return {static_cast<uint64_t>(character.value), !isSigned};
    }
    if (!token_.is(LeftParen)) return expected("a value");
    take();
    const Value value = expression();
    expect(RightParen);
    return value;
  }

  Value number(const Token& token) {
    const NumberLiteral number = readNumber(env_, token);
    if (number.isBitPrecise && !readWideInteger(env_, token, /*isSigned=*/false).isIntN(64))
      env_.diagnostics.report(token, msg::IntegerTooLarge);
    if (number.kind == NumberLiteral::Kind::Integer)
      return {number.value, number.isUnsigned || number.value > INT64_MAX};
    env_.diagnostics.report(token, msg::FloatInCondition);
    return fail();
  }

  Value name(const Token& token) {
    if (!token_.is(LeftParen)) {
      if (isEvaluated_ && !token.is(True) && !token.is(False) && !token.name->macro &&
          !env_.sources.isInSystemHeader(token.location))
        env_.diagnostics.report(token, msg::UndefinedInCondition, token.name);
      return {token.is(True)};
    }
    env_.diagnostics.report(token, msg::UndefinedFunctionMacro, token.name);
    return fail();
  }

  /// "defined" (name | "(" name ")")
  Value defined() {
    token_ = preprocessor_.nextUnexpanded();
    const bool hasParentheses = token_.is(LeftParen);
    if (hasParentheses) token_ = preprocessor_.nextUnexpanded();
    if (!checkMacroName(env_, token_)) return fail();
    const bool isDefined = take().name->macro != nullptr;
    if (hasParentheses) expect(RightParen);
    return {isDefined};
  }

  Preprocessor& preprocessor_;
  Environment& env_;
  Token token_;
  unsigned nesting_ = 0;
  bool isEvaluated_ = true;
  bool failed_ = false;
};

} // namespace

bool evaluateCondition(Preprocessor& preprocessor) { return ConditionReader(preprocessor).read(); }

std::optional<llvm::APSInt> evaluateOperand(Preprocessor& preprocessor) {
  return ConditionReader(preprocessor).readOperand();
}

} // namespace trefoil::c
