#include "driver/imports.h"

#include "backend/optimize.h"
#include "backend/startup.h"
#include "driver/languages.h"
#include "driver/messages.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace trefoil {
namespace {

constexpr unsigned MaxInlinedInstructions = 60;

/// A frame of Scheme may be copied to the heap and back, so nothing with an address may move into one.
bool isWorthInlining(llvm::Function& callee, const llvm::Function& caller) {
  using llvm::Attribute;
  const auto isSame = [&](llvm::StringRef name) {
    return callee.getFnAttribute(name) == caller.getFnAttribute(name);
  };
  return !callee.isDeclaration() && !callee.isInterposable() && !callee.isVarArg() &&
         callee.getInstructionCount() <= MaxInlinedInstructions &&
         !callee.hasFnAttribute(Attribute::NoInline) && !callee.hasFnAttribute(Attribute::StrictFP) &&
         !callee.getAttributes().hasAttrSomewhere(Attribute::ByVal) && isSame("target-cpu") &&
         isSame("target-features") &&
         llvm::none_of(llvm::instructions(callee), llvm::IsaPred<llvm::AllocaInst>) &&
         llvm::isInlineViable(callee).isSuccess();
}

/// The importer has done its own inlining, and its pipeline has none.
void inlineSmallCallees(llvm::ArrayRef<llvm::Function*> callers) {
  prepareLlvm();
  for (llvm::Function* caller : callers) {
    llvm::SmallVector<llvm::CallInst*> calls;
    for (llvm::Instruction& instruction : llvm::instructions(*caller))
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call && call->getCalledFunction() && isWorthInlining(*call->getCalledFunction(), *caller))
        calls.push_back(call);
    for (llvm::CallInst* call : calls) {
      llvm::InlineFunctionInfo information;
      llvm::InlineFunction(*call, information, /*MergeAttributes=*/true);
    }
  }
}

void hideLocals(llvm::Module& module) {
  for (llvm::GlobalValue& global : llvm::make_early_inc_range(module.global_values())) {
    if (global.isDeclaration() || !global.getName().ends_with(foreign::LocalSuffix)) continue;
    global.setLinkage(llvm::GlobalValue::InternalLinkage);
    if (global.use_empty()) global.eraseFromParent();
  }
}

/// The first symbol that both define, or nothing.
llvm::StringRef findClash(const llvm::Module& one, const llvm::Module& other) {
  const auto isDefinition = [](const llvm::GlobalValue* global) {
    return global && global->hasExternalLinkage() && !global->isDeclaration();
  };
  for (const llvm::GlobalValue& global : one.global_values())
    if (isDefinition(&global) && isDefinition(other.getNamedValue(global.getName()))) return global.getName();
  return "";
}

} // namespace

foreign::Source* Imports::open(foreign::Request request) {
  const Language& language = *languageNamed(request.language);
  File& file = files_.emplace_back(File{optionsFor(language, request_.source)});
  request.number = files_.size();
  file.source = language.openImport({importer_.target, file.options, importer_.code, importer_.sources,
                                     importer_.diagnostics, importer_.times},
                                    request);
  const auto isSame = [&](const File& other) { return other.source->identity() == file.source->identity(); };
  const auto known = file.source && request.text.empty() ? llvm::find_if(files_, isSame) : files_.end() - 1;
  foreign::Source* source = known->source.get();
  if (source && source == file.source.get())
    source->check();
  else
    files_.pop_back();
  return source;
}

void Imports::joinTo(llvm::Module& module, VariableStorage storage, bool optimizes) {
  if (files_.empty()) return;
  std::vector<llvm::Function*> own;
  for (llvm::Function& function : module)
    if (!function.isDeclaration()) own.push_back(&function);
  EmitOptions unobserved = request_.emit;
  unobserved.observer = nullptr;
  CodeGenerator generator(importer_.target, importer_.code, unobserved);
  Diagnostics& diagnostics = importer_.diagnostics;
  for (const File& file : files_) {
    // A declaration that was given as text defines nothing.
    if (file.source->identity().getFile() == 0) continue;
    std::unique_ptr<llvm::Module> imported = file.source->lower(module.getContext(), storage);
    if (const llvm::StringRef name = findClash(*imported, module); !name.empty())
      diagnostics.report({}, msg::ImportDefinesAgain, imported->getSourceFileName(), name);
    if (diagnostics.hasErrors()) return;
    const StageTimer timed(importer_.times, "optimize and join the imports");
    if (optimizes && !imported->empty()) optimize(*imported, generator);
    if (llvm::Linker::linkModules(module, std::move(imported))) return;
  }
  if (optimizes) inlineSmallCallees(own);
  hideLocals(module);
}

} // namespace trefoil
