// A declarator is read into a list of derivations, from the name outwards. Applying them to the specifiers'
// type in the opposite order gives the declared type.

#include "c/parse/declarators.h"

#include "c/check/derived_types.h"
#include "c/check/ece467.h"
#include "c/check/operands.h"
#include "c/check/passed_sizes.h"
#include "c/parse/attributes.h"
#include "c/parse/expressions.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {
namespace {

using enum TokenKind;

struct Derivation {
  enum class Kind : uint8_t { Pointer, Array, Function };

  Kind kind;
  uint8_t qualifiers = 0;
  bool isAtomic = false;
  bool usesMsAbi = false;
  bool isStatic = false; ///< `[static n]`
  bool isStar = false;   ///< `[*]`
  Location location;
  Expr* length = nullptr;
  const ParameterList* parameters = nullptr;
};

/// parameter = specifiers parameter-declarator
Variable* parseParameter(Parser& parser, ParameterList& list) {
  const Specifiers specifiers = parseSpecifiers(parser, SpecifierPlace::Declaration);
  Declarator declarator = parseDeclarator(parser, specifiers, Naming::Parameter);
  if (declarator.type->isVoid()) {
    const Mark mark = parser.tokens.since(specifiers.location);
    if (!ece467::refusesVariable(parser, declarator.type, mark))
      parser.report(mark, msg::NotAllowedHere, "'void'", "as the type of a parameter");
    declarator.type = parser.types.error();
  }
  list.hasStar |= declarator.hasStar;
  return declareParameter(parser, declarator);
}

/// The names of an old-style definition. Their types are filled in later.
void parseIdentifierList(Parser& parser, llvm::SmallVectorImpl<Variable*>& parameters) {
  do {
    if (isTypedefName(parser.tokens.current())) return parser.tokens.expected("a parameter name");
    if (const std::optional<Token> name = parser.tokens.expectIdentifier("a parameter name"))
      parameters.push_back(declareParameter(
          parser, {.name = name->name, .location = name->location, .type = parser.types.intType()}));
  } while (parser.tokens.skip(Comma));
}

bool skipVoidParameter(TokenCursor& tokens) {
  const Token& token = tokens.current();
  const bool isVoid = token.is(Void) || (isTypedefName(token) && lookUp(token.name)->type->isVoid());
  return isVoid && tokens.peek().is(RightParen) && tokens.skip(token.kind);
}

/// parameter-list = "(" ["void" | name {"," name} | parameter {"," parameter} ["," "..."]] ")"
ParameterList parseParameterList(Parser& parser, const Token& open) {
  const Nested nested(parser);
  TokenCursor& tokens = parser.tokens;
  const size_t sizesBefore = parser.pendingSizes.size();
  const bool isC23 = parser.env.dialect.isC23();
  llvm::SmallVector<Variable*, 8> parameters;
  ParameterList list{.hasPrototype = true};

  parser.scopes.enter();
  if (tokens.at(RightParen)) {
    list.hasPrototype = isC23;
  } else if (tokens.at(Identifier) && !isTypedefName(tokens.current()) && !isC23 &&
             (tokens.peek().is(Comma) || tokens.peek().is(RightParen))) {
    list.hasPrototype = false;
    parseIdentifierList(parser, parameters);
  } else if (!skipVoidParameter(tokens)) {
    do {
      list.isVariadic = tokens.skip(Ellipsis);
      if (list.isVariadic) break;
      Variable& parameter = *parameters.emplace_back(parseParameter(parser, list));
      if (parameter.attributes.hasAny(Attribute::PassObjectSize, Attribute::PassDynamicObjectSize))
        parameters.push_back(declarePassedSize(parser, parameter));
    } while (tokens.skip(Comma));
  }
  list.tagsAndEnumerators = parser.scopes.copyTagsAndEnumerators();
  parser.scopes.leave();
  tokens.close(open);

  list.parameters = parser.arena.copy(parameters);
  list.sizes = takePendingSizes(parser, sizesBefore);
  return list;
}

class DeclaratorReader {
public:
  DeclaratorReader(Parser& parser, Naming naming, Declarator& result)
      : parser_(parser), tokens_(parser.tokens), naming_(naming), result_(result) {}

