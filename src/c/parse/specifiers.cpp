#include "c/parse/specifiers.h"

#include "c/check/conversions.h"
#include "c/check/derived_types.h"
#include "c/check/operands.h"
#include "c/check/vectors.h"
#include "c/parse/attributes.h"
#include "c/parse/declarators.h"
#include "c/parse/expressions.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

/// The keywords of a basic type, which may come in any order.
struct BasicWords {
  TokenKind base = EndOfFile;
  TokenKind sign = EndOfFile;
  uint8_t shorts = 0;
  uint8_t longs = 0;

  bool isEmpty() const { return base == EndOfFile && sign == EndOfFile && !shorts && !longs; }

  /// Returns false if the words no longer spell a type.
  bool add(TokenKind word) {
    if (word == Short || word == Long) {
      ++(word == Short ? shorts : longs);
    } else if (const TokenKind old = std::exchange(word == Signed || word == Unsigned ? sign : base, word);
               old != EndOfFile) {
      return old == word && word == sign;
    }
    const bool isInt = base == EndOfFile || base == Int;
    return (sign == EndOfFile || isInt || base == Char || base == Int128 || base == BitInt) &&
           (!shorts || (isInt && shorts == 1 && !longs)) && longs <= (isInt ? 2 : base == Double);
  }

  TypeKind kind() const {
    const auto pick = [&](TypeKind kind) { return sign == Unsigned ? unsignedPartner(kind) : kind; };
    switch (base) {
    case Void: return TypeKind::Void;
    case Bool: return TypeKind::Bool;
    case BFloat16: return TypeKind::BFloat16;
    case Float16: return TypeKind::Float16;
    case Float128: return TypeKind::Float128;
    case Float: return TypeKind::Float;
    case Double: return longs ? TypeKind::LongDouble : TypeKind::Double;
    case Char: return sign == EndOfFile ? TypeKind::Char : pick(TypeKind::SignedChar);
    case Int128: return pick(TypeKind::Int128);
    default:
      return pick(shorts       ? TypeKind::Short
                  : longs == 2 ? TypeKind::LongLong
                  : longs      ? TypeKind::Long
                               : TypeKind::Int);
    }
  }
};

/// typeof = ("typeof" | "typeof_unqual") "(" (type-name | expression) ")"
QualType parseTypeof(Parser& parser) {
  const Nested nested(parser);
  TokenCursor& tokens = parser.tokens;
  const Token keyword = tokens.take();
  const Token open = tokens.openParenthesis();
  QualType type;
  if (startsTypeName(tokens.current())) {
    type = parseTypeName(parser);
  } else {
    Expr* operand = parseExpression(parser);
    type = operand->type;
    if (type->isVariablyModified) parser.pendingSizes.push_back(toValue(parser, operand));
    if (operand->kind == ExprKind::Member && bitFieldOf(*operand))
      parser.report(operand->mark(), msg::NotAllowedHere, "a bit-field", "as the operand of typeof");
  }
  tokens.close(open);
  return keyword.is(TypeofUnqual) ? parser.types.withoutQualifiers(withoutAtomic(type)) : type;
}

/// alignas = "_Alignas" "(" (type-name | conditional) ")"
uint32_t parseAlignas(Parser& parser) {
  const Nested nested(parser);
  TokenCursor& tokens = parser.tokens;
  const Token keyword = tokens.take();
  const Token open = tokens.openParenthesis();
  const Expr* value = startsTypeName(tokens.current())
                          ? checkSizeQuery(parser, keyword, parseTypeName(parser), nullptr, keyword)
                          : parseConditional(parser);
  tokens.close(open);
  return checkAlignment(parser, *value);
}

class SpecifierReader {
public:
  SpecifierReader(Parser& parser, SpecifierPlace place)
      : parser_(parser), tokens_(parser.tokens), place_(place) {}

