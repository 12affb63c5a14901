#include "scheme/foreign/imports.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

namespace trefoil::scheme {
namespace {

using foreign::Declaration;
using foreign::Type;
using llvm::cast;
using Kind = Declaration::Kind;
using Role = ForeignName::Role;

constexpr llvm::StringLiteral Languages[] = {"c", "kaleidoscope"};
/// What any prototype may use.
constexpr llvm::StringLiteral StandardInclusions =
    "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n";

/// Empty if Scheme can call a function of this type.
std::string obstacleTo(const Type& function) {
  if (!function.is(Type::Kind::Function)) return "it has a calling convention of its own";
  if (const Type* part = function.findImpassable())
    return "Scheme has no values of the type '" + part->spelling + "'";
  const auto isWord = [](const Type* part) {
    return !part->is(Type::Kind::Record) && part->size <= datum::WordSize;
  };
  if (function.isVariadic && !(isWord(function.element) && llvm::all_of(function.parameters, isWord)))
    return "it is variadic, and also takes or gives a struct or a long double";
  return "";
}

Declaration describe(const ForeignName& meaning, llvm::StringRef name) {
  if (meaning.role == Role::RecordType) return {Kind::Type, meaning.record, meaning.record->identity};
  if (meaning.role != Role::Declared) return {Kind::Function, meaning.record, meaning.record->identity};
  Declaration declaration = meaning.source->use(name);
  if (declaration.kind != Kind::Function) return declaration;
  const std::string obstacle = obstacleTo(*declaration.type);
  return obstacle.empty() ? declaration : Declaration{.identity = obstacle};
}

/// One file may know only the name of a struct. What a pointer leads to is judged when it is used.
bool agree(const Type* one, const Type* other) {
  if (!one || !other) return one == other;
  if (one->kind != other->kind) return false;
  const auto agreeOnPart = [](const Type* first, const Type* second) { return agree(first, second); };
  if (one->is(Type::Kind::Function))
    return agree(one->element, other->element) &&
           (one->isVariadic || other->isVariadic ||
            llvm::equal(one->parameters, other->parameters, agreeOnPart));
  const auto agreeOnField = [](const foreign::Field& first, const foreign::Field& second) {
    return std::tie(first.name, first.offset, first.firstBit, first.width) ==
               std::tie(second.name, second.offset, second.firstBit, second.width) &&
           agree(first.type, second.type);
  };
  return one->alignment == 0 || other->alignment == 0 ||
         (one->size == other->size && llvm::equal(one->fields, other->fields, agreeOnField));
}

bool agree(const Declaration& one, const Declaration& other) {
  return one.kind == other.kind && one.identity == other.identity &&
         (one.kind == Kind::Constant || agree(one.type, other.type));
}

/// What stands before the first parenthesis.
llvm::StringRef nameIn(llvm::StringRef prototype) {
  const llvm::StringRef start = prototype.take_until([](char c) { return c == '('; }).rtrim();
  size_t first = start.size();
  while (first != 0 && (llvm::isAlnum(start[first - 1]) || start[first - 1] == '_')) --first;
  return start.drop_front(first);
}

} // namespace

bool ForeignImports::isForeign(const Syntax& libraryName) {
  const Identifier* language = headOf(libraryName);
  if (!language || !llvm::is_contained(Languages, language->name->text())) return false;
  const auto* rest = llvm::dyn_cast<PairSyntax>(cast<PairSyntax>(libraryName).cdr);
  return rest && llvm::isa<StringSyntax>(rest->car) && isNull(*rest->cdr);
}

std::string ForeignImports::pathOf(const Syntax& form) const {
  return session_.sources.positionOf(form.range.begin).path.str();
}

foreign::Source* ForeignImports::open(Expander& expander, const Syntax& form, foreign::Request request) {
  if (!importer_) {
    expander.report(form, msg::ForeignAtPrompt);
    return nullptr;
  }
  if (forms_.empty())
    forms_.push_back(
        {nullptr, ForeignDefinitions::runtime({session_.arena, {}}, "trefoilShareOutputWithC", {})});
  // The file is judged by its own errors alone.
  Diagnostics& diagnostics = session_.diagnostics;
  std::vector<Diagnostic> reported = diagnostics.take();
  request.range = form.range;
  foreign::Source* source = importer_->open(request);
  if (diagnostics.hasErrors()) faulty_.insert(source);
  llvm::append_range(reported, diagnostics.take());
  for (Diagnostic& diagnostic : reported) diagnostics.add(std::move(diagnostic));
  return faulty_.contains(source) ? nullptr : source;
}

Library* ForeignImports::require(Expander& expander, const Syntax& libraryName) {
  const Syntax& file = *cast<PairSyntax>(cast<PairSyntax>(libraryName).cdr)->car;
  const llvm::StringRef name = cast<StringSyntax>(file).text;
  foreign::Source* source = open(expander, file, {headOf(libraryName)->name->text(), name});
  if (!source) return nullptr;
  if (name.ends_with(".h") && name.find_first_of("\"\r\n") == name.npos)
    inclusions_[pathOf(file)] += ("#include \"" + name + "\"\n").str();
  const auto [entry, isNew] = libraries_.try_emplace(source);
  if (isNew) entry->second.exports = namesOf(*source, session_);
  return &entry->second;
}

ForeignImports::Resolved* ForeignImports::resolve(Expander& expander, const Identifier& name,
                                                  Variable& variable) {
  const ForeignName& meaning = *variable.foreign;
  if (meaning.role == Role::Both) {
    Resolved* first = resolve(expander, name, *meaning.first);
    Resolved* second = first ? resolve(expander, name, *meaning.second) : nullptr;
    if (!second) return nullptr;
    if (agree(first->declaration, second->declaration))
      return second->declaration.type->size > first->declaration.type->size ? second : first;
    expander.report(name, msg::AmbiguousForeign, name.name->text());
    return nullptr;
  }
  if (session_.diagnostics.hasGivenUp()) return nullptr;
  auto found = resolved_.find(&variable);
  if (found == resolved_.end())
    found = resolved_.emplace(&variable, Resolved{&variable, describe(meaning, variable.name->text())}).first;
  const Declaration& declaration = found->second.declaration;
  if (declaration.kind != Kind::Unusable) return &found->second;
  expander.report(name, msg::UnusableForeign, name.name->text(), declaration.identity);
  return nullptr;
}

const Expression* ForeignImports::reference(Expander& expander, const Identifier& name, Variable& variable,
                                            bool isCalled) {
  const Builder build = expander.at(name);
  Resolved* resolved = resolve(expander, name, variable);
  if (!resolved) return build.unspecified();
  const Declaration& declaration = resolved->declaration;
  if (declaration.kind == Kind::Constant) return definitions_.constant(build, declaration);
  if (declaration.kind == Kind::Type) return definitions_.type(build, *declaration.type);
  if (declaration.kind == Kind::Variable)
    return ForeignDefinitions::runtime(build, "trefoilCVariable", definitions_.address(build, declaration));
  if (!std::exchange(resolved->isDefined, true)) {
    const ForeignName& meaning = *resolved->variable->foreign;
    const Expression* procedure =
        definitions_.procedure(meaning, meaning.role == Role::Declared ? &declaration : nullptr);
    forms_.push_back(expander.initialize(resolved->variable, procedure));
  }
  // Passed back to C, it should be the function itself, which any thread or signal can call.
  if (!isCalled && resolved->variable->foreign->role == Role::Declared &&
      !std::exchange(resolved->isUsedAsValue, true))
    forms_.push_back({nullptr, ForeignDefinitions::runtime(build, "trefoilNoteFunctionOfC",
                                                           {build.reference(resolved->variable),
                                                            definitions_.address(build, declaration)})});
  return build.reference(resolved->variable);
}

const Expression* ForeignImports::assignment(Expander& expander, const Identifier& name, Variable& variable,
                                             const Expression* value) {
  const Builder build = expander.at(name);
  const Resolved* resolved = resolve(expander, name, variable);
  if (!resolved) return value;
  const Declaration& declaration = resolved->declaration;
  if (declaration.kind == Kind::Variable && !declaration.isReadOnly)
    return ForeignDefinitions::runtime(build, "trefoilCSet",
                                       {definitions_.address(build, declaration), build.index(0), value});
  expander.report(name, msg::AssignedImport, name.name->text());
  return value;
}

/// C reads the prototype, after the headers that the same file has imported.
std::optional<Declaration> ForeignImports::declare(Expander& expander, const StringSyntax& prototype) {
  const std::string path = pathOf(prototype);
  const std::string line = (prototype.text.rtrim("; \t\n") + ";\n").str();
  llvm::SmallString<128> file(llvm::sys::path::parent_path(path));
  llvm::sys::path::append(file, "<c-export>");
  const std::string text = (StandardInclusions + inclusions_[path] + "#line 1\n" + line).str();
  foreign::Source* source = open(expander, prototype, {.language = "c", .file = file, .text = text});
  if (!source) return std::nullopt;
  prototypes_[path] += line;
  const llvm::StringRef name = nameIn(prototype.text);
  return llvm::is_contained(source->names(), name) ? source->use(name) : Declaration();
}

const Expression* ForeignImports::exportToC(Expander& expander, const Syntax& function,
                                            const Expression* procedure) {
  std::optional<Declaration> declaration = Declaration();
  const auto* name = llvm::dyn_cast<Identifier>(&function);
  if (const auto* prototype = llvm::dyn_cast<StringSyntax>(&function)) {
    declaration = declare(expander, *prototype);
  } else if (const Entry* entry = name ? expander.findVariable(*name) : nullptr;
             entry && entry->meaning.variable()->foreign) {
    const Resolved* resolved = resolve(expander, *name, *entry->meaning.variable());
    declaration = resolved ? std::optional(resolved->declaration) : std::nullopt;
  } else if (name && !entry) {
    return procedure;
  }
  if (!declaration) return procedure;
  const Type* type = declaration->type;
  if (declaration->kind != Kind::Function || declaration->symbol != declaration->identity ||
      type->isVariadic || !obstacleTo(*type).empty()) {
    expander.report(function, msg::CannotExport);
    return procedure;
  }
  if (!exported_.insert(declaration->symbol).second)
    expander.report(function, msg::ExportedTwice, declaration->symbol);
  const Builder build = expander.at(function);
  return ForeignDefinitions::runtime(build, "trefoilExportToC",
                                     {definitions_.type(build, *type, declaration->symbol), procedure});
}

void ForeignImports::printCDeclarations(llvm::raw_ostream& out) const {
  if (!prototypes_.empty()) out << StandardInclusions;
  for (const auto& [path, prototypes] : prototypes_) out << inclusions_.at(path) << '\n' << prototypes;
}

} // namespace trefoil::scheme
