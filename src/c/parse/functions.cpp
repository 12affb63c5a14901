#include "c/parse/functions.h"

#include "c/check/conversions.h"
#include "c/check/derived_types.h"
#include "c/check/ece467.h"
#include "c/check/jumps.h"
#include "c/check/operands.h"
#include "c/parse/statements.h"
#include "support/observer.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {

struct DeferredBody {
  Function* function;
  ParameterList parameters;
  llvm::ArrayRef<Token> tokens;
  uint32_t localCount;
};

namespace {

using enum TokenKind;

/// The declarations between an old-style definition's parentheses and its body.
void parseOldStyleParameters(Parser& parser, ParameterList& list) {
  TokenCursor& tokens = parser.tokens;
  const size_t sizesBefore = parser.pendingSizes.size();
  parser.scopes.enter();
  while (!tokens.at(LeftBrace) && !tokens.hasFailed()) {
    const Specifiers specifiers = parseSpecifiers(parser, SpecifierPlace::Declaration);
    do {
      const Declarator declarator = parseDeclarator(parser, specifiers, Naming::Parameter);
      if (!declarator.name) break;
      list.hasStar |= declarator.hasStar;
      if (Variable** slot = std::ranges::find(list.parameters, declarator.name, &Variable::name);
          slot != list.parameters.end())
        *slot = declareParameter(parser, declarator);
      else
        parser.report(declarator.nameRange(), msg::NotAParameter, declarator.name);
    } while (tokens.skip(Comma));
    tokens.expect(Semicolon);
  }
  for (const Variable* parameter : list.parameters)
    if (lookUp(parameter->name) != parameter && parser.env.dialect.isC99())
      parser.report(parameter->nameRange(), msg::ImplicitInt);
  list.tagsAndEnumerators = parser.scopes.copyTagsAndEnumerators();
  parser.scopes.leave();
  list.sizes = takePendingSizes(parser, sizesBefore);
}

/// The prototype by which an old-style definition receives its arguments: promoted, unless an earlier
/// prototype says otherwise, as GNU C allows.
QualType oldStylePrototype(Parser& parser, const Declarator& declarator, const ParameterList& list) {
  const Decl* earlier = as<Function>(lookUp(declarator.name));
  const QualType known = earlier && earlier->type->hasPrototype ? earlier->type : QualType();
  llvm::SmallVector<QualType> types;
  for (const auto [index, parameter] : llvm::enumerate(list.parameters)) {
    const QualType own = withoutAtomic(parameter->type).unqualified();
    const bool isExact = known && index < known->length && areCompatible(known->parameterTypes[index], own);
    types.push_back(isExact ? own : promotedArgumentType(parser, {.type = own}));
  }
  const QualType type = parser.types.function(declarator.type->element, types, /*hasPrototype=*/true,
                                              known && known->isVariadic);
  return withFunctionFlags(parser, type, declarator.type->isNoReturn, declarator.type->usesMsAbi);
}

/// With no frame, there is nothing for C to work with.
void checkNakedBody(Parser& parser, const Function& function) {
  for (const Stmt* statement = function.body->first; statement; statement = statement->next)
    if (statement->kind != StmtKind::Assembly)
      parser.report(statement->location, msg::NotAllowedHere, "a statement of C", "in a naked function");
  for (const Variable* parameter : function.parameters)
    if (parameter->isUsed)
      parser.report(parameter->nameRange(), msg::NotAllowedHere, "using a parameter", "in a naked function");
}

/// function-body = block, in the scope of the parameters
void parseFunctionBody(Parser& parser, Function& function, const ParameterList& list) {
  Jumps jumps(parser, function);
  const llvm::SaveAndRestore inFunction(parser.function, &function);
  const llvm::SaveAndRestore withJumps(parser.jumps, &jumps);
  const unsigned failuresBefore = parser.tokens.failureCount();
  function.parameters = list.parameters;
  function.labelCount = 0;

  parser.scopes.enter();
  for (const Binding& binding : llvm::reverse(list.tagsAndEnumerators))
    parser.scopes.bind(binding.name, binding.decl, binding.tag);
  for (Variable* parameter : list.parameters) {
    if (!checkComplete(parser, parameter->type, parameter->nameRange(), "this parameter"))
      parameter->type = parser.types.error();
    if (parameter->name) parser.scopes.bind(parameter);
  }
  StatementList statements;
  for (Expr* size : list.sizes)
    statements.add(makeValueStatement(parser, StmtKind::Expression, size->location, size));
  function.body = parseBlock(parser, statements);
  parser.scopes.leave();
  jumps.finish();
  if (function.attributes.has(Attribute::Naked)) checkNakedBody(parser, function);
  if (parser.tokens.failureCount() == failuresBefore) ece467::checkReturns(parser, function);
  function.localCount = parser.localCount;
  parser.warnings.inspect(function);
}

} // namespace