  Specifiers read() {
    const Token first = tokens_.current();
    result_.location = first.location;
    while (readOne()) {
    }
    if (!result_.type) {
      if (words_.isEmpty() && isComplex_) words_.add(Double);
      if (words_.isEmpty()) reportMissingType(first);
      result_.type = bitWidth_ ? checkBitIntType(parser_, *bitWidth_, words_.sign != Unsigned)
                               : parser_.types.basic(words_.kind());
    }
    if (auto_ && !result_.isInferred &&
        std::exchange(result_.storageClass, StorageClass::Auto) != StorageClass::None)
      parser_.report(*auto_, msg::InvalidSpecifiers, *auto_);
    if (LLVM_UNLIKELY(isComplex_)) makeComplexType(tokens_.since(first.location));
    applyTypeAttributes(parser_, result_, tokens_.since(first.location));
    if (result_.attributes.has(Attribute::MayAlias)) {
      Type* punning = parser_.types.copy(result_.type);
      punning->mayAlias = true;
      result_.type = {punning, result_.type.qualifiers()};
    }
    if (LLVM_UNLIKELY(isAtomic_))
      result_.type = checkAtomicType(parser_, result_.type, tokens_.since(first.location));
    if (qualifiers_)
      result_.type = checkQualifiers(parser_, result_.type, qualifiers_, tokens_.since(first.location));
    return result_;
  }

private:
  bool hasType() const { return result_.type || !words_.isEmpty(); }

  void makeComplexType(Mark mark) {
    const QualType part = result_.type;
    if (part->isArithmetic() && !part->isBool() && !part->isBitInt() && !words_.isEmpty())
      result_.type = parser_.types.complexOf(part);
    else if (!part->isError())
      parser_.report(mark, msg::InvalidComplex, part);
  }

  /// atomic = "_Atomic" ["(" type-name ")"]
  void readAtomic() {
    const Token keyword = tokens_.take();
    if (!tokens_.at(LeftParen)) {
      isAtomic_ = true;
      return;
    }
    const Nested nested(parser_);
    const Token open = tokens_.take();
    const QualType value = parseTypeName(parser_);
    tokens_.close(open);
    if (value.qualifiers() || value->isAtomic()) parser_.report(keyword, msg::InvalidAtomic, value);
    setType(keyword, checkAtomicType(parser_, value, keyword));
  }

  /// "_BitInt" "(" conditional ")"
  void readBitWidth() {
    const Nested nested(parser_);
    const Token open = tokens_.openParenthesis();
    bitWidth_ = parseConditional(parser_);
    tokens_.close(open);
  }

  void reportMissingType(const Token& first) {
    const bool isEmpty = tokens_.current().location == first.location;
    if (isEmpty && (place_ != SpecifierPlace::Declaration ||
                    !(tokens_.at(Identifier) || tokens_.at(Star) || tokens_.at(LeftParen))))
      tokens_.expected(place_ >= SpecifierPlace::TypeName ? "a type" : "a declaration");
    else if (auto_ && place_ == SpecifierPlace::Declaration)
      result_.isInferred = true;
    else if (parser_.env.dialect.isC99())
      parser_.report(tokens_.current(), msg::ImplicitInt);
  }

  void setType(const Token& token, QualType type) {
    if (hasType() && !(result_.type && result_.type->isError()))
      parser_.report(token, msg::InvalidSpecifiers, token);
    result_.type = type;
  }

  void readStorageOrFunctionSpecifier() {
    const Token token = tokens_.take();
    if (place_ != SpecifierPlace::Declaration && place_ != SpecifierPlace::Literal) {
      parser_.report(token, msg::NotAllowedHere, diagnosticText(token),
                     place_ == SpecifierPlace::Member ? "on a member" : "in a type name");
    } else if (token.is(Inline)) {
      result_.isInline = true;
    } else if (token.is(Noreturn)) {
      result_.attributes.add(Attribute::NoReturn);
    } else if (token.is(Constexpr)) {
      result_.isConstexpr = true;
    } else if (token.is(Auto) && parser_.env.dialect.isC23()) {
      auto_ = token;
    } else if (token.is(ThreadLocal)) {
      result_.isThreadLocal = true;
    } else {
      const auto storage =
          static_cast<StorageClass>(static_cast<int>(token.kind) - static_cast<int>(TokenKind::Typedef) + 1);
      const StorageClass old = std::exchange(result_.storageClass, storage);
      if (old != StorageClass::None && old != storage) parser_.report(token, msg::InvalidSpecifiers, token);
    }
  }