  /// declarator = {"*" qualifiers} [name | "(" declarator ")"] {array-suffix | parameter-list}
  void read() {
    llvm::SmallVector<Derivation, 2> pointers;
    while (tokens_.at(Star)) {
      pointers.push_back({.kind = Derivation::Kind::Pointer, .location = tokens_.take().location});
      readQualifiers(pointers.back());
    }
    readCore();
    while (tokens_.at(LeftParen) || (tokens_.at(LeftBracket) && !atAttributes(parser_))) {
      const Token open = tokens_.take();
      if (open.is(LeftParen))
        readFunction(open);
      else
        readArray(open);
    }
    derivations_.append(pointers.rbegin(), pointers.rend());
  }

  void apply() {
    if (derivations_.size() > Nested::MaxNesting)
      return parser_.refuse("levels of nesting", Nested::MaxNesting);
    for (const Derivation& derivation : llvm::reverse(derivations_))
      result_.type = derive(result_.type, derivation);
    if (!derivations_.empty()) result_.parameterList = derivations_[0].parameters;
  }

private:
  void readQualifiers(Derivation& derivation) {
    for (;;) {
      if (const unsigned qualifier = qualifierOf(tokens_.kind())) {
        derivation.qualifiers |= qualifier;
        tokens_.take();
      } else if (derivation.kind == Derivation::Kind::Array && tokens_.skip(Static)) {
        derivation.isStatic = true;
      } else if (tokens_.skip(Atomic)) {
        derivation.isAtomic = true;
      } else if (atAttributes(parser_)) {
        readAttributes();
      } else if (!tokens_.skip(Nullability)) {
        return;
      }
    }
  }

  void readAttributes() {
    Attributes attributes;
    parseAttributes(parser_, attributes);
    // In `void (__attribute__((noreturn)) *get(void))(int)` the promise is not about `get`.
    if (isInParentheses_) attributes.dropPromises();
    if (isInParentheses_ && attributes.has(Attribute::MsAbi)) {
      hasInnerMsAbi_ = true;
      attributes.remove(Attribute::MsAbi);
    }
    result_.attributes.merge(attributes, parser_.arena);
  }

  void readCore() {
    if (naming_ != Naming::Abstract && tokens_.at(Identifier)) {
      const Token name = tokens_.take();
      result_.name = name.name;
      result_.location = name.location;
      if (tokens_.at(LeftBracket)) parseAttributes(parser_, result_.attributes);
      return;
    }
    if (!tokens_.at(LeftParen)) return naming_ == Naming::Named ? tokens_.expected("a name") : void();

    // Where the name may be missing, a parenthesis can also open a parameter list.
    const Nested nested(parser_);
    const Token open = tokens_.take();
    const llvm::SaveAndRestore inside(isInParentheses_, true);
    readAttributes();
    if (naming_ != Naming::Named &&
        (tokens_.at(RightParen) || tokens_.at(Ellipsis) || startsDeclaration(tokens_.current())))
      return readFunction(open);
    read();
    tokens_.close(open);
    // A convention in the parentheses is that of the function whose parameters follow them.
    if (!hasInnerMsAbi_) return;
    hasInnerMsAbi_ = false;
    if (!tokens_.at(LeftParen)) return result_.attributes.add(Attribute::MsAbi);
    readFunction(tokens_.take());
    derivations_.back().usesMsAbi = true;
  }

  void readFunction(const Token& open) {
    const ParameterList* list = parser_.arena.make<ParameterList>(parseParameterList(parser_, open));
    if (!list->hasPrototype && !list->parameters.empty() &&
        (!derivations_.empty() || naming_ != Naming::Named))
      parser_.report(list->parameters[0]->nameRange(), msg::UnknownTypeName, list->parameters[0]->name);
    derivations_.push_back(
        {.kind = Derivation::Kind::Function, .location = open.location, .parameters = list});
  }

  /// array-suffix = "[" {qualifier | "static"} [assignment | "*"] "]"
  void readArray(const Token& open) {
    const Nested nested(parser_);
    Derivation array{.kind = Derivation::Kind::Array, .location = open.location};
    readQualifiers(array);
    array.isStar = tokens_.at(Star) && tokens_.peek().is(RightBracket) && tokens_.skip(Star);
    if (!tokens_.at(RightBracket) || array.isStatic) array.length = parseAssignment(parser_);
    tokens_.close(open);
    if ((array.qualifiers || array.isStatic) && (naming_ != Naming::Parameter || !derivations_.empty()))
      parser_.report(tokens_.since(open.location), msg::NotAllowedHere, "'static' or a qualifier",
                     "in these brackets");
    if (array.isStar && naming_ != Naming::Parameter)
      parser_.report(tokens_.since(open.location), msg::NotAllowedHere, "'[*]'", "outside a prototype");
    result_.hasStar |= array.isStar;
    derivations_.push_back(array);
  }

