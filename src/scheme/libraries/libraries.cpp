#include "scheme/libraries/libraries.h"

#include "scheme/libraries/units.h"
#include "support/failure.h"
#include "support/messages.h"
#include "support/nearest_name.h"
#include "target/architectures.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace trefoil::scheme {
namespace {

constexpr llvm::StringLiteral SyntaxLibrary = "(trefoil syntax)";
constexpr llvm::StringLiteral PrimitiveLibrary = "(trefoil primitives)";
constexpr llvm::StringLiteral OldReportLibrary = "(scheme r5rs)";

constexpr const char* ReportLibraries[] = {
    "base", "case-lambda",     "char", "complex", "cxr",  "eval",  "file", "inexact",
    "lazy", "process-context", "load", "read",    "repl", "write", "time", "r5rs"};

LibraryName courseLibrary() { return {{"trefoil", "cmsc430"}}; }

Meaning exportOf(const Library& library, Name name) {
  const auto found = std::ranges::find(library.exports, name, &Provided::name);
  return found == library.exports.end() ? Meaning() : found->meaning;
}

} // namespace

Libraries::Libraries(const Compilation& compilation, llvm::StringRef runtimeFolder)
    : session(compilation, *this), foreign_(session, compilation.importer),
      interfacePath_((runtimeFolder + "/trefoil-scheme.interface").str()),
      folders_(compilation.source.includeFolders) {}

Interface* Libraries::interface() {
  if (!interface_) {
    llvm::ErrorOr<std::unique_ptr<Interface>> opened = Interface::open(interfacePath_, session);
    interface_ = opened ? std::move(*opened) : nullptr;
    if (!opened && !session.isBootstrap()) {
      if (!isHost(session.triple) && opened.getError() == std::errc::no_such_file_or_directory)
        session.diagnostics.report({}, msg::NoCrossRuntime, session.triple.getArchName());
      else
        session.diagnostics.report({}, msg::NoStandardLibraries, interfacePath_, opened.getError());
      session.diagnostics.giveUp();
    }
  }
  return interface_->get();
}

Library& Libraries::add(llvm::StringRef name) {
  Library& library = all_.emplace_back(Library{name.str()});
  library.replaced = std::exchange(byName_[library.name], &library);
  return library;
}

Library* Libraries::loadBuiltIn(llvm::StringRef name) {
  if (name != SyntaxLibrary && name != PrimitiveLibrary) return nullptr;
  Library& library = add(name);
  if (name == PrimitiveLibrary) {
    for (const PrimitiveInfo& info : primitives())
      library.exports.push_back({session.names.intern(("%" + info.name).str()), info.id});
    return &library;
  }
  for (const KeywordInfo& info : keywords())
    if (info.id != Keyword::Import && info.id != Keyword::DefineLibrary)
      library.exports.push_back({session.names.intern(info.name), info.id});
  return &library;
}

Library* Libraries::loadCompiled(llvm::StringRef name) {
  if (const auto known = byName_.find(name); known != byName_.end()) return known->second;
  if (!interface() || !interface()->has(name)) return nullptr;
  Library& library = add(name);
  library.exports = interface()->exportsOf(name);
  return &library;
}

std::optional<std::string> Libraries::findFile(const LibraryName& name) const {
  for (const llvm::StringRef folder : folders_) {
    llvm::SmallString<256> path(folder);
    llvm::sys::path::append(path, name.file());
    if (!llvm::sys::fs::exists(path)) continue;
    session.sources.dependOn(path);
    return path.str().str();
  }
  return std::nullopt;
}

Library* Libraries::load(const LibraryName& name, SourceRange range) {
  const std::string text = name.text();
  if (const auto known = byName_.find(text); known != byName_.end()) return known->second;
  if (Library* library = loadBuiltIn(text)) return library;
  if (Library* library = session.isBootstrap() ? nullptr : loadCompiled(text)) return library;
  if (const std::optional<std::string> path = findFile(name)) return loadFile(name, *path, range);
  return loadCompiled(text);
}

