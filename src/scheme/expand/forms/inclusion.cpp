// The forms that choose or fetch source text: cond-expand and include.

#include "scheme/expand/forms/forms.h"
#include "support/file_names.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

namespace trefoil::scheme {
namespace {

constexpr llvm::StringLiteral Features[] = {
    "r7rs",    "trefoil",  "exact-closed", "exact-complex", "ieee-float",    "full-unicode", "ratios",
    "posix",   "unix",     "gnu-linux",    "lp64",          "little-endian", "srfi-1",       "srfi-2",
    "srfi-8",  "srfi-13",  "srfi-14",      "srfi-26",       "srfi-27",       "srfi-28",      "srfi-64",
    "srfi-69", "srfi-111", "srfi-132",     "srfi-133",      "srfi-151"};

std::vector<llvm::StringRef> featuresOf(const Session& session) {
  std::vector<llvm::StringRef> features(std::begin(Features), std::end(Features));
  features.insert(llvm::find(features, "lp64"), session.triple.isAArch64() ? "aarch64" : "x86-64");
  return features;
}

bool isMet(Expander& expander, const Syntax& requirement) {
  if (llvm::isa<Identifier>(requirement))
    return llvm::is_contained(featuresOf(expander.session), spellingOf(requirement));
  const Expander::Nesting nesting(expander, requirement);
  if (!nesting) return false;
  const std::optional<Forms> parts = elementsOf(requirement, expander.arena);
  if (parts && !parts->empty()) {
    const llvm::StringRef head = spellingOf(*parts->front());
    const Forms operands = parts->drop_front();
    const auto isOperandMet = [&](const Syntax* operand) { return isMet(expander, *operand); };
    if (head == "and") return llvm::all_of(operands, isOperandMet);
    if (head == "or") return llvm::any_of(operands, isOperandMet);
    if (head == "not" && operands.size() == 1) return !isOperandMet(operands[0]);
    if (head == "library" && operands.size() == 1)
      return expander.session.libraries.exists(expander, *operands[0]);
  }
  expander.reportExpected(requirement, "a feature, or a form of 'and', 'or', 'not' or 'library'");
  return false;
}

/// Looks beside the file that holds the name, and then along -I.
llvm::ErrorOr<SourceText> findIncluded(Session& session, const StringSyntax& name) {
  namespace path = llvm::sys::path;
  if (name.text.contains('\0')) return std::errc::no_such_file_or_directory;
  if (path::is_absolute(name.text)) return session.sources.read(name.text);
  const auto readIn = [&](llvm::SmallString<256> file) {
    path::append(file, name.text);
    return session.sources.read(asFileName(file));
  };
  llvm::ErrorOr<SourceText> text =
      readIn(path::parent_path(session.sources.positionOf(name.range.begin).path));
  for (const llvm::StringRef folder : session.options.includeFolders)
    if (text.getError() == std::errc::no_such_file_or_directory) text = readIn(folder);
  return text;
}

bool isBeingIncluded(const SourceText& text, Location location, SourceManager& sources) {
  for (; const SourceFile* file = sources.positionOf(location).file; location = file->includedFrom)
    if (file->identity == text.identity) return true;
  return false;
}

} // namespace

Forms chooseClause(Expander& expander, Forms clauses) {
  for (const Syntax* clause : clauses) {
    const std::optional<Forms> parts = expander.expectList(*clause, "a clause (requirement form ...)", 1);
    if (!parts) break;
    const bool isElse = spellingOf(*parts->front()) == infoOf(Keyword::Else).name;
    if (isElse && clause != clauses.back()) expander.report(*parts->front(), msg::ElseNotLast);
    if (isElse || isMet(expander, *parts->front())) return parts->drop_front();
  }
  return {};
}

Forms spliceCondExpand(Expander& expander, const Use& use) { return chooseClause(expander, use.operands); }

const Expression* expandFeatures(Expander& expander, const Use& use) {
  const Builder build = expander.at(use.form);
  std::vector<const Expression*> symbols;
  for (const llvm::StringRef feature : featuresOf(expander.session))
    symbols.push_back(
        build.constant(*makeIdentifier(expander.session.names.intern(feature), {}, expander.arena)));
  return build.primitive(Primitive::List, symbols);
}

Forms readIncluded(Expander& expander, Forms fileNames, bool foldsCase) {
  Session& session = expander.session;
  std::vector<const Syntax*> forms;
  for (const Syntax* form : fileNames) {
    const auto* name = llvm::dyn_cast<StringSyntax>(form);
    if (!name) {
      expander.reportExpected(*form, "the name of a file in quotes");
      continue;
    }
    const llvm::ErrorOr<SourceText> text = findIncluded(session, *name);
    if (!text) {
      expander.report(*name, msg::CannotInclude, name->text, text.getError());
      expander.environment.top().isIncomplete = true;
    } else if (isBeingIncluded(*text, name->range.begin, session.sources)) {
      expander.report(*name, msg::IncludesItself, name->text);
    } else {
      llvm::append_range(forms, session.read(*text, name->range.begin, foldsCase));
    }
  }
  return expander.arena.copy(forms);
}

Forms spliceInclude(Expander& expander, const Use& use) {
  return readIncluded(expander, use.operands, /*foldsCase=*/false);
}

Forms spliceIncludeCi(Expander& expander, const Use& use) {
  return readIncluded(expander, use.operands, /*foldsCase=*/true);
}

} // namespace trefoil::scheme
