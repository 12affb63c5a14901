#include "ir/debug_info.h"

#include "support/line_stand_ins.h"
#include "support/observer.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/FileSystem.h>

namespace trefoil::ir {

DebugInfo::DebugInfo(llvm::Module& module, const Compilation& compilation,
                     llvm::dwarf::SourceLanguage language)
    : DIBuilder(module), sources_(compilation.sources), observer_(compilation.observer),
      standIns_(compilation.lineStandIns), paths_(compilation.code.debugPaths),
      sharesLocations_(!compilation.code.isOptimizing() &&
                       !compilation.code.instrumentation.checksAddresses &&
                       module.getContext().shouldDiscardValueNames()) {
  if (llvm::sys::fs::current_path(workingFolder_)) workingFolder_.clear();
  unit_ = createCompileUnit(language, fileNamed(module.getSourceFileName()), "Trefoil",
                            compilation.code.isOptimizing(), "", 0, "", llvm::DICompileUnit::FullDebug, 0,
                            /*SplitDebugInlining=*/false, /*DebugInfoForProfiling=*/false,
                            llvm::DICompileUnit::DebugNameTableKind::None);
  module.addModuleFlag(llvm::Module::Max, "Dwarf Version", compilation.code.dwarfVersion);
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

llvm::DIFile* DebugInfo::fileNamed(llvm::StringRef path) {
  llvm::DIFile*& file = files_[path];
  if (!file) file = createFile(paths_.apply(path), paths_.apply(workingFolder_.str()));
  return file;
}

DebugInfo::Line DebugInfo::lineOf(Location location) {
  if (!location.isValid()) return {};
  const std::optional<Position> observed = observer_ ? observer_->positionOf(location) : std::nullopt;
  const Position position = observed ? *observed : sources_.positionOf(location);
  const unsigned number = standIns_ ? standIns_->standInFor(sources_, location, position) : position.line;
  return {fileNamed(position.path), number, position.column};
}

llvm::DILocation* DebugInfo::locationIn(llvm::DIScope* scope, Location location) {
  const Location inFile = sharesLocations_ ? sources_.useOf(location) : Location();
  if (scope == lastLine_.scope && inFile.raw - lastLine_.start < lastLine_.length) return lastLine_.location;
  const Line line = lineOf(location);
  llvm::DIScope* inner =
      line.file && line.file != scope->getFile() ? createLexicalBlockFile(scope, line.file) : scope;
  llvm::DILocation* result = llvm::DILocation::get(scope->getContext(), line.number, line.column, inner);
  if (inFile.isValid()) {
    constexpr size_t LongestSearch = 256;
    const uint32_t before = line.column - 1;
    const uint32_t after = sources_.textFrom(inFile).take_front(LongestSearch).split('\n').first.size();
    lastLine_ = {inFile.raw - before, before + after, scope, result};
  }
  return result;
}

llvm::DISubprogram* DebugInfo::describeFunction(llvm::Function& function, llvm::StringRef name,
                                                Location location, Location body,
                                                llvm::DISubroutineType* type, llvm::DINode::DIFlags flags) {
  const Line line = lineOf(location);
  const auto kind =
      llvm::DISubprogram::toSPFlags(function.hasLocalLinkage(), /*IsDefinition=*/true, unit_->isOptimized());
  llvm::DISubprogram* subprogram =
      createFunction(line.file, name, name == function.getName() ? "" : function.getName(), line.file,
                     line.number, type, lineOf(body).number, flags, kind);
  function.setSubprogram(subprogram);
  return subprogram;
}

llvm::DILexicalBlock* DebugInfo::describeBlock(llvm::DIScope* outer, Location begin) {
  const Line line = lineOf(begin);
  return createLexicalBlock(outer, line.file, line.number, line.column);
}

void describeAddress(FunctionBuilder& builder, llvm::Value* address, llvm::DILocalVariable* variable,
                     const llvm::DILocation* location) {
  auto* record = llvm::DbgVariableRecord::createDVRDeclare(
      address, variable, llvm::DIExpression::get(builder.getContext(), {}), location);
  // A declaration that control jumps over still declares.
  llvm::BasicBlock& entry = builder.function().getEntryBlock();
  if (builder.isReachable())
    builder.GetInsertBlock()->insertDbgRecordBefore(record, builder.GetInsertPoint());
  else
    entry.insertDbgRecordBefore(record, entry.getTerminator()->getIterator());
}

void describeValue(llvm::Value* value, llvm::DILocalVariable* variable, const llvm::DILocation* location,
                   llvm::BasicBlock& block, llvm::BasicBlock::iterator position) {
  llvm::DIExpression* plain = llvm::DIExpression::get(value->getContext(), {});
  block.insertDbgRecordBefore(
      llvm::DbgVariableRecord::createDbgVariableRecord(value, variable, plain, location), position);
}

} // namespace trefoil::ir
