#include "scheme/lower/debug_info.h"

namespace trefoil::scheme {

// DWARF has no code for Scheme, and with C's a debugger can set breakpoints by name and print words.
SchemeDebugInfo::SchemeDebugInfo(llvm::Module& module, const Compilation& compilation)
    : info_(module, compilation, llvm::dwarf::DW_LANG_C),
      valueType_(info_.createBasicType("value", 64, llvm::dwarf::DW_ATE_signed)),
      procedureType_(info_.createSubroutineType(info_.getOrCreateTypeArray({valueType_}))) {}

void SchemeDebugInfo::beginFunction(llvm::Function& function, const cps::Site& definition) {
  locations_.clear();
  definition_ = definition.location;
  const ir::DebugInfo::Line line = info_.lineOf(definition_);
  llvm::DIFile* file = line.file ? line.file : info_.unit()->getFile();
  function_ = info_.createFunction(file, definition.procedure, "", file, line.number, procedureType_,
                                   line.number, llvm::DINode::FlagZero,
                                   llvm::DISubprogram::toSPFlags(true, true, info_.unit()->isOptimized()));
  function.setSubprogram(function_);
}

llvm::DILocation* SchemeDebugInfo::locationOf(const cps::Site* site) {
  site = cps::siteInUserCode(site);
  if (!site) return info_.locationIn(function_, definition_);
  if (!site->caller) return info_.locationIn(function_, site->location);
  if (llvm::DILocation* known = locations_.lookup(site)) return known;
  llvm::DILocation* caller = locationOf(site->caller);
  const ir::DebugInfo::Line line = info_.lineOf(site->location);
  llvm::DISubprogram*& scope = inlined_[site->procedure.data()];
  if (!scope)
    scope = info_.createFunction(line.file, site->procedure, "", line.file, line.number, procedureType_,
                                 line.number, llvm::DINode::FlagZero,
                                 llvm::DISubprogram::toSPFlags(true, true, true));
  return locations_[site] =
             llvm::DILocation::get(scope->getContext(), line.number, line.column, scope, caller);
}

llvm::DILocalVariable* SchemeDebugInfo::describe(llvm::StringRef name, const llvm::DILocation& location,
                                                 unsigned number) {
  llvm::DIScope* scope = location.getScope();
  return number != 0
             ? info_.createParameterVariable(scope, name, number, location.getFile(), location.getLine(),
                                             valueType_)
             : info_.createAutoVariable(scope, name, location.getFile(), location.getLine(), valueType_);
}

} // namespace trefoil::scheme