Library* Libraries::loadFile(const LibraryName& name, llvm::StringRef path, SourceRange range) {
  if (const llvm::ErrorOr<SourceText> text = session.sources.read(path)) {
    TopLevel outside;
    Expander expander(session, outside);
    for (const Syntax* form : session.read(*text)) {
      if (headOf(*form) && expander.environment.isKeyword(*headOf(*form), Keyword::DefineLibrary))
        expandLibrary(expander, *form, session.isBootstrap() ? Role::ImportedUnit : Role::User);
      else
        expander.reportExpected(*form, "(define-library name declaration ...)");
    }
    if (const auto found = byName_.find(name.text()); found != byName_.end()) return found->second;
    if (!session.diagnostics.hasErrors())
      session.diagnostics.report(range, msg::LibraryNotInFile, path, name.text());
  } else {
    session.diagnostics.report(range, trefoil::msg::CannotRead, path, text.getError());
  }
  Library& empty = add(name.text());
  empty.top.isIncomplete = true;
  return &empty;
}

Library* Libraries::expandLibrary(Expander& expander, const Syntax& form, Role role) {
  const std::optional<Forms> parts = expander.expectList(form, "(define-library name declaration ...)", 2);
  const std::optional<LibraryName> name = parts ? LibraryName::parse(expander, *(*parts)[1]) : std::nullopt;
  if (!name) return nullptr;
  const auto earlier = byName_.find(name->text());
  if (earlier != byName_.end() && earlier->second->range.begin.isValid() && !session.makeSlot)
    expander.report(*(*parts)[1], msg::LibraryDefinedTwice, name->text())
        .note(earlier->second->range, msg::DefinedHere, name->text());

  // A library's siblings are found from the folder in which its own name begins.
  llvm::StringRef root = session.sources.positionOf(form.range.begin).path;
  if (root.consume_back(name->file()) && (root.empty() || root.ends_with('/'))) addFolder(root);

  Library& library = add(name->text());
  library.range = (*parts)[1]->range;
  library.top.isStandard = role != Role::User;
  if (role == Role::ImportedUnit) library.top.storage = Variable::Storage::Imported;
  if (session.makeSlot) library.top.storage = Variable::Storage::Live;

  const bool hadErrors = session.diagnostics.hasErrors();
  beingExpanded_.push_back(&library);
  expandDeclarations(session, library, parts->drop_front(2));
  beingExpanded_.pop_back();
  library.top.isIncomplete |= !hadErrors && session.diagnostics.hasErrors();

  if (role != Role::User) describeUnit(session, library, name->unit());
  if (role == Role::ImportedUnit) library.forms.clear();
  return &library;
}

void Libraries::reportUnknown(Expander& expander, const Syntax& form, const LibraryName& name) {
  const std::string text = name.text();
  NearestName nearest(llvm::StringRef(text).drop_front().drop_back());
  if (interface() && name.parts.front() != "srfi")
    for (const llvm::StringRef known : interface()->libraryNames())
      if (known.starts_with("(scheme ")) nearest.consider(known.drop_front().drop_back());
  Diagnostics::Builder error =
      expander.report(form, msg::UnknownLibrary, text,
                      nearest.best().empty() ? "" : "; did you mean (" + nearest.best().str() + ")?");
  if (nearest.best().empty()) error.note({}, msg::LibrarySearch, name.file());
}

Library* Libraries::require(Expander& expander, const Syntax& form) {
  if (ForeignImports::isForeign(form)) return foreign_.require(expander, form);
  const std::optional<LibraryName> name = LibraryName::parse(expander, form);
  if (!name) return nullptr;
  if (name->isInternal() && !session.isBootstrap()) {
    expander.report(form, msg::InternalLibrary, name->text());
    return nullptr;
  }
  Library* library = load(*name, form.range);
  if (!library) reportUnknown(expander, form, *name);
  const auto cycleStart = llvm::find(beingExpanded_, library);
  if (cycleStart == beingExpanded_.end()) return library;
  std::string cycle;
  for (const Library* member : llvm::make_range(cycleStart, beingExpanded_.end()))
    cycle += member->name + " imports ";
  expander.report(form, msg::ImportCycle, cycle + library->name);
  return nullptr;
}

