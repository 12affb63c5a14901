// Kaleidoscope at a prompt differs from a file in two ways: an expression prints its value, and a function
// may be defined again.

#include "kaleidoscope/prompt/dialogue.h"

#include "kaleidoscope/check/checker.h"
#include "kaleidoscope/lower/lower.h"
#include "kaleidoscope/lower/symbols.h"
#include "kaleidoscope/messages.h"
#include "kaleidoscope/parse/parser.h"
#include "kaleidoscope/tree/printer.h"

#include <llvm/IR/Module.h>

#include <set>

namespace trefoil::kaleidoscope {
namespace {

class KaleidoscopeDialogue final : public Dialogue {
public:
  explicit KaleidoscopeDialogue(const Compilation& compilation) : compilation_(compilation) {}

  bool isComplete(llvm::StringRef text) override {
    const WarningOptions noOptions;
    Diagnostics ignored(compilation_.sources, noOptions);
    ignored.setMuted(true);
    Parser parser(Lexer(text, {}), functions_, ignored);
    while (parser.next()) {
    }
    return !parser.ranOutOfText();
  }

  void beginInput(const SourceText& text) override {
    if (unneededInput_) compilation_.sources.forget(*unneededInput_);
    path_ = text.path;
    unneededInput_ = compilation_.sources.enter(text);
    parser_.emplace(Lexer(text.bytes, unneededInput_ ? unneededInput_->start : Location{}), functions_,
                    compilation_.diagnostics);
  }

  bool checkNext() override {
    const StageTimer timer(compilation_.times, "parse and check");
    item_ = parser_->next();
    if (!item_) return false;
    if (item_->prototype && item_->prototype->isWhole) checkReplacement(*item_->prototype);
    checkBody(*item_, functions_, compilation_.diagnostics);
    return true;
  }

  std::unique_ptr<llvm::Module> lower(llvm::LLVMContext& context, VariableStorage storage) override {
    return kaleidoscope::lower(*item_, TopLevel::Action, path_, compilation_, context, storage);
  }

  void keep() override {
    functions_.add(*item_);
    if (item_->prototype) unneededInput_ = nullptr;
    if (item_->isDefinition()) keepDefinition(std::move(*item_));
    item_.reset();
  }

  void discard() override { item_.reset(); }

  void printItem(llvm::raw_ostream& out) override { kaleidoscope::printItem(*item_, out); }

  bool printDefinition(llvm::StringRef name, llvm::raw_ostream& out) override {
    const auto found = definitions_.find(name);
    if (found != definitions_.end()) kaleidoscope::printItem(found->second, out);
    return found != definitions_.end();
  }

  std::string symbolOf(llvm::StringRef name) override { return kaleidoscope::symbolOf(name); }

  std::vector<std::string> complete(llvm::StringRef prefix) override {
    std::vector<std::string> found;
    const auto offer = [&](llvm::StringRef name) {
      if (name.starts_with(prefix)) found.push_back(name.str());
    };
    llvm::for_each(Keywords, offer);
    llvm::for_each(functions_.names(), offer);
    return found;
  }

private:
  /// A function may change its number of parameters only while no other calls it.
  void checkReplacement(const Prototype& prototype) {
    const Function* earlier = functions_.findEarlier(prototype.name);
    if (!earlier || earlier->parameterCount == prototype.parameters.size()) return;
    if (earlier->isDefined && !item_->isDefinition()) {
      // An `extern` replaces nothing, so it must agree with the definition.
      checkRedeclaration(*item_, functions_, compilation_.diagnostics);
    } else if (const std::set<std::string>& callers = callers_[prototype.name]; !callers.empty()) {
      compilation_.diagnostics
          .report(prototype.range, msg::CallersExist, prototype.name,
                  counted(*earlier->parameterCount, "parameter"), "'" + llvm::join(callers, "', '") + "'")
          .note(earlier->declaration, msg::DeclaredHere, prototype.name);
    }
  }

  void keepDefinition(Item item) {
    const std::string name = item.prototype->name;
    Item& kept = definitions_[name];
    for (const llvm::StringRef callee : kept.callees) callers_[callee].erase(name);
    for (const llvm::StringRef callee : item.callees)
      if (callee != name) callers_[callee].insert(name);
    kept = std::move(item);
  }

  const Compilation compilation_;
  Functions functions_;
  llvm::StringMap<Item> definitions_;
  llvm::StringMap<std::set<std::string>> callers_;

  llvm::StringRef path_;
  const SourceFile* unneededInput_ = nullptr; ///< The latest input, unless something kept points into it.
  std::optional<Parser> parser_;
  std::optional<Item> item_;
};

} // namespace

std::unique_ptr<Dialogue> makeDialogue(const Compilation& compilation) {
  return std::make_unique<KaleidoscopeDialogue>(compilation);
}

} // namespace trefoil::kaleidoscope
