#include "c/warnings/unused_names.h"

#include "c/warnings/expressions.h"

#include <llvm/ADT/StringSet.h>

namespace trefoil::c {
namespace {

bool mayBeUnused(const Symbol& symbol) {
  using enum Attribute;
  return !symbol.name || symbol.type->isError() ||
         symbol.attributes.hasAny(Unused, Used, Cleanup, Constructor, Destructor, Alias, WeakRef);
}

bool excusesVariables(QualType type) {
  const QualType element = baseElement(type);
  return (type->alias && type->alias->mayBeUnused) ||
         ((element->isRecord() || element->isEnum()) && element->tag->mayBeUnused);
}

/// A header offers its inline functions and constants to many files, and each takes a few.
bool isInMainFile(SourceManager& sources, Location location) {
  const Position position = sources.positionOf(location);
  return position.file && !position.file->includedFrom.isValid() && position.path == position.file->path;
}

} // namespace

UnusedLocals::UnusedLocals(WarningContext& context)
    : context_(context), isWanted_(context.wants(msg::UnusedVariable) || context.wants(msg::UnreadVariable) ||
                                   context.wants(msg::UnusedParameter) ||
                                   context.wants(msg::UnreadParameter) || context.wants(msg::UnusedLabel)) {}

void UnusedLocals::countStore(const Expr& store) {
  const Expr& target = *leftOf(store);
  // Parentheses are how a macro's author says that the value may be of use.
  if (const Variable* variable = variableNamedBy(target);
      variable && isBare(store) && target.range.begin == target.location && !variable->type.isVolatile())
    ++storeCounts_[variable];
}

void UnusedLocals::judge(const Variable& variable, bool isParameter) {
  if (mayBeUnused(variable) || excusesVariables(variable.type)) return;
  if (!variable.isUsed)
    context_.report(variable.nameRange(), isParameter ? msg::UnusedParameter : msg::UnusedVariable,
                    variable.name);
  else if (const uint32_t stores = storeCounts_.lookup(&variable);
           stores != 0 && stores == variable.referenceCount)
    context_.report(variable.nameRange(), isParameter ? msg::UnreadParameter : msg::UnreadVariable,
                    variable.name);
}

void UnusedLocals::finish(const Function& function) {
  if (!isWanted_) return;
  if (!function.attributes.has(Attribute::Naked))
    for (const Variable* parameter : function.parameters) judge(*parameter, /*isParameter=*/true);
  for (const Variable* variable : variables_) judge(*variable, /*isParameter=*/false);
  for (const Label* label : labels_)
    if (!label->isAddressTaken && !targets_.contains(label))
      context_.report(rangeOfName(label->name, label->location), msg::UnusedLabel, label->name);
}

void reportUnusedSymbols(WarningContext& context, const TranslationUnit& unit) {
  if (!context.wants(msg::UnusedFunction) && !context.wants(msg::UnusedVariable) &&
      !context.wants(msg::UnusedConstant))
    return;
  llvm::StringSet<> aliased;
  for (const Symbol* symbol : unit.symbols)
    if (symbol->attributes.storedOperands) aliased.insert(symbol->attributes.operands().aliasTarget);

  for (const Symbol* symbol : unit.symbols) {
    if (symbol->linkage != Linkage::Internal || symbol->isUsed || mayBeUnused(*symbol) ||
        aliased.contains(symbol->symbolName()))
      continue;
    const Function* function = as<Function>(symbol);
    if ((!function || function->isInline) && !isInMainFile(context.env.sources, symbol->location)) continue;
    const auto& variableForm =
        baseElement(symbol->type).isConst() ? msg::UnusedConstant : msg::UnusedVariable;
    context.report(symbol->nameRange(), function ? msg::UnusedFunction : variableForm, symbol->name);
  }
}

} // namespace trefoil::c
