#include "backend/baseline/debug/debug_info.h"

#include "backend/baseline/debug/types.h"

namespace trefoil::baseline {
namespace {

using namespace llvm::dwarf;

constexpr uint64_t EndOfRangesSize = 16;

void appendRange(Section& list, const Code& code, uint32_t begin, uint32_t end) {
  for (const uint32_t offset : {begin, end})
    appendAddress(list, code.section.start, static_cast<int64_t>(code.offset + offset));
}

} // namespace

DebugInfo::DebugInfo(const llvm::Module& module, Unit& unit)
    : unit_(unit), source_(**module.debug_compile_units_begin()), entries_(unit.object),
      lineSection_(unit.object.section(".debug_line", {llvm::ELF::SHT_PROGBITS, 0})),
      ranges_(unit.object.section(".debug_ranges", {llvm::ELF::SHT_PROGBITS, 0})) {
  if (std::next(module.debug_compile_units_begin()) != module.debug_compile_units_end() ||
      source_.getMacros() || !source_.getImportedEntities().empty() ||
      source_.getSourceLanguage().hasVersionedName()) {
    unit.giveUp();
    return;
  }
  entries_.begin(DW_TAG_compile_unit, true);
  entries_.text(DW_AT_producer, source_.getProducer());
  entries_.number(DW_AT_language, source_.getSourceLanguage().getName());
  entries_.text(DW_AT_name, source_.getFilename());
  entries_.text(DW_AT_comp_dir, source_.getDirectory());
  entries_.offsetInto(DW_AT_stmt_list, lineSection_, 0);
  entries_.address(DW_AT_low_pc, SymbolId::None, 0);
  unitRangesHandle_ = entries_.offsetInto(DW_AT_ranges, ranges_, 0);

  for (const llvm::GlobalVariable& global : module.globals()) {
    llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> descriptions;
    if (!global.isDeclarationForLinker() && !unit.isEmulated(global)) global.getDebugInfo(descriptions);
    for (const llvm::DIGlobalVariableExpression* description : descriptions) {
      if (description->getExpression()->getNumElements() != 0) unit.giveUp();
      const llvm::DIScope* scope = description->getVariable()->getScope();
      if (const auto* local = llvm::dyn_cast_if_present<llvm::DILocalScope>(scope))
        scope = local->getNonLexicalBlockFileScope();
      globals_[scope].emplace_back(description->getVariable(), &global);
    }
  }
}

void DebugInfo::describeName(llvm::StringRef name, const llvm::DIFile* file, unsigned line) {
  entries_.text(DW_AT_name, name);
  if (line == 0) return;
  entries_.number(DW_AT_decl_file, lines_.numberOf(file));
  entries_.number(DW_AT_decl_line, line);
}

void DebugInfo::describeFunction(const llvm::DISubprogram& function) {
  describeName(function.getName(), function.getFile(), function.getLine());
  entries_.text(DW_AT_linkage_name, function.getLinkageName());
  entries_.flag(DW_AT_prototyped, function.isPrototyped());
  entries_.flag(DW_AT_external, !function.isLocalToUnit());
  entries_.reference(DW_AT_type, resultOf(function.getType()));
}

void DebugInfo::addFunction(Emitter& out, const llvm::Function& function, const Code& code) {
  const llvm::DISubprogram& description = *function.getSubprogram();
  lines_.addFunction(description, code, out.rows);
  appendRange(unitRanges_, code, 0, code.size);
  entries_.begin(DW_TAG_subprogram, true);
  entries_.address(DW_AT_low_pc, code.section.start, static_cast<int64_t>(code.offset));
  entries_.number(DW_AT_high_pc, code.size);
  entries_.expression(DW_AT_frame_base, std::string{static_cast<char>(DW_OP_reg6)});
  describeFunction(description);
  describeContents(Scopes(out, function, code.size).outermost(), code);
  describeLabels(out, function, code);
  if (function.isVarArg()) entries_.begin(DW_TAG_unspecified_parameters, false);
  entries_.endChildren();
}

/// A front end gives each label a block of its own.
void DebugInfo::describeLabels(Emitter& out, const llvm::Function& function, const Code& code) {
  for (const llvm::BasicBlock& block : function) {
    if (!out.liveness.order.isReachable(block)) continue;
    for (const llvm::DbgRecord& record : block.getFirstNonPHIIt()->getDbgRecordRange()) {
      const auto* mark = llvm::dyn_cast<llvm::DbgLabelRecord>(&record);
      if (!mark || mark->getDebugLoc().getInlinedAt()) continue;
      const llvm::DILabel& label = *mark->getLabel();
      entries_.begin(DW_TAG_label, false);
      describeName(label.getName(), label.getFile(), label.getLine());
      entries_.address(DW_AT_low_pc, code.section.start,
                       static_cast<int64_t>(code.offset + out.positionOf(Emitter::labelOf(block))));
    }
  }
}

void DebugInfo::describeContents(const Scope& scope, const Code& code) {
  for (const auto& [variable, address] : scope.variables) describeLocal(*variable, *address);
  if (!scope.inlinedAt) describeGlobalsOf(scope.source);
  for (const Scope* inner : scope.inner)
    if (!inner->ranges.empty()) describeScope(*inner, code);
}

void DebugInfo::describeScope(const Scope& scope, const Code& code) {
  const bool isInlinedCall = llvm::isa<llvm::DISubprogram>(scope.source);
  if (!isInlinedCall && scope.variables.empty() && !globals_.contains(scope.source))
    return describeContents(scope, code);
  entries_.begin(isInlinedCall ? DW_TAG_inlined_subroutine : DW_TAG_lexical_block, true);
  if (scope.ranges.size() == 1) {
    const auto [begin, end] = scope.ranges.front();
    entries_.address(DW_AT_low_pc, code.section.start, static_cast<int64_t>(code.offset + begin));
    entries_.number(DW_AT_high_pc, end - begin);
  } else {
    entries_.offsetInto(DW_AT_ranges, ranges_, ranges_.size());
    for (const auto& [begin, end] : scope.ranges) appendRange(ranges_, code, begin, end);
    ranges_.grow(EndOfRangesSize);
  }
  if (isInlinedCall) {
    entries_.reference(DW_AT_abstract_origin, scope.source);
    entries_.number(DW_AT_call_file, lines_.numberOf(scope.inlinedAt->getFile()));
    entries_.number(DW_AT_call_line, scope.inlinedAt->getLine());
  }
  describeContents(scope, code);
  entries_.endChildren();
}

void DebugInfo::describeLocal(const llvm::DILocalVariable& variable, const Life& address) {
  entries_.begin(variable.isParameter() ? DW_TAG_formal_parameter : DW_TAG_variable, false, &variable);
  describeName(variable.getName(), variable.getFile(), variable.getLine());
  entries_.reference(DW_AT_type, variable.getType());
  entries_.flag(DW_AT_artificial, variable.isArtificial());
  llvm::SmallString<8> location;
  location.push_back(static_cast<char>(DW_OP_fbreg));
  appendSigned(location, address.offset);
  if (address.form == Life::Form::Held) location.push_back(DW_OP_deref);
  entries_.expression(DW_AT_location, location);
}

void DebugInfo::describeGlobalsOf(const llvm::DIScope* scope) {
  const auto found = globals_.find(scope);
  if (found == globals_.end()) return;
  for (const auto& [variable, global] : std::exchange(found->second, {})) {
    entries_.begin(DW_TAG_variable, false);
    describeName(variable->getName(), variable->getFile(), variable->getLine());
    entries_.reference(DW_AT_type, variable->getType());
    entries_.flag(DW_AT_external, !variable->isLocalToUnit());
    entries_.locationOf(unit_.symbolOf(*global), global->isThreadLocal());
  }
}

void DebugInfo::finish() {
  // That includes the static variables of functions that have been inlined everywhere.
  for (const llvm::DIScope* scope : globals_.keys()) describeGlobalsOf(scope);
  const auto describe = [&](const llvm::DINode& node) {
    if (const auto* function = llvm::dyn_cast<llvm::DISubprogram>(&node)) {
      entries_.begin(DW_TAG_subprogram, false, function);
      entries_.number(DW_AT_inline, DW_INL_inlined);
      describeFunction(*function);
    } else if (!describeType(entries_, llvm::cast<llvm::DIType>(node))) {
      unit_.giveUp();
    }
  };
  for (const llvm::DICompositeType* enumeration : source_.getEnumTypes()) describe(*enumeration);
  while (const llvm::DINode* node = entries_.nextMissing()) describe(*node);
  entries_.endChildren();

  entries_.setOffset(unitRangesHandle_, ranges_.size());
  ranges_.appendSection(unitRanges_);
  ranges_.grow(EndOfRangesSize);
  entries_.finish();
  lines_.write(lineSection_, source_.getDirectory());
}

} // namespace trefoil::baseline
