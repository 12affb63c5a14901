#include "c/check/aliases.h"

#include <llvm/ADT/StringMap.h>

namespace trefoil::c {
namespace {

using Definitions = llvm::StringMap<Symbol*>;

Definitions collectDefinitions(const TranslationUnit& unit) {
  Definitions defined;
  for (Symbol* symbol : unit.definitions) {
    const Function* function = as<Function>(symbol);
    if (!function || symbol->attributes.standsForAnother() || (function->body && !function->isInlineOnly))
      defined[symbol->symbolName()] = symbol;
  }
  return defined;
}

/// Null if the chain leaves the file, or goes round.
Symbol* follow(const Symbol& alias, const Definitions& defined) {
  Symbol* target = defined.lookup(alias.attributes.operands().aliasTarget);
  for (size_t steps = 0; target && target->attributes.has(Attribute::Alias); ++steps)
    target = steps < defined.size() ? defined.lookup(target->attributes.operands().aliasTarget) : nullptr;
  return target;
}

bool isResolver(const Symbol& ifunc, const Symbol* target) {
  const Function* resolver = as<Function>(target);
  return ifunc.kind == DeclKind::Function && resolver && resolver->body &&
         resolver->type->element->isPointer();
}

/// An alias may replace a body that is only for inlining, but no other definition.
void dropOwnDefinition(Checker& checker, Symbol& alias) {
  Function* function = as<Function>(&alias);
  if (function && std::exchange(function->isInlineOnly, false)) function->body = nullptr;
  if (function ? function->body != nullptr : as<Variable>(&alias)->initializer != nullptr)
    checker.report(alias.nameRange(), msg::Redefinition, alias.name);
}

} // namespace

void resolveAliases(Checker& checker) {
  Definitions defined;
  for (Symbol* alias : checker.unit.definitions) {
    Attributes& attributes = alias->attributes;
    if (!attributes.standsForAnother()) continue;
    dropOwnDefinition(checker, *alias);
    if (defined.empty()) defined = collectDefinitions(checker.unit);
    const Symbol* target = follow(*alias, defined);
    attributes.changeOperands(checker.arena).aliased = target;
    if (attributes.has(Attribute::Ifunc) && !isResolver(*alias, target))
      checker.report(alias->nameRange(), msg::InvalidAttribute, "ifunc",
                     "the name of a function that this file defines, and that returns a pointer");
    else if (!target && !attributes.has(Attribute::WeakRef))
      checker.report(alias->nameRange(), msg::InvalidAttribute, "alias",
                     "the name of a function or variable that this file defines");
  }
}

} // namespace trefoil::c
