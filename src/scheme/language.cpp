// Scheme as the driver sees it. The front end is read/, expand/ and libraries/, and compile.h has the rest.

#include "scheme/language.h"

#include "scheme/compile.h"
#include "scheme/libraries/program.h"
#include "scheme/outline.h"
#include "scheme/read/source_reader.h"
#include "scheme/tree/printer.h"
#include "target/architectures.h"
#include "target/system_paths.h"

#include <llvm/IR/Module.h>

namespace trefoil::scheme {
namespace {

class SchemeTranslator final : public Translator {
public:
  explicit SchemeTranslator(const Compilation& compilation)
      : compilation_(compilation), libraries_(compilation, runtimeFolder(compilation.target.triple)) {}

  void check(const SourceText& text) override {
    path_ = text.path;
    program_ = expandFile(libraries_, text, compilation_.times);
    if (compilation_.observer) reportOutline(program_, text, compilation_);
  }

  std::unique_ptr<llvm::Module> lower(llvm::LLVMContext& context, VariableStorage storage) override {
    return compile(program_, passContext(), context, storage);
  }

  void printCDeclarations(llvm::raw_ostream& out) override { libraries_.foreign().printCDeclarations(out); }

  void printExpanded(llvm::raw_ostream& out) { printProgram(program_, out, compilation_.observer); }
  template <Pass P> void printPass(llvm::raw_ostream& out) { printAfter(P, program_, passContext(), out); }
  void printInterface(llvm::raw_ostream& out) { libraries_.writeInterface(out); }

private:
  PassContext passContext() { return {compilation_, libraries_, path_}; }

  const Compilation compilation_;
  Libraries libraries_;
  llvm::StringRef path_;
  Program program_;
};

void showTokens(const Compilation& compilation, const SourceText& text, llvm::raw_ostream& out) {
  Arena arena;
  Names names(arena);
  printTokens(text.bytes, compilation.sources.enter(text)->start,
              {arena, names, compilation.sources, compilation.diagnostics}, out, compilation.observer);
}

void showData(const Compilation& compilation, const SourceText& text, llvm::raw_ostream& out) {
  Arena arena;
  Names names(arena);
  const std::vector<const Syntax*> data =
      readAll(text.bytes, compilation.sources.enter(text)->start,
              {arena, names, compilation.sources, compilation.diagnostics});
  if (compilation.diagnostics.hasErrors()) return;
  for (const Syntax* datum : data) formOf(*datum).print(out, compilation.observer);
}

template <void (SchemeTranslator::*Print)(llvm::raw_ostream&)>
void showChecked(const Compilation& compilation, const SourceText& text, llvm::raw_ostream& out) {
  SchemeTranslator translator(compilation);
  translator.check(text);
  if (!compilation.diagnostics.hasErrors()) (translator.*Print)(out);
}

template <Pass P> constexpr auto ShowPass = showChecked<&SchemeTranslator::printPass<P>>;

std::unique_ptr<Translator> makeTranslator(const Compilation& compilation) {
  return std::make_unique<SchemeTranslator>(compilation);
}

} // namespace

const Language& language() {
  static constexpr llvm::StringRef Extensions[] = {".scm", ".sld"};
  static constexpr llvm::StringRef Standards[] = {"r7rs", "cmsc430", "bootstrap"};
  static constexpr Stage Stages[] = {
      {"tokens", "the tokens that the parser reads", showTokens, "Tokens",
       "The lexer cuts the text into brackets, names and literals, and drops comments.", Notation::Tokens},
      {"ast", "the data as they were read", showData, "Data",
       "The reader builds nested lists from the tokens; nothing has a meaning yet."},
      {"expanded", "Scheme without macros, with unique names", showChecked<&SchemeTranslator::printExpanded>,
       "Expanded",
       "Macros are expanded until a few core forms remain, and each variable gets a name of its own."},
      {"assignments", "Scheme with assigned variables in boxes", ShowPass<Pass::Assignments>, "Boxes",
       "Each variable that set! changes moves into a box, so that closures can share it."},
      {"cps", "Scheme in continuation-passing style", ShowPass<Pass::Cps>, "CPS",
       "In continuation-passing style every result has a name, and every call says where to go on."},
      {"optimized", "the same, after Trefoil's own optimiser", ShowPass<Pass::Optimized>, "Simplified",
       "Trefoil's own optimiser inlines procedures, folds constants and turns local recursion into loops."},
      {"closures", "Scheme as first-order procedures", ShowPass<Pass::Closures>, "Closures",
       "Every procedure moves to the top level, and its free variables move into a closure."},
      {"interface", "", showChecked<&SchemeTranslator::printInterface>},
  };
  // A module lists each unit that it uses by such a symbol, and all use the control library.
  static constexpr llvm::StringRef Evaluators[] = {"trefoil.eval:"};
  static constexpr llvm::StringRef SystemLibraries[] = {"gmp", "m"};
  static constexpr LanguageRuntime Runtime{"trefoil-scheme", "trefoil.control:", Evaluators, SystemLibraries};
  static constexpr Language Scheme{.name = "scheme",
                                   .extensions = Extensions,
                                   .standards = Standards,
                                   .stages = Stages,
                                   .makeTranslator = makeTranslator,
                                   .supportsTarget = isFullTarget,
                                   .hasCDeclarations = true,
                                   .runtime = &Runtime};
  return Scheme;
}

} // namespace trefoil::scheme
