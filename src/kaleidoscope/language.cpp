// Kaleidoscope as the driver sees it. The stages are the folders beside this file: lex, parse, check, lower.

#include "kaleidoscope/language.h"

#include "kaleidoscope/file.h"
#include "kaleidoscope/import.h"
#include "kaleidoscope/lower/header.h"
#include "kaleidoscope/lower/lower.h"
#include "kaleidoscope/lower/symbols.h"
#include "kaleidoscope/messages.h"
#include "kaleidoscope/prompt/dialogue.h"
#include "kaleidoscope/tree/printer.h"
#include "support/observer.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/FormatVariadic.h>

namespace trefoil::kaleidoscope {
namespace {

class KaleidoscopeTranslator final : public Translator {
public:
  explicit KaleidoscopeTranslator(const Compilation& compilation) : compilation_(compilation) {}

  void check(const SourceText& text) override {
    const StageTimer timer(compilation_.times, "parse and check");
    path_ = text.path;
    items_ = checkFile(text, functions_, compilation_.sources, compilation_.diagnostics);
    for (const Item& item : items_)
      if (compilation_.observer && item.isDefinition())
        compilation_.observer->defined(item.prototype->name, symbolOf(item.prototype->name), item.extent);
    warnIfMainIsIdle();
  }

  std::unique_ptr<llvm::Module> lower(llvm::LLVMContext& context, VariableStorage storage) override {
    return kaleidoscope::lower(items_, TopLevel::Main, path_, compilation_, context, storage);
  }

  void printCDeclarations(llvm::raw_ostream& out) override {
    for (const Item& item : items_)
      if (item.isDefinition()) printCDeclaration(*item.prototype, out);
  }

  void printTree(llvm::raw_ostream& out) const {
    for (const Item& item : items_) printItem(item, out, compilation_.observer);
  }

private:
  /// Whoever comes from C expects the program to start there.
  void warnIfMainIsIdle() {
    const Function* main = functions_.findEarlier("main");
    if (main && main->isDefined &&
        llvm::all_of(items_, [](const Item& item) { return item.prototype.has_value(); }))
      compilation_.diagnostics.report(main->declaration, msg::MainNotCalled);
  }

  const Compilation compilation_;
  llvm::StringRef path_;
  Functions functions_;
  std::vector<Item> items_;
};

void showTokens(const Compilation& compilation, const SourceText& text, llvm::raw_ostream& out) {
  Lexer lexer = lexerFor(text, compilation.sources);
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    if (token.kind == TokenKind::Invalid) {
      reportInvalid(token, compilation.diagnostics);
      continue;
    }
    const OriginScope origin(compilation.observer, out, token.range());
    const Position position = compilation.sources.positionOf(token.location);
    out << llvm::formatv("{0,-7} {1,-11} {2}\n", llvm::formatv("{0}:{1}", position.line, position.column),
                         nameOf(token.kind), token.text);
  }
}

void showTree(const Compilation& compilation, const SourceText& text, llvm::raw_ostream& out) {
  KaleidoscopeTranslator translator(compilation);
  translator.check(text);
  if (!compilation.diagnostics.hasErrors()) translator.printTree(out);
}

std::unique_ptr<Translator> makeTranslator(const Compilation& compilation) {
  return std::make_unique<KaleidoscopeTranslator>(compilation);
}

} // namespace

const Language& language() {
  static constexpr llvm::StringRef Extensions[] = {".k", ".ks"};
  static constexpr llvm::StringRef Libraries[] = {"m"};
  static constexpr Stage Stages[] = {
      {"tokens", "the tokens that the parser reads", showTokens, "Tokens",
       "The lexer cuts the text into names, numbers and operators, and drops comments.", Notation::Tokens},
      {"ast", "the checked tree", showTree, "Tree",
       "The parser groups the tokens by grammar and precedence; a user's operator becomes a call.",
       Notation::Tree},
  };
  static constexpr Language Kaleidoscope{.name = "kaleidoscope",
                                         .extensions = Extensions,
                                         .stages = Stages,
                                         .makeTranslator = makeTranslator,
                                         .makeDialogue = makeDialogue,
                                         .libraries = Libraries,
                                         .hasCDeclarations = true,
                                         .openImport = openImport};
  return Kaleidoscope;
}

} // namespace trefoil::kaleidoscope