  /// Returns false if the identifier is the name being declared.
  bool readIdentifier() {
    if (hasType() || isComplex_) return false;
    const Token token = tokens_.current();
    if (!isTypedefName(token)) {
      // An implicit int is followed by what can follow a declarator's name; a misspelled type is not.
      const Token& next = tokens_.peek();
      if (place_ == SpecifierPlace::Declaration && !next.is(Star) &&
          !(next.isName() && !next.is(TokenKind::Attribute) && !next.is(Asm)))
        return false;
      reportUnknownType(parser_, token);
    }
    const auto* named = as<c::Typedef>(lookUp(token.name));
    if (named && named->isDeprecated) parser_.deprecatedUses.add(token, named->name, named->location);
    result_.type = named ? named->type : parser_.types.error();
    tokens_.take();
    return true;
  }

  bool readOne() {
    const Token token = tokens_.current();
    switch (token.kind) {
    case Identifier: return readIdentifier();
    case Void:
    case Bool:
    case Char:
    case Short:
    case Int:
    case Long:
    case Int128:
    case BitInt:
    case BFloat16:
    case Float16:
    case Float128:
    case Float:
    case Double:
    case Signed:
    case Unsigned:
      if (!words_.add(tokens_.take().kind) || result_.type) setType(token, parser_.types.error());
      if (token.is(BitInt)) readBitWidth();
      // The intrinsics only convert it, and in that it does not differ from _Float16.
      if (token.is(Float16) && token.text() == "__fp16" &&
          !parser_.env.sources.isInSystemHeader(token.location))
        parser_.report(token, msg::Unsupported, "'__fp16'");
      break;
    case TokenKind::Const:
    case TokenKind::Volatile:
    case TokenKind::Restrict: qualifiers_ |= qualifierOf(tokens_.take().kind); break;
    case Struct:
    case Union:
    case Enum: setType(token, parseTagSpecifier(parser_, result_)); break;
    case Typeof:
    case TypeofUnqual: setType(token, parseTypeof(parser_)); break;
    case AutoType:
      setType(tokens_.take(), parser_.types.intType());
      result_.isInferred = true;
      break;
    case TokenKind::Typedef:
    case Extern:
    case Static:
    case Auto:
    case Register:
    case ThreadLocal:
    case Constexpr:
    case Inline:
    case Noreturn: readStorageOrFunctionSpecifier(); break;
    case Alignas: result_.alignasValue = std::max(result_.alignasValue, parseAlignas(parser_)); break;
    case Nullability:
    case Extension: tokens_.take(); break;
    case Atomic: readAtomic(); break;
    case Complex: isComplex_ = tokens_.skip(Complex); break;
    default:
      if (!atAttributes(parser_)) return false;
      parseAttributeList(parser_, result_.attributes);
    }
    return true;
  }

  Parser& parser_;
  TokenCursor& tokens_;
  SpecifierPlace place_;
  Specifiers result_;
  BasicWords words_;
  std::optional<Token> auto_; ///< In C23 it is a storage class only if a type is given.
  const Expr* bitWidth_ = nullptr;
  unsigned qualifiers_ = 0;
  bool isComplex_ = false;
  bool isAtomic_ = false;
};

} // namespace

void applyRareTypeAttributes(Parser& parser, Declaration& declaration, Mark mark) {
  Attributes& attributes = declaration.attributes;
  if (attributes.has(Attribute::Mode))
    declaration.type = checkMode(parser, declaration.type, attributes.operands().mode, mark);
  if (attributes.hasAny(Attribute::VectorSize, Attribute::ExtVectorType))
    declaration.type = checkVectorType(parser, declaration.type, attributes, mark);
  attributes.remove(Attribute::Mode, Attribute::VectorSize, Attribute::ExtVectorType);
}

/// specifiers = {storage-class | qualifier | type-specifier | function-specifier | alignas | attribute-list}
Specifiers parseSpecifiers(Parser& parser, SpecifierPlace place) {
  return SpecifierReader(parser, place).read();
}

} // namespace trefoil::c
