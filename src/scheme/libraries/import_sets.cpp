#include "scheme/foreign/names.h"
#include "scheme/libraries/library.h"
#include "support/failure.h"
#include "support/nearest_name.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::scheme {
namespace {

using Set = std::vector<Provided>;

class ImportSets {
public:
  ImportSets(Expander& expander, LibraryFinder findLibrary)
      : expander_(expander), findLibrary_(findLibrary) {}

  Set evaluate(const Syntax& form) {
    const Expander::Nesting nesting(expander_, form);
    if (!nesting) return {};
    const Forms parts = elementsOf(form, expander_.arena).value_or(Forms());
    // The parts of a library's name are never lists, so (only a) is one.
    if (parts.size() >= 2 && llvm::isa<PairSyntax>(parts[1])) {
      const llvm::StringRef keyword = spellingOf(*parts[0]);
      const Forms operands = parts.drop_front(2);
      if (keyword == "only" || keyword == "except") return select(*parts[1], operands, keyword == "only");
      if (keyword == "rename") return rename(*parts[1], operands);
      if (keyword == "prefix") return prefix(form, *parts[1], operands);
    }
    const Library* library = findLibrary_(form);
    isIncomplete_ = !library || library->top.isIncomplete;
    return library ? library->exports : Set();
  }

  bool isIncomplete() const { return isIncomplete_; }

private:
  /// Null, after an error, if the set lacks the name.
  Name expectIn(const Set& set, const Syntax& setForm, const Syntax& form) {
    const Identifier* identifier = expander_.expectIdentifier(form);
    if (!identifier) return nullptr;
    if (llvm::is_contained(llvm::map_range(set, [](const Provided& one) { return one.name; }),
                           identifier->name))
      return identifier->name;
    if (std::exchange(isIncomplete_, true)) return nullptr;
    NearestName nearest(identifier->name->text());
    for (const Provided& provided : set) nearest.consider(provided.name->text());
    expander_.report(form, msg::NotInImportSet, excerptOf(setForm), identifier->name->text(),
                     suggestion(nearest.best()));
    return nullptr;
  }

  Set select(const Syntax& inner, Forms names, bool keepsNamed) {
    Set set = evaluate(inner);
    llvm::DenseSet<Name> named;
    for (const Syntax* name : names) named.insert(expectIn(set, inner, *name));
    llvm::erase_if(set,
                   [&](const Provided& provided) { return named.contains(provided.name) != keepsNamed; });
    for (Provided& provided : set) provided.givesWay &= !keepsNamed;
    return set;
  }

  Set rename(const Syntax& inner, Forms pairs) {
    Set set = evaluate(inner);
    llvm::DenseMap<Name, Name> newNames;
    for (const Syntax* pair : pairs) {
      const std::optional<Forms> names = expander_.expectList(*pair, "two names (old new)", 2, 2);
      if (const Identifier* newName = names ? expander_.expectIdentifier(*names->back()) : nullptr)
        newNames[expectIn(set, inner, *names->front())] = newName->name;
    }
    for (Provided& provided : set)
      if (const Name newName = newNames.lookup(provided.name)) provided = {newName, provided.meaning};
    return set;
  }

  Set prefix(const Syntax& form, const Syntax& inner, Forms operands) {
    if (operands.size() != 1 || !llvm::isa<Identifier>(operands[0])) {
      expander_.reportExpected(form, "(prefix library name)");
      isIncomplete_ = true;
      return {};
    }
    Set set = evaluate(inner);
    for (Provided& provided : set)
      provided.name =
          expander_.session.names.intern((spellingOf(*operands[0]) + provided.name->text()).str());
    return set;
  }

  Expander& expander_;
  LibraryFinder findLibrary_;
  bool isIncomplete_ = false;
};

bool isForeign(Meaning meaning) { return meaning.variable() && meaning.variable()->foreign; }

} // namespace

void importSet(Expander& expander, const Syntax& set, LibraryFinder findLibrary) {
  TopLevel& top = expander.environment.top();
  ImportSets sets(expander, findLibrary);
  std::vector<llvm::StringRef> clashes;
  SourceRange otherImport;
  for (const auto& [name, meaning, givesWay] : sets.evaluate(set)) {
    const Entry* earlier = top.find({name, nullptr});
    const Origin origin = givesWay ? Origin::Default : Origin::Import;
    // At a prompt the latest word holds. In a file a definition hides an import, wherever that is.
    if (!earlier || (earlier->origin == Origin::Default && !givesWay) || top.isInteractive) {
      top.bind({name, nullptr}, meaning, origin, set.range, expander.arena);
    } else if (earlier->origin != origin || earlier->meaning == meaning) {
      continue;
    } else if (isForeign(earlier->meaning) && isForeign(meaning)) {
      top.bind({name, nullptr},
               mergeForeign(*earlier->meaning.variable(), *meaning.variable(), expander.arena), origin,
               set.range, expander.arena);
    } else if (!givesWay) {
      if (clashes.empty()) otherImport = earlier->range;
      if (earlier->range.begin == otherImport.begin) clashes.push_back(name->text());
    }
  }
  top.isIncomplete |= sets.isIncomplete();
  if (!clashes.empty())
    expander.report(set, msg::ImportClash, clashes.front(), excerptOf(set), llvm::join(clashes, " "))
        .note(otherImport, msg::OtherImport);
}

} // namespace trefoil::scheme