bool startsFunctionBody(Parser& parser, const Declarator& declarator) {
  const ParameterList* list = declarator.parameterList;
  if (!list || declarator.storageClass == StorageClass::Typedef) return false;
  return parser.tokens.at(LeftBrace) ||
         (!list->hasPrototype && !list->parameters.empty() && startsDeclaration(parser.tokens.current()));
}

/// function-definition = specifiers declarator {declaration} function-body
void parseFunctionDefinition(Parser& parser, Declarator& declarator, Location begin) {
  ParameterList list = *declarator.parameterList;
  QualType definedType = declarator.type;
  if (!list.hasPrototype) {
    parseOldStyleParameters(parser, list);
    definedType = oldStylePrototype(parser, declarator, list);
    if (const Decl* earlier = as<Function>(lookUp(declarator.name)); earlier && earlier->type->hasPrototype)
      declarator.type = definedType;
  }
  if (const QualType result = definedType->element; !result->isVoid())
    checkComplete(parser, result, declarator.nameRange(), "the result of this function");
  if (definedType->usesMsAbi && definedType->isVariadic)
    parser.report(declarator.nameRange(), msg::Unsupported, "defining a variadic function with 'ms_abi'");
  if (list.hasStar)
    parser.report(declarator.nameRange(), msg::NotAllowedHere, "'[*]'", "outside a prototype");
  const Decl* declared = lookUp(declarator.name);
  const bool hadPrototype = declared && declared->type->hasPrototype;
  Function& function = *declareFunction(parser, declarator, /*isDefinition=*/true);
  if (!hadPrototype) parser.warnings.noteLackOfPrototype(function);
  function.definedType = definedType;
  if (!parser.tokens.at(LeftBrace)) return;

  function.body = nullptr;
  const bool isOptional = (function.isInline || function.attributes.has(c::Attribute::AlwaysInline)) &&
                          (function.linkage == Linkage::Internal || function.isInlineOnly);
  if (isOptional && !function.isUsed && !parser.pragmas.packing &&
      parser.env.sources.isInSystemHeader(declarator.location))
    parser.deferredBodies.push_back(
        parser.arena.make<DeferredBody>(&function, list, parser.tokens.takeBraces(), parser.localCount));
  else
    parseFunctionBody(parser, function, list);
  if (function.attributes.has(Attribute::Deprecated)) parser.deprecatedUses.excuseSince(0);
  if (Observer* observer = parser.env.observer)
    observer->defined(function.name->text(), function.symbolName(), parser.tokens.since(begin));
}

void parseDeferredBodies(Parser& parser) {
  const llvm::SaveAndRestore unpacked(parser.pragmas.packing, 0U);
  // A body mostly uses functions defined before it, so one round from the end finds nearly all.
  for (bool foundMore = true; std::exchange(foundMore, false);) {
    for (const DeferredBody* body : llvm::reverse(parser.deferredBodies)) {
      Function& function = *body->function;
      if (function.body || !(function.isUsed || function.isAlwaysEmitted()) ||
          parser.env.diagnostics.hasErrors())
        continue;
      parser.env.undo.remember(function.body);
      parser.localCount = body->localCount;
      parser.tokens.replay(body->tokens);
      parseFunctionBody(parser, function, body->parameters);
      foundMore = true;
    }
  }
}

} // namespace trefoil::c
