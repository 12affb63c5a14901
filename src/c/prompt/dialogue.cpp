// C at a prompt is one translation unit that never ends. A whole input is one item: its declarations are at
// file scope, and its statements form the body of the action. check/redefinition.h has the rules by which it
// may define a name again.

#include "c/prompt/dialogue.h"

#include "c/check/redefinition.h"
#include "c/lower/lower.h"
#include "c/parse/declarations.h"
#include "c/parse/prompt.h"
#include "c/prompt/completeness.h"
#include "c/prompt/lasting_literals.h"
#include "c/prompt/value_display.h"
#include "c/tree/printer.h"

#include <llvm/IR/Module.h>

namespace trefoil::c {
namespace {

class CDialogue final : public Dialogue {
public:
  explicit CDialogue(const Compilation& compilation)
      : env_(compilation), preprocessor_(env_), parser_(preprocessor_, trees_) {
    env_.isInteractive = true;
    preprocessor_.start(env_.sources.copy("<prompt>", ""));
    parseTranslationUnit(parser_);
    env_.undo.enable();
  }

  bool isComplete(llvm::StringRef text) override { return isCompleteInput(env_, text); }
  std::optional<int> bracketsOpenedBy(llvm::StringRef lines) override {
    return c::bracketsOpenedBy(env_, lines);
  }
  void beginInput(const SourceText& text) override { pending_ = text; }

  bool checkNext() override {
    if (!pending_) return false;
    const StageTimer timer(env_.times, "preprocess, parse and check");
    path_ = pending_->path;
    before_ = {parser_.scopes.latest(),    parser_.unit.symbols.size(), parser_.deferredBodies.size(),
               prompt_.definedTags.size(), env_.sources.files().size(), trees_.position()};
    input_ = parseInput(parser_, preprocessor_, prompt_, *std::exchange(pending_, std::nullopt));
    return true;
  }

  std::unique_ptr<llvm::Module> lower(llvm::LLVMContext& context, VariableStorage storage) override {
    const StageTimer timer(env_.times, "lower to IR");
    if (input_.shown) appendDisplay(parser_, *input_.action, *input_.shown);
    TranslationUnit& unit = parser_.unit;
    if (!input_.action->body->first) return c::lower(unit, env_, path_, context, storage);

    input_.action->index = unit.symbols.size();
    unit.symbols.push_back(input_.action);
    unit.definitions.push_back(input_.action);
    std::unique_ptr<llvm::Module> module = c::lower(unit, env_, path_, context, storage);
    unit.symbols.pop_back();
    unit.definitions.pop_back();
    makeLiteralsLast(*module->getFunction(ActionName));
    return module;
  }

  void keep() override {
    freeIfNothingDeclared();
    for (Symbol* symbol : parser_.unit.definitions) {
      symbol->isInEarlierModule = symbol->isAlwaysEmitted();
      // A value that holds the address of a literal would make a later module point to a copy of its own.
      if (auto* variable = as<Variable>(symbol); variable && !baseElement(variable->type)->isArithmetic())
        variable->knownValue = nullptr;
    }
    prompt_.keepInput(parser_.unit.definitions);
    parser_.unit.definitions.clear();
    env_.undo.forget();
  }

  void discard() override {
    freeIfNothingDeclared();
    env_.undo.undo();
    parser_.scopes.unbindSince(before_.latestBinding);
    for (const Symbol* symbol : llvm::ArrayRef(parser_.unit.symbols).drop_front(before_.symbolCount))
      if (parser_.blockScopeExterns.lookup(symbol->name) == symbol)
        parser_.blockScopeExterns.erase(symbol->name);
    parser_.unit.symbols.resize(before_.symbolCount);
    parser_.deferredBodies.resize(before_.deferredCount);
    parser_.unit.definitions.clear();
  }

  void printItem(llvm::raw_ostream& out) override {
    printTree(parser_.unit, env_, out);
    for (const Stmt* statement = input_.action->body->first; statement; statement = statement->next)
      printTree(*statement, out);
    if (input_.shown) printTree(*input_.shown, out);
  }

  bool printDefinition(llvm::StringRef name, llvm::raw_ostream& out) override {
    const Symbol* symbol = findSymbol(name);
    if (!symbol || !symbol->isDefined) return false;
    printTree(*symbol, out);
    return true;
  }

  std::string symbolOf(llvm::StringRef name) override {
    const Symbol* symbol = findSymbol(name);
    return (symbol ? symbol->symbolName() : name).str();
  }

  std::vector<std::string> complete(llvm::StringRef prefix) override {
    std::vector<std::string> found;
    env_.names.forEach([&](const Name& name) {
      // Headers declare thousands of reserved names, which are only in the way unless asked for.
      const bool isWanted =
          name.text().starts_with(prefix) && (!prefix.empty() || !name.text().starts_with("_"));
      if (isWanted && (name.ordinary || name.tag || name.macro || name.keyword != TokenKind::Identifier))
        found.push_back(name.text().str());
    });
    return found;
  }

private:
  /// How far things had come when the input began.
  struct Checkpoint {
    const Binding* latestBinding = nullptr;
    size_t symbolCount = 0;
    size_t deferredCount = 0;
    size_t tagCount = 0;
    size_t fileCount = 0;
    char* treePosition = nullptr;
  };

  /// Nothing points into an input that has neither added a name nor changed one.
  void freeIfNothingDeclared() {
    const std::deque<SourceFile>& files = env_.sources.files();
    const bool hasReadFiles =
        llvm::any_of(llvm::drop_begin(files, before_.fileCount),
                     [](const SourceFile& file) { return file.identity.getFile() != 0; });
    if (hasReadFiles || !env_.undo.isEmpty() || parser_.scopes.latest() != before_.latestBinding ||
        parser_.unit.symbols.size() != before_.symbolCount || !parser_.unit.definitions.empty() ||
        prompt_.definedTags.size() != before_.tagCount)
      return;
    preprocessor_.restart();
    trees_.rewind(before_.treePosition);
    while (files.size() > before_.fileCount) env_.sources.forget(files.back());
  }

  const Symbol* findSymbol(llvm::StringRef name) {
    const Decl* decl = lookUp(env_.names.intern(name));
    return decl && decl->kind >= DeclKind::Variable ? static_cast<const Symbol*>(decl) : nullptr;
  }

  Environment env_;
  Arena trees_; ///< Apart from names, types and macros, so that an input's can be taken back.
  Preprocessor preprocessor_;
  Parser parser_;
  PromptState prompt_;
  std::optional<SourceText> pending_;
  llvm::StringRef path_;
  ParsedInput input_;
  Checkpoint before_;
};

} // namespace

std::unique_ptr<Dialogue> makeDialogue(const Compilation& compilation) {
  return std::make_unique<CDialogue>(compilation);
}

} // namespace trefoil::c
