#include "driver/compile.h"

#include "backend/control_flow_graph.h"
#include "backend/llvm_diagnostics.h"
#include "backend/optimize.h"
#include "driver/ir_reader.h"
#include "driver/languages.h"
#include "support/messages.h"
#include "support/observer.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/BuryPointer.h>

namespace trefoil {
namespace {

bool printsIr(Goal goal) {
  return goal == Goal::Ir || goal == Goal::ControlFlowGraph || goal == Goal::OptimizedIr;
}

bool makesObject(Goal goal) { return goal == Goal::Object || goal == Goal::Linked || goal == Goal::Loaded; }

VariableStorage storageFor(const Request& request, const Target& target) {
  if (makesObject(request.goal) && wantsSsa(target, request.code, request.emit)) return VariableStorage::Ssa;
  const bool isForReading = request.goal == Goal::Ir || request.goal == Goal::ControlFlowGraph;
  return isForReading || request.code.isOptimizing() ? VariableStorage::Ssa : VariableStorage::StackSlots;
}

SourceOptions sourceOptionsFor(const Source& source, const Request& request) {
  SourceOptions options = request.source;
  options.isPreprocessed |= source.input->name.ends_with(".i");
  if (source.language && !llvm::is_contained(source.language->standards, options.standard))
    options.standard.clear();
  return options;
}

/// The stages of one source, and everything that they build.
class Pipeline {
public:
  Pipeline(const Source& source, const Request& request, const Target& target)
      : source_(source), request_(request), options_(sourceOptionsFor(source, request)),
        diagnostics_(sources_, request.warnings),
        compilation_{target,       options_,      request.code,         sources_,
                     diagnostics_, result_.times, request.emit.observer} {}

  Compiled run() {
    if (read()) {
      if (request_.goal == Goal::FrontEndStage)
        printStage();
      else if (makeModule())
        finishModule();
    }
    result_.succeeded = !diagnostics_.hasErrors();
    result_.diagnostics = diagnostics_.take();
    for (const SourceFile& file : sources_.files())
      result_.filesRead.push_back({file.identity, file.path.str()});
    return std::move(result_);
  }

private:
  Observer* observer() const { return compilation_.observer; }
  bool keepsValueNames() const { return observer() || printsIr(request_.goal); }
  StageTimer timer(llvm::StringRef stage) { return {result_.times, stage}; }

  bool read() {
    const StageTimer timed = timer("read");
    const llvm::ErrorOr<SourceText> text =
        observer() ? observer()->begin(sources_) : sources_.read(source_.input->name);
    if (!text) {
      diagnostics_.report({}, msg::CannotRead, source_.input->name, text.getError());
      return false;
    }
    text_ = *text;
    result_.filesRead.push_back({text_.identity, text_.path.str()});
    return true;
  }

  void printStage() { findStage(*source_.language, request_.stage)->print(compilation_, text_, out_); }

  llvm::LLVMContext& makeContext(ModuleOrigin origin) {
    context_ = std::make_unique<llvm::LLVMContext>();
    routeDiagnostics(*context_, origin, text_, diagnostics_);
    return *context_;
  }

  /// False if there is nothing more to do.
  bool makeModule() {
    if (source_.kind == Source::Kind::FrontEnd) {
      translate();
    } else if (source_.kind == Source::Kind::Ir) {
      const StageTimer timed = timer("parse IR");
      module_ = readIr(text_, compilation_.target, makeContext(ModuleOrigin::Ir), diagnostics_);
    } else {
      module_ = wrapAssembly(text_, compilation_.target, makeContext(ModuleOrigin::Assembly));
    }
    // Only the assembler can check assembly.
    return !diagnostics_.hasErrors() &&
           (request_.goal != Goal::Check || source_.kind == Source::Kind::Assembly);
  }

  void translate() {
    translator_ = source_.language->makeTranslator(compilation_);
    translator_->check(text_);
    if (diagnostics_.hasErrors()) return;
    if (!request_.header.empty() && source_.language->hasCDeclarations) {
      llvm::raw_string_ostream out(result_.cDeclarations);
      translator_->printCDeclarations(out);
    }
    if (request_.goal == Goal::Check) return;
    makeContext(ModuleOrigin::FrontEnd).setDiscardValueNames(!keepsValueNames());
    module_ = translator_->lower(*context_, storageFor(request_, compilation_.target));
    if (!request_.verifyIr || diagnostics_.hasErrors()) return;
    const StageTimer timed = timer("verify");
    verifyIr(*module_, text_, diagnostics_);
  }

  void finishModule() {
    context_->setDiscardValueNames(!keepsValueNames());
    if (observer()) observer()->lowered(*module_);
    if (request_.goal != Goal::Ir) {
      const StageTimer timed = timer("optimize");
      generator_.emplace(compilation_.target, request_.code, request_.emit);
      optimize(*module_, *generator_, request_.code.optimization);
    }
    if (diagnostics_.hasErrors()) return;
    if (observer()) observer()->optimized(*module_);
    if (makesObject(request_.goal) && usesBaseline(compilation_.target, request_.code, request_.emit))
      return emitQuickly();
    const StageTimer timed = timer("emit");
    switch (request_.goal) {
    case Goal::Ir:
    case Goal::OptimizedIr: module_->print(out_, nullptr); break;
    case Goal::ControlFlowGraph: printControlFlowGraph(*module_, out_); break;
    case Goal::Bitcode: llvm::WriteBitcodeToFile(*module_, out_); break;
    case Goal::Assembly: generator_->emit(*module_, MachineCode::Assembly, out_); break;
    default: generator_->emit(*module_, MachineCode::Object, out_); break;
    }
  }

  void emitQuickly() {
    if (const StageTimer timed = timer("emit"); generator_->emitWithBaseline(*module_, out_)) return;
    const StageTimer timed = timer("fall back to LLVM");
    generator_->emitWithLlvm(*module_, MachineCode::Object, out_);
  }

  const Source& source_;
  const Request& request_;
  const SourceOptions options_;
  Compiled result_;
  llvm::raw_svector_ostream out_{result_.bytes};
  SourceManager sources_;
  Diagnostics diagnostics_;
  const Compilation compilation_;
  SourceText text_;
  std::unique_ptr<llvm::LLVMContext> context_;
  std::optional<CodeGenerator> generator_;
  std::unique_ptr<llvm::Module> module_;
  std::unique_ptr<Translator> translator_;
};

} // namespace

Compiled compile(const Source& source, const Request& request, const Target& target, bool skipTeardown) {
  auto pipeline = std::make_unique<Pipeline>(source, request, target);
  Compiled result = pipeline->run();
  if (skipTeardown) llvm::BuryPointer(std::move(pipeline));
  return result;
}

} // namespace trefoil
