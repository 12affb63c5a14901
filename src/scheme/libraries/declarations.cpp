// What a define-library holds.

#include "scheme/expand/forms/forms.h"
#include "scheme/libraries/library.h"
#include "support/failure.h"

namespace trefoil::scheme {
namespace {

class Declarations {
public:
  explicit Declarations(Expander& expander) : expander_(expander) {}

  /// Imports at once, and collects the rest.
  void read(Forms declarations) {
    for (const Syntax* declaration : declarations) {
      const Expander::Nesting nesting(expander_, *declaration);
      if (!nesting) return;
      const Identifier* head = headOf(*declaration);
      const std::optional<Forms> parts = elementsOf(*declaration, expander_.arena);
      if (!head || !parts || !take(head->name->text(), parts->drop_front()))
        expander_.reportExpected(*declaration,
                                 "a declaration: export, import, begin, include or cond-expand");
    }
  }

  Forms body() const { return body_; }

  /// Call it after the body has been expanded.
  std::vector<Provided> exports() {
    std::vector<Provided> exports;
    llvm::DenseMap<Name, Meaning> meanings;
    for (const auto& [inside, outside] : exports_) {
      const Meaning meaning = expander_.environment.meaningOf(*inside);
      const auto [earlier, isNew] = meanings.try_emplace(outside->name, meaning);
      if (!meaning.isBound())
        reportUndefined(*inside);
      else if (isNew)
        exports.push_back({outside->name, meaning});
      else if (earlier->second != meaning)
        expander_.report(*outside, msg::ExportedTwice, outside->name->text());
    }
    return exports;
  }

private:
  bool take(llvm::StringRef keyword, Forms operands) {
    if (keyword == "export")
      for (const Syntax* operand : operands) addExport(*operand);
    else if (keyword == "import")
      for (const Syntax* set : operands) expander_.session.libraries.import(expander_, *set);
    else if (keyword == "begin")
      llvm::append_range(body_, operands);
    else if (keyword == "include" || keyword == "include-ci")
      llvm::append_range(body_, readIncluded(expander_, operands, keyword == "include-ci"));
    else if (keyword == "include-library-declarations")
      read(readIncluded(expander_, operands, /*foldsCase=*/false));
    else if (keyword == "cond-expand")
      read(chooseClause(expander_, operands));
    else
      return false;
    return true;
  }

  void addExport(const Syntax& form) {
    if (const auto* name = llvm::dyn_cast<Identifier>(&form)) return exports_.push_back({name, name});
    const Forms parts = elementsOf(form, expander_.arena).value_or(Forms());
    if (parts.size() == 3 && spellingOf(*parts[0]) == "rename" &&
        llvm::all_of(parts, llvm::IsaPred<Identifier>))
      exports_.emplace_back(llvm::cast<Identifier>(parts[1]), llvm::cast<Identifier>(parts[2]));
    else
      expander_.reportExpected(form, "a name or (rename inside outside)");
  }

  void reportUndefined(const Identifier& name) {
    if (expander_.environment.top().isIncomplete) return;
    expander_.report(name, msg::UndefinedExport, name.name->text(),
                     suggestion(expander_.environment.nearestName(name)));
  }

  Expander& expander_;
  std::vector<const Syntax*> body_;
  std::vector<std::pair<const Identifier*, const Identifier*>> exports_;
};

} // namespace

void expandDeclarations(Session& session, Library& library, Forms forms) {
  Expander expander(session, library.top);
  Declarations declarations(expander);
  declarations.read(forms);
  library.forms = expandTopLevel(expander, declarations.body());
  library.exports = declarations.exports();
}

} // namespace trefoil::scheme