void Libraries::import(Expander& expander, const Syntax& set) {
  importSet(expander, set, [&](const Syntax& name) {
    Library* library = require(expander, name);
    if (library)
      beingExpanded_.empty() ? instantiate(*library) : beingExpanded_.back()->imports.push_back(library);
    return library;
  });
}

void Libraries::importDefaults(Expander& expander) {
  const auto importAll = [&](const LibraryName& name) {
    if (const Library* library = load(name, {}))
      for (const Provided& provided : library->exports)
        expander.environment.top().bind({provided.name, nullptr}, provided.meaning, Origin::Default, {},
                                        session.arena);
  };
  if (session.isCourse()) return importAll(courseLibrary());
  for (const char* name : llvm::reverse(ReportLibraries)) importAll({{"scheme", name}});
}

void Libraries::define(Expander& expander, const Syntax& form) {
  if (Library* library = expandLibrary(expander, form, Role::User)) defined_.push_back(library);
}

llvm::StringRef Libraries::defineUnit(Expander& expander, const Syntax& form) {
  Library* library = expandLibrary(expander, form, Role::CompiledUnit);
  if (!library) return "";
  instantiate(*library);
  const Syntax& name = *llvm::cast<PairSyntax>(llvm::cast<PairSyntax>(form).cdr)->car;
  return session.arena.copyText(LibraryName::parse(expander, name)->unit());
}

bool Libraries::exists(Expander& expander, const Syntax& libraryName) {
  const std::optional<LibraryName> name = LibraryName::parse(expander, libraryName);
  if (!name || (name->isInternal() && !session.isBootstrap())) return false;
  return byName_.contains(name->text()) || findFile(*name) || loadBuiltIn(name->text()) ||
         (interface() && interface()->has(name->text()));
}

std::string Libraries::exporterOf(Name name) {
  if (session.isBootstrap() || session.isCourse() || !interface()) return "";
  std::string exporter;
  for (const llvm::StringRef library : interface()->libraryNames()) {
    if ((library.starts_with("(trefoil ") && library != ForeignLibrary) ||
        !exportOf(*loadCompiled(library), name).isBound())
      continue;
    exporter = library;
    if (library != OldReportLibrary) break;
  }
  return exporter;
}

Meaning Libraries::courseMeaning(const Identifier& name) {
  const Library* library = load(courseLibrary(), name.range);
  return library ? exportOf(*library, name.name) : Meaning();
}

const Lambda* Libraries::find(const Variable& imported) {
  if (const Lambda* lambda = findInlineBody(imported, session.procedures)) return lambda;
  return interface_ && *interface_ ? (*interface_)->findInlineBody(imported) : nullptr;
}

void Libraries::instantiate(Library& library) {
  if (std::exchange(library.isInstantiated, true)) return;
  for (Library* imported : library.imports) instantiate(*imported);
  instantiated_.push_back(&library);
}

void Libraries::instantiateDefined() {
  for (Library* library : defined_) instantiate(*library);
}

std::vector<Binding> Libraries::newForms() const {
  std::vector<Binding> forms;
  for (const Library* library : instantiated_) llvm::append_range(forms, library->forms);
  return forms;
}

void Libraries::keepNew() {
  instantiated_.clear();
  keptCount_ = all_.size();
}

void Libraries::discardNew() {
  for (Library* library : instantiated_) library->isInstantiated = false;
  for (const Library& library : llvm::reverse(llvm::drop_begin(all_, keptCount_))) {
    if (library.replaced)
      byName_[library.name] = library.replaced;
    else
      byName_.erase(library.name);
  }
  keepNew();
}

void Libraries::writeInterface(llvm::raw_ostream& out) {
  std::vector<const Library*> units;
  for (const Library* library : llvm::make_second_range(byName_))
    if (library->top.isStandard) units.push_back(library);
  scheme::writeInterface(units, session, out);
}

} // namespace trefoil::scheme
