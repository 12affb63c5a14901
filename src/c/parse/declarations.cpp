#include "c/parse/declarations.h"

#include "c/check/builtins.h"
#include "c/check/conversions.h"
#include "c/check/derived_types.h"
#include "c/check/ece467.h"
#include "c/check/initializers.h"
#include "c/check/jumps.h"
#include "c/parse/assembly.h"
#include "c/parse/attributes.h"
#include "c/parse/expressions.h"
#include "c/parse/functions.h"
#include "c/parse/initializers.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {
namespace {

using enum TokenKind;

void runPendingSizes(Parser& parser, size_t count, StatementList* out) {
  if (out)
    for (Expr* size : llvm::ArrayRef(parser.pendingSizes).drop_front(count))
      out->add(makeValueStatement(parser, StmtKind::Expression, size->location, size));
  parser.pendingSizes.truncate(count);
}

/// The type that makes `pattern` fit `actual`, where `pattern` is the specifiers' stand-in or pointers to
/// that. Null if there is none.
QualType inferType(TypeTable& types, QualType pattern, QualType actual) {
  if (pattern->isInteger()) return types.qualified(actual, pattern.qualifiers());
  if (!pattern->isPointer() || !actual->isPointer()) return {};
  const QualType target = inferType(types, pattern->element, actual->element);
  return target ? types.qualified(types.pointerTo(target), pattern.qualifiers()) : target;
}

/// `auto name = value`. The name is not in scope until after the value.
Expr* parseInferredInitializer(Parser& parser, Declarator& declarator) {
  const QualType pattern = std::exchange(declarator.type, parser.types.error());
  if (!parser.tokens.skip(Equal))
    return parser.fail(declarator.nameRange(), msg::NotAllowedHere, "an inferred type",
                       "without an initializer");
  Expr* value = toValue(parser, parseAssignment(parser));
  if (value->isError()) return value;
  const QualType type = pattern->isAtomic()
                            ? checkAtomicType(parser, value->type.unqualified(), value->mark())
                            : inferType(parser.types, pattern, value->type.unqualified());
  if (!type) return parser.fail(declarator.nameRange(), msg::CannotInfer, declarator.name, value->type);
  declarator.type = type;
  const llvm::SaveAndRestore exact(parser.isInConstexpr, declarator.isConstexpr);
  return checkInitializer(parser, value, type);
}

void parseVariable(Parser& parser, const Specifiers& specifiers, Declarator& declarator, StatementList* out) {
  Expr* initializer = specifiers.isInferred ? parseInferredInitializer(parser, declarator) : nullptr;
  const bool isAutomatic =
      declarator.storageClass != StorageClass::Static && declarator.storageClass != StorageClass::Extern;
  if (!isAutomatic || (declarator.type->isArray() && parser.tokens.at(Equal)))
    declarator.type = withLengthsFolded(parser, declarator.type);
  if (ece467::refusesVariable(parser, declarator.type, declarator.nameRange()))
    declarator.type = parser.types.error();
  Variable& variable = *declareVariable(parser, declarator, initializer || parser.tokens.at(Equal));
  if (out && (variable.storage == Storage::Automatic || variable.type->isVariablyModified))
    parser.jumps->addLocal(variable);
  if (parser.tokens.skip(Equal)) initializer = parseInitializer(parser, variable.type, variable.isConstexpr);
  finishVariable(parser, variable, initializer);
  if (!out && initializer) parser.warnings.inspect(variable);
  if (!out || variable.linkage != Linkage::None) return;
  auto* statement = makeStatement<DeclarationStmt>(parser, StmtKind::Declaration, variable.location);
  statement->variable = &variable;
  out->add(statement);
}

/// init-declarator = declarator ["=" initializer]
void finishDeclarator(Parser& parser, const Specifiers& specifiers, Declarator& declarator,
                      StatementList* out) {
  if (declarator.storageClass != StorageClass::Typedef && !declarator.type->isFunction())
    return parseVariable(parser, specifiers, declarator, out);

  if (const ParameterList* list = declarator.parameterList;
      list && !list->hasPrototype && !list->parameters.empty())
    parser.report(list->parameters[0]->nameRange(), msg::UnknownTypeName, list->parameters[0]->name);
  if (declarator.storageClass == StorageClass::Typedef) {
    declareTypedef(parser, declarator);
    if (out && declarator.type->isVariablyModified)
      parser.jumps->addLocal(*makeVariable(parser, declarator.name, declarator.location,
                                           parser.types.pointerTo(declarator.type), Storage::Automatic));
  } else {
    declareFunction(parser, declarator, /*isDefinition=*/false);
  }
  if (parser.tokens.at(Equal) || parser.tokens.at(LeftBrace)) {
    parser.report(parser.tokens.current(), msg::NotAllowedHere,
                  parser.tokens.at(Equal) ? "an initializer" : "a function body",
                  parser.tokens.at(Equal) || !out ? "on this declaration" : "inside another function");
    parser.tokens.fail();
  }
}

void applyPragmas(Parser& parser, Declarator& declarator) {
  const DeclKind kind = declarator.storageClass == StorageClass::Typedef ? DeclKind::Typedef
                        : declarator.type->isFunction()                  ? DeclKind::Function
                                                                         : DeclKind::Variable;
  for (const Pragmas::PushedAttribute& pushed : parser.pragmas.attributes) {
    if (pushed.subject != kind || parser.tokens.hasFailed()) continue;
    Attributes attributes;
    parser.tokens.replay(pushed.tokens);
    parseAttributeList(parser, attributes);
    // What the declaration says itself comes first.
    attributes.merge(declarator.attributes, parser.arena);
    declarator.attributes = attributes;
  }
  const Visibility visibility = parser.pragmas.visibility();
  if (visibility != Visibility::Unspecified && !declarator.attributes.has(Attribute::Visibility))
    declarator.attributes.changeOperands(parser.arena).visibility = visibility;
}

} // namespace