  QualType derive(QualType type, const Derivation& derivation) {
    const Mark mark = result_.name ? Mark(result_.nameRange()) : derivation.location;
    if (const ParameterList* list = derivation.parameters) {
      if (list->isVariadic && list->parameters.empty() && !parser_.env.dialect.isC23() &&
          !result_.attributes.has(Attribute::Overloadable))
        parser_.report(mark, msg::NotAllowedHere, "'...' without a named parameter", "before C23");
      type = checkFunctionType(parser_, type, list->parameters, list->hasPrototype, list->isVariadic, mark);
      return derivation.usesMsAbi ? withFunctionFlags(parser_, type, /*isNoReturn=*/false, /*usesMsAbi=*/true)
                                  : type;
    }
    if (derivation.kind == Derivation::Kind::Array) {
      type = checkArrayType(parser_, type, derivation.length, mark);
      if (type->isError()) return type;
      if (naming_ != Naming::Parameter || &derivation != derivations_.begin())
        return derivation.isStar ? parser_.types.variableArrayOf(type->element, nullptr) : type;
      type = type->element;
    }
    type = parser_.types.pointerTo(type);
    if (derivation.isAtomic) type = checkAtomicType(parser_, type, mark);
    return derivation.qualifiers ? checkQualifiers(parser_, type, derivation.qualifiers, mark) : type;
  }

  Parser& parser_;
  TokenCursor& tokens_;
  Naming naming_;
  Declarator& result_;
  llvm::SmallVector<Derivation, 4> derivations_;
  bool isInParentheses_ = false;
  bool hasInnerMsAbi_ = false;
};

/// The symbol's name and the attributes that may follow a declarator.
void parseDeclaratorSuffix(Parser& parser, Declarator& declarator) {
  TokenCursor& tokens = parser.tokens;
  if (tokens.skip(Asm)) {
    const Token open = tokens.openParenthesis();
    declarator.attributes.changeOperands(parser.arena).symbolName =
        parseStringText(parser, "a name in quotes");
    tokens.close(open);
  }
  parseAttributes(parser, declarator.attributes);
}

void applyAlignas(Parser& parser, Declarator& declarator, uint32_t alignment, Naming naming) {
  const QualType type = declarator.type;
  if (naming == Naming::Parameter || type->isFunction() || declarator.storageClass == StorageClass::Typedef ||
      declarator.storageClass == StorageClass::Register || parser.tokens.at(Colon))
    parser.report(declarator.nameRange(), msg::NotAllowedHere, "_Alignas", "on this declaration");
  else if (alignment < type->alignment())
    parser.report(declarator.nameRange(), msg::AlignmentTooSmall, type, type->alignment());
  declarator.attributes.alignment = std::max(declarator.attributes.alignment, alignment);
}

} // namespace

Declarator parseDeclarator(Parser& parser, const Specifiers& specifiers, Naming naming) {
  Declarator declarator{static_cast<const Declaration&>(specifiers)};
  parseAttributes(parser, declarator.attributes);
  if (specifiers.isInferred && naming != Naming::Named)
    parser.report(specifiers.location, msg::NotAllowedHere, "an inferred type", "here");
  DeclaratorReader reader(parser, naming, declarator);
  reader.read();
  parseDeclaratorSuffix(parser, declarator);
  reader.apply();
  if (declarator.isConstexpr && !declarator.type->isFunction())
    declarator.type = parser.types.qualified(declarator.type, Qualifier::Const);
  applyTypeAttributes(parser, declarator, declarator.nameRange());
  if (declarator.attributes.hasAny(Attribute::NoReturn, Attribute::MsAbi))
    declarator.type =
        withFunctionFlags(parser, declarator.type, declarator.attributes.has(Attribute::NoReturn),
                          declarator.attributes.has(Attribute::MsAbi));
  if (LLVM_UNLIKELY(specifiers.alignasValue))
    applyAlignas(parser, declarator, specifiers.alignasValue, naming);
  return declarator;
}

/// type-name = specifiers abstract-declarator
QualType parseTypeName(Parser& parser) {
  return parseDeclarator(parser, parseSpecifiers(parser, SpecifierPlace::TypeName), Naming::Abstract).type;
}

} // namespace trefoil::c
