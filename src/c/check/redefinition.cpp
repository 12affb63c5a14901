#include "c/check/redefinition.h"

#include "c/check/tags.h"
#include "c/tree/constant.h"
#include "ir/dialogue.h"

namespace trefoil::c {
namespace {

/// The value of a const variable may have been built into code, and one of unstated length gets a new size.
bool needsNewStorage(const Symbol& previous, QualType type) {
  return previous.isDefined && (baseElement(previous.type).isConst() || !type->isComplete() ||
                                (type->isRecord() && type->tag->hasFlexibleArray()));
}

/// A new body owes nothing to what was said of the old one.
void forgetDefinition(Checker& checker, Function& function) {
  if (!function.isDefined) return;
  const llvm::StringRef symbolName = function.attributes.operands().symbolName;
  function.attributes = {};
  if (!symbolName.empty()) function.attributes.changeOperands(checker.arena).symbolName = symbolName;
  function.isDefined = function.isInEarlierModule = function.isInline = function.isInlineOnly = false;
}

/// What is typed is in no file, and may define again what any file has.
bool areInDifferentFiles(const Checker& checker, Location first, Location second) {
  const SourceFile* one = checker.env.sources.positionOf(first).file;
  const SourceFile* other = checker.env.sources.positionOf(second).file;
  return one && other && one->identity.getFile() != 0 && other->identity.getFile() != 0 &&
         one->path != other->path;
}

const Name* findUser(const Checker& checker, const Symbol& symbol) {
  for (const auto& [user, used] : checker.prompt->newUses)
    if (used.contains(&symbol)) return user;
  for (const auto& [user, used] : checker.prompt->keptUses)
    if (used.contains(&symbol) &&
        !llvm::is_contained(llvm::map_range(checker.unit.definitions, std::mem_fn(&Symbol::name)), user))
      return user;
  return nullptr;
}

} // namespace

void PromptState::beginInput(Location at) {
  start = at;
  newUses.clear();
  replacements.clear();
  initializedByAction.clear();
}

void PromptState::keepInput(llvm::ArrayRef<Symbol*> definitions) {
  for (const Symbol* symbol : definitions)
    if (newUses.contains(symbol->name) || keptUses.contains(symbol->name))
      keptUses[symbol->name] = newUses.lookup(symbol->name);
}

bool isFromEarlierInput(const Checker& checker, Location location) {
  return checker.prompt && checker.scopes.isAtFileScope() &&
         checker.env.sources.useOf(location).raw < checker.prompt->start.raw;
}

bool isFromEarlierReading(const Checker& checker, const Tag& tag, Location mention) {
  if (!isFromEarlierInput(checker, tag.location)) return false;
  const Position before = checker.env.sources.positionOf(tag.location);
  const bool isUsersFile = before.file && before.file->identity.getFile() != 0 && !before.isSystem;
  return isUsersFile && before.path == checker.env.sources.positionOf(mention).path;
}

void recognizeTagAtPrompt(Checker& checker, Tag& tag) {
  if (!checker.scopes.isAtFileScope() || checker.env.sources.isInSystemHeader(tag.location)) return;
  for (const Tag* earlier : llvm::reverse(checker.prompt->definedTags))
    if (earlier->name == tag.name && isFromEarlierInput(checker, earlier->location) &&
        linkIfRepeated(tag, *earlier))
      break;
  checker.prompt->definedTags.push_back(&tag);
}

Symbol* reopenSymbol(Checker& checker, Symbol& previous, const Declaration& declaration, DeclKind kind,
                     bool isDefinition) {
  if (declaration.storageClass == StorageClass::Static &&
      areInDifferentFiles(checker, previous.location, declaration.location))
    return nullptr;
  const bool definesVariable = kind == DeclKind::Variable && isDefinition;
  if (previous.kind != kind || !areCompatible(previous.type, declaration.type) ||
      (definesVariable && needsNewStorage(previous, declaration.type))) {
    checker.prompt->replacements.push_back({&previous, declaration.nameRange()});
    return nullptr;
  }
  if (definesVariable)
    as<Variable>(&previous)->initializer = nullptr;
  else if (isDefinition)
    forgetDefinition(checker, *as<Function>(&previous));
  return &previous;
}

void renameAtPrompt(Checker& checker, Symbol& symbol, const Symbol& previous, bool isDefinition) {
  const bool isNameTaken = previous.isDefined || (previous.isUsed && isDefinition) ||
                           !previous.attributes.operands().symbolName.empty();
  if (!checker.prompt || !isNameTaken) return;
  symbol.attributes.changeOperands(checker.arena).symbolName =
      checker.arena.copyText(symbol.name->text().str() + "." + std::to_string(symbol.index));
}

void noteUseAtPrompt(Checker& checker, Symbol& symbol) {
  const Function* user = checker.function;
  if (user && symbol.linkage != Linkage::None && user->name->text() != Dialogue::ActionName)
    checker.prompt->newUses[user->name].insert(&symbol);
}

void checkReplacements(Checker& checker) {
  // After another error it is not known what the rest of the input would have defined.
  if (checker.env.diagnostics.hasErrors()) return;
  for (const auto& [old, where] : checker.prompt->replacements) {
    const Decl* successor = lookUp(old->name);
    const bool isOnlyDeclared =
        successor->kind >= DeclKind::Variable && !static_cast<const Symbol*>(successor)->isDefined;
    if (old->isDefined && isOnlyDeclared)
      checker.report(where, msg::ConflictingTypes, old->name, successor->type, old->type)
          .note(old->nameRange(), msg::PreviousDeclaration);
    else if (const Name* user = findUser(checker, *old))
      checker.report(where, msg::StillInUse, old->name, user, old->type);
  }
}

bool initializeAtPrompt(Checker& checker, Variable& variable) {
  if (!checker.prompt || !checker.scopes.isAtFileScope()) return false;
  // The module repeats the definition, for the sake of a saved object. The action sets the variable itself.
  const bool exists = std::exchange(variable.isInEarlierModule, false);
  if (exists) checker.unit.definitions.push_back(&variable);
  variable.isInitializedByAction = exists || findNonConstant(*variable.initializer);
  if (variable.isInitializedByAction) checker.prompt->initializedByAction.push_back(&variable);
  return variable.isInitializedByAction;
}

} // namespace trefoil::c
