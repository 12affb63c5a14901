#include "c/language.h"

#include "c/import/import.h"
#include "c/lower/lower.h"
#include "c/parse/declarations.h"
#include "c/preprocess/printer.h"
#include "c/prompt/dialogue.h"
#include "c/tree/printer.h"
#include "target/architectures.h"

#include <llvm/IR/Module.h>

namespace trefoil::c {
namespace {

class CTranslator final : public Translator {
public:
  explicit CTranslator(const Compilation& compilation)
      : env_(compilation), preprocessor_(env_), parser_(preprocessor_) {}

  void check(const SourceText& text) override {
    const StageTimer timer(env_.times, "preprocess, parse and check");
    path_ = text.path;
    preprocessor_.start(text);
    parseTranslationUnit(parser_);
  }

  std::unique_ptr<llvm::Module> lower(llvm::LLVMContext& context, VariableStorage storage) override {
    const StageTimer timer(env_.times, "lower to IR");
    return c::lower(parser_.unit, env_, path_, context, storage);
  }

  void printTree(llvm::raw_ostream& out) const { c::printTree(parser_.unit, env_, out); }

private:
  Environment env_;
  Preprocessor preprocessor_;
  Parser parser_;
  llvm::StringRef path_;
};

template <auto Print>
void showText(const Compilation& compilation, const SourceText& text, llvm::raw_ostream& out) {
  const StageTimer timer(compilation.times, "preprocess");
  Environment env(compilation);
  Print(env, text, out);
}

void showTree(const Compilation& compilation, const SourceText& text, llvm::raw_ostream& out) {
  CTranslator translator(compilation);
  translator.check(text);
  if (!compilation.diagnostics.hasErrors()) translator.printTree(out);
}

std::unique_ptr<Translator> makeTranslator(const Compilation& compilation) {
  return std::make_unique<CTranslator>(compilation);
}

} // namespace

const Language& language() {
  static constexpr llvm::StringRef Extensions[] = {".c", ".i"};
  static constexpr Stage Stages[] = {
      {"preprocessed", "the text after directives and macros", showText<printPreprocessed>, "Preprocessed",
       "The preprocessor pastes in headers, expands macros and drops comments."},
      {"tokens", "the tokens that the parser reads", showText<printTokens>, "Tokens",
       "The text is cut into the words, numbers and signs that the parser reads.", Notation::Tokens},
      {"ast", "the checked tree, with types and conversions", showTree, "Tree",
       "The parser builds a tree, in which every expression has a type and every conversion is spelled out.",
       Notation::Tree},
  };
  static const Language C{.name = "c",
                          .extensions = Extensions,
                          .standards = Dialect::standardNames(),
                          .stages = Stages,
                          .makeTranslator = makeTranslator,
                          .makeDialogue = makeDialogue,
                          .supportsTarget = isFullTarget,
                          .openImport = openImport};
  return C;
}

} // namespace trefoil::c
