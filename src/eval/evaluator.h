#pragma once

// Compiles Scheme for the process that it runs in. The REPL has one, and so has a program that calls `eval`.

#include "eval/planner.h"
#include "scheme/prompt/interaction.h"
#include "scheme/prompt/live_data.h"
#include "support/workers.h"

namespace trefoil::eval {

struct Options {
  Target target;
  SourceOptions source;
  CodeOptions code;
  WarningOptions warnings;
  std::string runtimeFolder;
  std::string programFolder; ///< User libraries are looked for there, after the folders of -I.
  bool verifiesIr = false;
  bool hasShortcuts = true; ///< Otherwise nothing is walked, and all goes through LLVM.
};

class Evaluator final : public datum::Evaluator {
public:
  Evaluator(Options given, const datum::RuntimeServices& runtime);

  /// Unless this is clear, nothing else may be called.
  std::error_code error() const { return stack_.error(); }

  // For the runtime. These run on a stack of their own, since Scheme's may be nearly full.
  datum::Reply makeEnvironment(datum::Value importSets) override;
  datum::Reply compile(datum::Value expression, size_t environment) override;
  datum::Reply compileProcedure(datum::Value walked, datum::Value arguments) override;
  datum::Reply openSource(std::string_view path) override;
  datum::Reply compileSource(size_t position, size_t environment) override;

  // For the REPL. Faults go to the diagnostics.
  /// The forms of a file or an input, or none if it has an error.
  std::vector<const scheme::Syntax*> read(const SourceText& text);
  /// Gives the code for what `interaction` has just expanded, and then keeps or discards that. It has no
  /// modules if there is an error, or nothing to run.
  datum::Reply commit(const scheme::Program& program, llvm::StringRef path);

  const Options options;
  SourceManager sources;
  Diagnostics diagnostics;
  StageTimes times;
  const Compilation compilation;
  scheme::Interaction interaction;
  ModuleLoader loader;

private:
  struct SourceForm {
    const scheme::Syntax* form; ///< Null at the end of a file.
    llvm::StringRef path;
  };

  datum::Reply answer(llvm::function_ref<void()> work);
  void prepare(const scheme::Program& program, llvm::StringRef path);
  void load(const scheme::Program& program, llvm::StringRef path, OptimizationLevel level);
  datum::Reply success() const;
  scheme::LiveData liveData();

  const datum::RuntimeServices& runtime_;
  /// Where evaluated data count as written. Code without a place would pass for that of a standard library.
  const Location datumPlace_;
  TaskStack stack_{Translator::RequiredStackSize};
  Arena scratch_; ///< For the inputs of `eval`, most of which are soon forgotten.
  Planner planner_;
  std::vector<SourceForm> sourceForms_;

  // What the latest reply points to.
  datum::Reply reply_{};
  std::string message_;
  Plan plan_; ///< Compiled code has only the modules.
  std::vector<datum::Value> kept_;
};

} // namespace trefoil::eval
