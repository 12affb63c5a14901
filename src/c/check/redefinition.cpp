#include "c/check/redefinition.h"

#include "c/tree/constant.h"
#include "ir/dialogue.h"

namespace trefoil::c {

bool isFromEarlierInput(const Checker& checker, Location location) {
  return checker.prompt && checker.scopes.isAtFileScope() &&
         checker.env.sources.useOf(location).raw < checker.prompt->start.raw;
}

Symbol* reopenSymbol(Checker& checker, Symbol& previous, const Declaration& declaration, DeclKind kind,
                     bool isDefinition) {
  // The value of a const variable may have been built into code, and one of unstated length gets a new size.
  const bool isFixed = kind == DeclKind::Variable && isDefinition && previous.isDefined &&
                       (baseElement(previous.type).isConst() || !declaration.type->isComplete());
  if (previous.kind == kind && areCompatible(previous.type, declaration.type) && !isFixed) {
    if (Variable* variable = as<Variable>(&previous); variable && isDefinition)
      variable->initializer = nullptr;
    if (isDefinition)
      previous.isDefined = previous.isInEarlierModule =
          kind == DeclKind::Variable && previous.isInEarlierModule;
    return &previous;
  }
  if (previous.user)
    checker.report(declaration.nameRange(), msg::StillInUse, declaration.name, previous.user, previous.type);
  return nullptr;
}

void renameAtPrompt(Checker& checker, Symbol& symbol, const Symbol& previous) {
  const bool areFunctions = symbol.kind == DeclKind::Function && previous.kind == DeclKind::Function;
  if (!checker.prompt || (!previous.isDefined && previous.attributes.operands().symbolName.empty())) return;
  symbol.attributes.changeOperands(checker.arena).symbolName =
      areFunctions ? previous.symbolName()
                   : checker.arena.copyText(symbol.name->text().str() + "." + std::to_string(symbol.index));
}

void noteUseAtPrompt(Checker& checker, Symbol& symbol) {
  const Function* user = checker.function;
  if (!user || user == &symbol || symbol.user || user->name->text() == Dialogue::ActionName) return;
  checker.env.undo.remember(symbol.user);
  symbol.user = user->name;
}

bool initializeAtPrompt(Checker& checker, Variable& variable) {
  if (!checker.prompt || variable.linkage == Linkage::None) return false;
  variable.isInitializedByAction = variable.isInEarlierModule || findNonConstant(*variable.initializer);
  if (variable.isInitializedByAction) checker.prompt->initializedByAction.push_back(&variable);
  return variable.isInitializedByAction;
}

} // namespace trefoil::c
