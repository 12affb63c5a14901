#include "eval/module_loader.h"

#include "backend/llvm_diagnostics.h"
#include "backend/optimize.h"
#include "scheme/tree/walk.h"
#include "support/failure.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

namespace trefoil::eval {
namespace {

/// Whether it has a loop, or defines a procedure. Optimising anything else takes longer than it saves.
bool mayRunLong(const scheme::Program& program) {
  using namespace scheme;
  return llvm::any_of(allNodesOf(program), [](const Expression* node) {
    const auto* assignment = llvm::dyn_cast<Assignment>(node);
    return assignment ? llvm::isa<Lambda>(assignment->value) : llvm::isa<Letrec>(node);
  });
}

} // namespace

ModuleLoader::ModuleLoader(const Compilation& compilation, scheme::InlineBodies& inlineBodies,
                           llvm::StringRef runtimePath, bool verifiesIr, bool allowsBaseline)
    : compilation_(compilation), inlineBodies_(inlineBodies), runtimePath_(runtimePath),
      verifiesIr_(verifiesIr), emit_{.forJit = true, .allowsBaseline = allowsBaseline} {}

Jit* ModuleLoader::jit() {
  if (jit_) return jit_.get();
  llvm::Error error = Jit::create(compilation_.target, {}, Jit::Memory::Packed).moveInto(jit_);
  if (!error) error = jit_->link(LinkInput{LinkInput::Kind::File, runtimePath_});
  if (error) jit_.reset();
  reportFailures(std::move(error), compilation_.diagnostics);
  return jit_.get();
}

void* ModuleLoader::find(llvm::StringRef symbol) {
  void*& address = addresses_[symbol];
  if (!address && jit()) reportFailures(jit_->find(symbol).moveInto(address), compilation_.diagnostics);
  return address;
}

CodeOptions ModuleLoader::optionsFor(OptimizationLevel level) const {
  return {.optimization = level, .relocation = Relocation::SharedLibrary};
}

CodeGenerator& ModuleLoader::generatorFor(OptimizationLevel level) {
  return generators_.try_emplace(level, compilation_.target, optionsFor(level), emit_).first->second;
}

std::string ModuleLoader::moduleSymbol() const { return "input." + std::to_string(loadCount_); }

std::unique_ptr<llvm::Module> ModuleLoader::lower(const scheme::Program& program, llvm::StringRef path,
                                                  llvm::LLVMContext& context, OptimizationLevel level) {
  const CodeOptions code = optionsFor(level);
  const Compilation compilation{compilation_.target,  compilation_.source,      code,
                                compilation_.sources, compilation_.diagnostics, compilation_.times};
  const std::string symbol = moduleSymbol();
  return scheme::compile(program, {compilation, inlineBodies_, path, symbol}, context, VariableStorage::Ssa);
}

OptimizationLevel ModuleLoader::levelFor(const scheme::Program& program) const {
  return mayRunLong(program) ? compilation_.code.optimization : OptimizationLevel::O0;
}

datum::Module* ModuleLoader::load(const scheme::Program& program, llvm::StringRef path,
                                  OptimizationLevel level) {
  ++loadCount_;
  Diagnostics& diagnostics = compilation_.diagnostics;
  const SourceText text{path};
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  routeDiagnostics(context, ModuleOrigin::FrontEnd, text, diagnostics);
  const std::unique_ptr<llvm::Module> module = lower(program, path, context, level);
  if (diagnostics.hasErrors() || !jit()) return nullptr;
  if (verifiesIr_ && llvm::verifyModule(*module, &llvm::errs())) llvm::reportFatalInternalError("invalid IR");
  {
    const StageTimer timed(compilation_.times, "optimize");
    optimize(*module, generatorFor(level));
  }
  llvm::SmallString<0> object;
  {
    const StageTimer timed(compilation_.times, "emit");
    llvm::raw_svector_ostream out(object);
    generatorFor(level).emit(*module, MachineCode::Object, out);
  }
  if (diagnostics.hasErrors()) return nullptr;

  const StageTimer timed(compilation_.times, "link");
  void* address = nullptr;
  llvm::Error error = jit_->extend(object);
  if (!error) error = jit_->find(moduleSymbol()).moveInto(address);
  reportFailures(std::move(error), diagnostics);
  return static_cast<datum::Module*>(address);
}

} // namespace trefoil::eval