/// static-assert = "_Static_assert" "(" conditional ["," string] ")" ";"
void parseStaticAssert(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  tokens.take();
  const Token open = tokens.openParenthesis();
  const Expr* condition = parseConditional(parser);
  const llvm::StringRef reason = tokens.skip(Comma) ? parseStringText(parser, "a message in quotes") : "";
  tokens.close(open);
  const std::optional<llvm::APSInt> value = checkIntegerConstant(parser, *condition, "a static assertion");
  if (value && value->isZero())
    parser.report(condition->mark(), msg::StaticAssertFailed, reason.empty() ? "" : ": " + reason.str());
  tokens.expect(Semicolon);
}

/// declaration = specifiers [init-declarator {"," init-declarator}] ";" | function-definition | static-assert
void parseDeclaration(Parser& parser, StatementList* out, const Attributes& attributes) {
  TokenCursor& tokens = parser.tokens;
  if (tokens.at(StaticAssert)) return parseStaticAssert(parser);
  const size_t sizesBefore = parser.pendingSizes.size();
  const size_t deprecatedBefore = parser.deprecatedUses.count();
  Specifiers specifiers = parseSpecifiers(parser, SpecifierPlace::Declaration);
  specifiers.attributes.merge(attributes, parser.arena);
  applyTypeAttributes(parser, specifiers, specifiers.location);
  if (tokens.at(Semicolon) && !specifiers.declaresTag)
    parser.report(tokens.since(specifiers.location), msg::DeclaresNothing);

  for (bool isFirst = true; isFirst ? !tokens.at(Semicolon) : tokens.skip(Comma); isFirst = false) {
    const llvm::SaveAndRestore ownCount(parser.chainedOperators);
    Declarator declarator = parseDeclarator(parser, specifiers, Naming::Named);
    runPendingSizes(parser, sizesBefore, out);
    if (!declarator.name) return;
    applyPragmas(parser, declarator);
    if (specifiers.isInferred &&
        (declarator.type->isFunction() || declarator.storageClass == StorageClass::Typedef))
      parser.report(declarator.nameRange(), msg::NotAllowedHere, "an inferred type", "on this declaration");
    if (isFirst && !out && startsFunctionBody(parser, declarator))
      return parseFunctionDefinition(parser, declarator, specifiers.location);
    finishDeclarator(parser, specifiers, declarator, out);
    if (declarator.attributes.has(Attribute::Deprecated)) parser.deprecatedUses.excuseSince(deprecatedBefore);
  }
  runPendingSizes(parser, sizesBefore, out);
  tokens.expect(Semicolon);
}

/// translation-unit = {declaration | file-asm | ";"}
void parseTranslationUnit(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  declareBuiltinTypes(parser);
  for (tokens.restart(); !tokens.at(EndOfFile); tokens.recover(0)) {
    parser.localCount = parser.chainedOperators = 0;
    parser.reportedNames.clear();
    if (tokens.at(Asm)) {
      parseFileAssembly(parser);
    } else if (!tokens.skip(Extension)) {
      // Attributes may stand before a bare semicolon.
      Attributes attributes;
      if (tokens.at(LeftBracket)) parseAttributes(parser, attributes);
      if (!tokens.skip(Semicolon)) parseDeclaration(parser, nullptr, attributes);
      parser.deprecatedUses.report(parser.env.diagnostics);
    }
  }
  if (!parser.env.isInteractive) ece467::checkMain(parser, tokens.endOfPrevious());
  parseDeferredBodies(parser);
  finishTranslationUnit(parser, 0);
  parser.warnings.inspect(parser.unit);
}

} // namespace trefoil::c
