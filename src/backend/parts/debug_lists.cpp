#include "backend/parts/debug_lists.h"

namespace trefoil::parts {
namespace {

template <typename Visit> void forEachDescription(const llvm::Module& module, Visit visit) {
  for (const llvm::GlobalVariable& variable : module.globals()) {
    llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> descriptions;
    variable.getDebugInfo(descriptions);
    for (llvm::DIGlobalVariableExpression* description : descriptions) visit(variable, description);
  }
}

void setVariables(llvm::DICompileUnit& unit, llvm::ArrayRef<llvm::Metadata*> variables) {
  unit.replaceGlobalVariables(variables.empty() ? nullptr : llvm::MDTuple::get(unit.getContext(), variables));
}

} // namespace

DebugLists::DebugLists(const llvm::Module& whole) {
  if (whole.debug_compile_units().empty()) return;
  // By variable, since each member of a struct that was taken apart has a description of its own.
  llvm::DenseSet<const llvm::DIGlobalVariable*> held;
  forEachDescription(whole, [&](const llvm::GlobalVariable&, const llvm::DIGlobalVariableExpression* one) {
    held.insert(one->getVariable());
  });
  for (llvm::DICompileUnit* node : whole.debug_compile_units()) {
    Unit& unit = units_.emplace_back(Unit{node, node->getEnumTypes()});
    for (llvm::DIGlobalVariableExpression* description : node->getGlobalVariables()) {
      owners_[description->getVariable()] = node;
      if (!held.contains(description->getVariable())) unit.unheld.push_back(description);
    }
    node->replaceEnumTypes(nullptr);
    setVariables(*node, {});
  }
}

void DebugLists::lendTo(const llvm::Module& piece, bool isCommon) const {
  if (units_.empty()) return;
  llvm::DenseMap<const llvm::DICompileUnit*, llvm::SmallVector<llvm::Metadata*>> lists;
  forEachDescription(piece, [&](const llvm::GlobalVariable& variable, llvm::DIGlobalVariableExpression* one) {
    if (!variable.isDeclarationForLinker() || one->getVariable()->isLocalToUnit())
      lists[owners_.lookup(one->getVariable())].push_back(one);
  });
  for (const Unit& unit : units_) {
    if (isCommon) lists[unit.node].append(unit.unheld);
    setVariables(*unit.node, lists[unit.node]);
    unit.node->replaceEnumTypes(isCommon ? unit.enumerations : nullptr);
  }
}

void forgetUnusedVariablesAfter(llvm::Module& piece, llvm::function_ref<void()> optimize) {
  llvm::DenseSet<const llvm::Metadata*> unused;
  forEachDescription(piece, [&](const llvm::GlobalVariable& variable, const llvm::Metadata* one) {
    if (variable.isDeclarationForLinker()) unused.insert(one);
  });
  optimize();
  forEachDescription(piece,
                     [&](const llvm::GlobalVariable&, const llvm::Metadata* one) { unused.erase(one); });
  if (unused.empty()) return;
  for (llvm::DICompileUnit* unit : piece.debug_compile_units()) {
    llvm::SmallVector<llvm::Metadata*> kept;
    for (llvm::DIGlobalVariableExpression* description : unit->getGlobalVariables())
      if (!unused.contains(description)) kept.push_back(description);
    setVariables(*unit, kept);
  }
}

} // namespace trefoil::parts
