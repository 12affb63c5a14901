#include "scheme/lower/lower.h"

#include "ir/module_setup.h"
#include "scheme/lower/foreign_calls.h"
#include "scheme/lower/procedures.h"
#include "support/activity.h"

namespace trefoil::scheme {
namespace {

/// The runtime enters every program through this unit.
constexpr llvm::StringLiteral ControlUnit = "trefoil.control";

llvm::Function* defineMain(ModuleParts& parts, llvm::GlobalVariable* description,
                           const Compilation& compilation) {
  llvm::LLVMContext& context = parts.module.getContext();
  llvm::Type* integer = llvm::Type::getInt32Ty(context);
  llvm::Type* pointer = description->getType();
  auto* main = llvm::Function::Create(llvm::FunctionType::get(integer, {integer, pointer}, false),
                                      llvm::GlobalValue::ExternalLinkage, "main", parts.module);
  main->addFnAttrs(llvm::AttrBuilder(context, ir::definitionAttributes(context, compilation)));
  llvm::IRBuilder<> out(llvm::BasicBlock::Create(context, "", main));
  out.CreateRet(
      out.CreateCall(parts.module.getOrInsertFunction("trefoilMain", integer, integer, pointer, pointer),
                     {main->getArg(0), main->getArg(1), description}));
  return main;
}

/// A program that exports functions gives way to a `main` in C, and is then started by the first call.
void defineExports(ModuleParts& parts, llvm::GlobalVariable* description, const Compilation& compilation) {
  for (const ForeignUses::Type& use : parts.foreign->uses.types)
    if (!use.exportedAs.empty()) parts.foreign->types.defineExport(use, description);
  defineMain(parts, description, compilation)->setLinkage(llvm::GlobalValue::WeakAnyLinkage);
}

} // namespace

std::unique_ptr<llvm::Module> lower(const cps::Module& source, const Program& program,
                                    const PassContext& context, llvm::LLVMContext& llvmContext,
                                    VariableStorage storage) {
  const Compilation& compilation = context.compilation;
  std::unique_ptr<llvm::Module> module = ir::makeModule(llvmContext, context.path, compilation);
  module->addModuleFlag(llvm::Module::Max, PreoptimizedFlag, 1);
  const std::string symbol = program.unit.empty() ? context.moduleSymbol.str() : program.unit.str() + ":";
  ModuleParts parts(*module, compilation, program.unit, symbol, storage);
  parts.pollsForStop = !context.moduleSymbol.empty();
  std::optional<ForeignParts> foreign;
  if (program.foreign) parts.foreign = &foreign.emplace(*program.foreign, parts, compilation);
  Statics& statics = parts.statics;
  if (program.unit.empty()) statics.use(ControlUnit);

  Convention convention(parts, compilation);
  for (const cps::Procedure* procedure : source.procedures) {
    const Activity activity(
        [&](llvm::raw_ostream& out) { describePlace(compilation.sources, procedure->site->location, out); });
    lowerProcedure(*procedure, parts, convention);
  }
  for (const cps::Value* value : source.statics)
    value->kind == cps::Value::Kind::Slot ? statics.placeOf(*value) : statics.wordOf(*value);
  const auto exports = llvm::map_to_vector(source.exports().operands, [&](const cps::Operand& operand) {
    const cps::Procedure* procedure = operand.value->procedure;
    return procedure ? statics.staticProcedure(*procedure, convention.entryOf(*procedure))
                     : statics.wordOf(*operand.value);
  });

  llvm::GlobalVariable* description = statics.describeModule(exports.front(), parts.sites);
  if (!symbol.empty())
    exportAs(*description, symbol);
  else if (foreign && foreign->uses.hasExports())
    defineExports(parts, description, compilation);
  else if (program.isRunnable)
    defineMain(parts, description, compilation);
  if (parts.debugInfo) parts.debugInfo->finish();
  return module;
}

} // namespace trefoil::scheme
