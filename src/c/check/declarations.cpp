#include "c/check/declarations.h"

#include "c/check/aliases.h"
#include "c/check/assembly/assembly.h"
#include "c/check/constexpr.h"
#include "c/check/conversions.h"
#include "c/check/ece467.h"
#include "c/check/initializers.h"
#include "c/check/operands.h"
#include "c/check/overloads.h"
#include "c/check/redefinition.h"
#include "c/tree/constant.h"

namespace trefoil::c {
namespace {

void notePrevious(Diagnostics::Builder report, const Decl& previous) {
  if (previous.location.isValid()) report.note(previous.nameRange(), msg::PreviousDeclaration);
}

void addToUnit(Checker& checker, Symbol& symbol) {
  symbol.index = checker.unit.symbols.size();
  checker.unit.symbols.push_back(&symbol);
}

void markDefined(Checker& checker, Symbol& symbol, Location location) {
  symbol.location = location;
  if (!std::exchange(symbol.isDefined, true)) checker.unit.definitions.push_back(&symbol);
}

void addAttributes(Checker& checker, Symbol& symbol, Location location, const Attributes& attributes) {
  const Visibility before = symbol.attributes.operands().visibility;
  symbol.attributes.merge(attributes, checker.arena);
  if (before != Visibility::Unspecified && before != symbol.attributes.operands().visibility) {
    // A pragma is only for what has no visibility yet.
    if (attributes.has(Attribute::Visibility))
      checker.report(rangeOfName(symbol.name, location), msg::InvalidAttribute, "visibility",
                     "the value that an earlier declaration gave");
    symbol.attributes.changeOperands(checker.arena).visibility = before;
  }
  if (symbol.attributes.has(Attribute::WeakRef) && !symbol.attributes.has(Attribute::Alias))
    checker.report(rangeOfName(symbol.name, location), msg::InvalidAttribute, "weakref",
                   "the name of its target");
  if (attributes.standsForAnother()) markDefined(checker, symbol, location);
}

/// The symbol with linkage that `name` already stands for, even where something else hides it.
Symbol* findLinked(Checker& checker, const Name* name) {
  for (const Binding* binding = name->ordinary; binding; binding = binding->shadowed)
    if (binding->decl->kind >= DeclKind::Variable &&
        static_cast<Symbol*>(binding->decl)->linkage != Linkage::None)
      return static_cast<Symbol*>(binding->decl);
  return checker.blockScopeExterns.empty() ? nullptr : checker.blockScopeExterns.lookup(name);
}

/// Typed or loaded at a prompt, and not from a system header.
bool isUsersAtPrompt(const Checker& checker, const Declaration& declaration) {
  return checker.prompt && !checker.env.sources.isInSystemHeader(declaration.location);
}

/// What is typed at a prompt is shared by the modules of all inputs, even if it is `static`.
bool isPrivate(const Checker& checker, const Declaration& declaration) {
  return (declaration.storageClass == StorageClass::Static || declaration.isConstexpr) &&
         !isUsersAtPrompt(checker, declaration);
}

/// Reports unless the declaration agrees with the earlier one.
bool checkRedeclaration(Checker& checker, const Declaration& declaration, const Symbol& previous,
                        DeclKind kind) {
  const auto conflict = [&](const auto& form, auto... args) {
    notePrevious(checker.report(declaration.nameRange(), form, declaration.name, args...), previous);
    return false;
  };
  if (previous.kind != kind) return conflict(msg::DifferentKind);
  if (!areCompatible(declaration.type, previous.type))
    return conflict(msg::ConflictingTypes, declaration.type, previous.type);
  // An old-style definition has no prototype, but its parameters are known all the same.
  if (const auto* function = as<Function>(&previous); function && function->definedType &&
                                                      !previous.type->hasPrototype &&
                                                      !areCompatible(declaration.type, function->definedType))
    return conflict(msg::ConflictingTypes, declaration.type, function->definedType);
  const llvm::StringRef oldName = previous.attributes.operands().symbolName;
  const llvm::StringRef newName = declaration.attributes.operands().symbolName;
  if (!oldName.empty() && !newName.empty() && oldName != newName)
    return conflict(msg::ConflictingSymbolName, oldName);
  const bool isStatic = isPrivate(checker, declaration);
  const bool inheritsLinkage =
      declaration.storageClass == StorageClass::Extern || (kind == DeclKind::Function && !isStatic);
  if (!inheritsLinkage && isStatic != (previous.linkage == Linkage::Internal))
    return conflict(msg::ConflictingStorage, "static");
  if (const auto* variable = as<Variable>(&previous);
      variable && (variable->storage == Storage::Thread) != declaration.isThreadLocal)
    return conflict(msg::ConflictingStorage, "thread-local");
  return true;
}

/// Finds or makes the symbol for a declaration with linkage.
template <typename T> T* declareLinked(Checker& checker, const Declaration& declaration, bool isDefinition) {
  Name* name = declaration.name;
  Symbol* symbol = findLinked(checker, name);
  const Decl* inScope = checker.scopes.isInnermost(name->ordinary) ? lookUp(name) : nullptr;
  if (inScope && inScope != symbol && !inScope->type->isError() &&
      !isFromEarlierInput(checker, inScope->location))
    notePrevious(checker.report(declaration.nameRange(),
                                inScope->kind == T::Kind ? msg::Redefinition : msg::DifferentKind, name),
                 *inScope);

  Function* overloads = T::Kind == DeclKind::Function ? as<Function>(symbol) : nullptr;
  const bool isMarked = declaration.attributes.has(Attribute::Overloadable);
  if (overloads && (isMarked || isOverloaded(overloads)))
    symbol = findOverload(*overloads, declaration.type, isMarked);
  else
    overloads = nullptr;
  const Symbol* previous = symbol;
  if (auto* same = as<T>(symbol)) checker.env.undo.remember(*same);
  if (symbol && isFromEarlierInput(checker, symbol->location))
    symbol = reopenSymbol(checker, *symbol, declaration, T::Kind, isDefinition);

  if (symbol && checkRedeclaration(checker, declaration, *symbol, T::Kind)) {
    // A length that is only known inside a block must not leak out of it.
    if (!declaration.type->isVariablyModified)
      symbol->type = checker.types.composite(symbol->type, declaration.type);
  } else {
    symbol = checker.arena.make<T>(Symbol{{T::Kind, declaration.location, name, declaration.type}});
    symbol->linkage = isPrivate(checker, declaration) ? Linkage::Internal : Linkage::External;
    addToUnit(checker, *symbol);
    if (Function* function = as<Function>(symbol)) {
      function->earlierOverload = std::exchange(overloads, nullptr);
      if (isMarked)
        symbol->attributes.changeOperands(checker.arena).symbolName =
            checker.arena.copyText(mangledName(*function));
    }
    if (previous) renameAtPrompt(checker, *symbol, *previous, isDefinition);
    if (!checker.scopes.isAtFileScope()) checker.blockScopeExterns[name] = symbol;
  }
  if (Symbol* named = overloads ? overloads : symbol; inScope != named) checker.scopes.bind(named);
  if (declaration.attributes.has(Attribute::Weak) && symbol->linkage == Linkage::Internal)
    checker.report(declaration.nameRange(), msg::InvalidAttribute, "weak", "a name that is not static");
  addAttributes(checker, *symbol, declaration.location, declaration.attributes);
  if (const auto named = checker.attributesByName.find(name); named != checker.attributesByName.end())
    addAttributes(checker, *symbol, declaration.location, named->second);
  return static_cast<T*>(symbol);
}

bool returnsTwice(llvm::StringRef name) {
  name = name.ltrim('_');
  return name == "setjmp" || name == "sigsetjmp" || name == "vfork" || name == "getcontext" ||
         name == "savectx";
}

bool usesGnuInline(const Checker& checker, const Function& function) {
  return function.attributes.has(Attribute::GnuInline) || !checker.env.dialect.isC99() ||
         checker.env.source.gnuInline;
}

/// Decides whether this file owes the function's external definition. C99 and GNU C give `inline` and
/// `extern inline` opposite meanings.
void applyInlineRules(const Checker& checker, Function& function, const Declaration& declaration,
                      bool isDefinition) {
  const bool isExtern = declaration.storageClass == StorageClass::Extern;
  function.isInline |= declaration.isInline;
  function.hasExternalDeclaration |= !declaration.isInline || isExtern;
  if (function.linkage == Linkage::Internal || isUsersAtPrompt(checker, declaration)) return;
  if (!usesGnuInline(checker, function))
    function.isInlineOnly = !function.hasExternalDeclaration;
  else if (isDefinition || (declaration.isInline && !isExtern))
    function.isInlineOnly = declaration.isInline && isExtern;
}

/// LLVM gives these names meanings of its own.
void checkSymbolNames(Checker& checker, const Declaration& declaration) {
  const Attributes::Operands& operands = declaration.attributes.operands();
  if (operands.symbolName.starts_with("llvm.") || operands.aliasTarget.starts_with("llvm."))
    checker.report(declaration.nameRange(), msg::Unsupported, "a symbol whose name begins with 'llvm.'");
}

void checkVariableSpecifiers(Checker& checker, const Declaration& declaration, bool hasInitializer) {
  const auto refuse = [&](llvm::StringRef what, llvm::StringRef where) {
    checker.report(declaration.nameRange(), msg::NotAllowedHere, what, where);
  };
  const StorageClass storage = declaration.storageClass;
  const bool isLocal = !checker.scopes.isAtFileScope();
  const bool isAutomatic = isLocal && storage != StorageClass::Extern && storage != StorageClass::Static;
  if (declaration.isConstexpr) checkConstexprDeclaration(checker, declaration, hasInitializer);
  if (declaration.isInline) refuse("'inline'", "on a variable");
  const bool namesRegister =
      storage == StorageClass::Register && !declaration.attributes.operands().symbolName.empty();
  if (!isLocal && storage >= StorageClass::Auto && !namesRegister)
    refuse(storage == StorageClass::Auto ? "'auto'" : "'register'", "at file scope");
  if (isAutomatic && declaration.isThreadLocal)
    refuse("a thread-local variable", "in a block without 'static' or 'extern'");
  if (isAutomatic && declaration.attributes.has(Attribute::Section))
    refuse("the attribute 'section'", "in a block without 'static' or 'extern'");
  if (isLocal && storage != StorageClass::Extern && declaration.attributes.standsForAnother())
    refuse("'alias', 'weakref' or 'ifunc'", "in a block without 'extern'");
  if (isLocal && storage == StorageClass::Extern && hasInitializer)
    refuse("an initializer", "on an 'extern' variable in a block");
  if (!isAutomatic && (declaration.type->hasVariableSize ||
                       (declaration.type->isVariablyModified && storage == StorageClass::Extern)))
    refuse("a variable length", "on a variable that is 'static' or 'extern'");
  if (namesRegister) checkRegisterVariable(checker, declaration);
}

void checkCleanup(Checker& checker, Variable& variable) {
  const Function* cleanup = variable.attributes.operands().cleanup;
  if (!cleanup) return;
  const Mark mark = variable.nameRange();
  convertImplicitly(checker,
                    checker.make<Expr>(ExprKind::Error, checker.types.pointerTo(variable.type), mark),
                    cleanup->type->parameterTypes[0], Conversion::Argument);
}

/// A literal, so that a chain of constants is not evaluated over and over.
const Expr* fold(Checker& checker, const Expr& initializer) {
  if (initializer.type->isAggregate())
    return flexibleArrayOf(initializer) || findNonConstant(initializer) ? nullptr
                                                                        : aggregateSource(initializer);
  const std::optional<Constant> value = evaluate(initializer);
  if (!value) return nullptr;
  if (const auto* real = std::get_if<llvm::APFloat>(&*value))
    return makeFloating(checker, initializer.type, initializer.mark(), *real);
  const auto* integer = std::get_if<llvm::APSInt>(&*value);
  if (!integer || integer->getBitWidth() > 64) return &initializer;
  return checker.makeInteger(initializer.type, initializer.mark(),
                             integer->isSigned() ? integer->getSExtValue() : integer->getZExtValue());
}

} // namespace

Variable* makeVariable(Checker& checker, Name* name, Location location, QualType type, Storage storage) {
  auto* variable = checker.arena.make<Variable>(Symbol{{DeclKind::Variable, location, name, type}});
  variable->storage = storage;
  variable->isDefined = true;
  variable->owner = checker.function;
  if (storage == Storage::Automatic)
    variable->index = checker.localCount++;
  else
    addToUnit(checker, *variable);
  return variable;
}

void addAttributesByName(Checker& checker, Name* name, Location location, const Attributes& attributes) {
  checker.attributesByName[name].merge(attributes, checker.arena);
  if (Symbol* symbol = findLinked(checker, name)) addAttributes(checker, *symbol, location, attributes);
}

void bindUnique(Checker& checker, Decl& decl) {
  if (const Binding* previous = decl.name->ordinary;
      checker.scopes.isInnermost(previous) && !previous->decl->type->isError() && !decl.type->isError() &&
      !isFromEarlierInput(checker, previous->decl->location))
    notePrevious(checker.report(decl.nameRange(),
                                previous->decl->kind == decl.kind ? msg::Redefinition : msg::DifferentKind,
                                decl.name),
                 *previous->decl);
  checker.scopes.bind(&decl);
}

void declareTypedef(Checker& checker, const Declaration& declaration) {
  if (declaration.isInline || declaration.isThreadLocal || declaration.isConstexpr)
    checker.report(declaration.nameRange(), msg::NotAllowedHere,
                   declaration.isInline      ? "'inline'"
                   : declaration.isConstexpr ? "'constexpr'"
                                             : "'_Thread_local'",
                   "on a typedef");
  const Attributes& attributes = declaration.attributes;
  Type* type = checker.types.copy(declaration.type);
  if (attributes.alignment) type->ownAlignment = attributes.alignment;
  type->mayAlias |= attributes.has(Attribute::MayAlias);
  if (attributes.has(Attribute::TransparentUnion) && type->is(TypeKind::Union))
    type->tag->isTransparent = true;
  auto* decl = checker.arena.make<Typedef>(
      Decl{DeclKind::Typedef, declaration.location, declaration.name, {type, declaration.type.qualifiers()}},
      declaration.type, attributes.has(Attribute::Deprecated), attributes.has(Attribute::Unused));
  type->alias = decl;

  const Decl* previous =
      checker.scopes.isInnermost(declaration.name->ordinary) ? lookUp(declaration.name) : nullptr;
  if (!previous || previous->kind != DeclKind::Typedef || type->isVariablyModified)
    return bindUnique(checker, *decl);
  const bool isSame = areCompatible(previous->type, decl->type) &&
                      previous->type->hasLength == type->hasLength &&
                      previous->type->hasPrototype == type->hasPrototype;
  if (!isSame && !isFromEarlierInput(checker, previous->location))
    notePrevious(checker.report(declaration.nameRange(), msg::ConflictingTypes, decl->name, declaration.type,
                                as<Typedef>(previous)->written),
                 *previous);
  checker.scopes.bind(decl);
}

Function* declareFunction(Checker& checker, const Declaration& declaration, bool isDefinition) {
  const StorageClass storage = declaration.storageClass;
  const bool isAtFileScope = checker.scopes.isAtFileScope();
  if (storage >= StorageClass::Auto || declaration.isThreadLocal || declaration.isConstexpr ||
      (storage == StorageClass::Static && !isAtFileScope))
    checker.report(declaration.nameRange(), msg::NotAllowedHere, "this storage class", "on this function");

  checkSymbolNames(checker, declaration);
  auto* function = declareLinked<Function>(checker, declaration, isDefinition);
  // At a prompt a later body may break any promise that callers were to rely on.
  if (isUsersAtPrompt(checker, declaration)) function->attributes.dropPromises();
  function->mayBeFromLibrary = function->linkage == Linkage::External &&
                               (isReservedForBuiltins(declaration.name->text()) ||
                                checker.env.source.knowsLibraryFunction(function->symbolName()));
  if (returnsTwice(declaration.name->text())) function->attributes.add(Attribute::ReturnsTwice);
  const bool hadInlineBodyOnly = function->isInlineOnly && usesGnuInline(checker, *function);
  if (isAtFileScope) applyInlineRules(checker, *function, declaration, isDefinition);
  if (isDefinition) {
    if (function->isDefined && !(hadInlineBodyOnly && !function->isInlineOnly))
      notePrevious(checker.report(declaration.nameRange(), msg::Redefinition, declaration.name), *function);
    markDefined(checker, *function, declaration.location);
  }
  return function;
}

Variable* declareVariable(Checker& checker, const Declaration& declaration, bool hasInitializer) {
  checkVariableSpecifiers(checker, declaration, hasInitializer);
  checkSymbolNames(checker, declaration);
  const StorageClass storageClass = declaration.storageClass;
  const Storage lasting = declaration.isThreadLocal ? Storage::Thread : Storage::Static;

  if (checker.scopes.isAtFileScope() || storageClass == StorageClass::Extern) {
    auto* variable = declareLinked<Variable>(checker, declaration, hasInitializer);
    variable->storage = lasting;
    variable->isConstexpr = declaration.isConstexpr;
    variable->isRegister = storageClass == StorageClass::Register;
    // The subset has no tentative definitions.
    const bool isRepeated = variable->isDefined && storageClass != StorageClass::Extern &&
                            ece467::appliesAt(checker, declaration.location) &&
                            !isFromEarlierInput(checker, variable->location);
    if ((hasInitializer && variable->initializer) || isRepeated)
      notePrevious(checker.report(declaration.nameRange(), msg::Redefinition, declaration.name), *variable);
    if (hasInitializer || (storageClass != StorageClass::Extern && !variable->isDefined))
      markDefined(checker, *variable, declaration.location);
    return variable;
  }
  Variable* variable = makeVariable(checker, declaration.name, declaration.location, declaration.type,
                                    storageClass == StorageClass::Static ? lasting : Storage::Automatic);
  variable->attributes = declaration.attributes;
  variable->isConstexpr = declaration.isConstexpr;
  variable->isRegister = storageClass == StorageClass::Register;
  variable->isAddressTaken = declaration.attributes.has(Attribute::Cleanup);
  checkCleanup(checker, *variable);
  bindUnique(checker, *variable);
  return variable;
}

Variable* declareParameter(Checker& checker, const Declaration& declaration) {
  const StorageClass storage = declaration.storageClass;
  if ((storage != StorageClass::None && storage != StorageClass::Register) || declaration.isThreadLocal ||
      declaration.isInline || declaration.isConstexpr)
    checker.report(declaration.nameRange(), msg::NotAllowedHere, "this storage class", "on a parameter");
  QualType type = declaration.type;
  if (type->isArray() || type->isFunction())
    type = checker.types.pointerTo(type->isArray() ? type->element : type);
  Variable* parameter =
      makeVariable(checker, declaration.name, declaration.location, type, Storage::Automatic);
  parameter->attributes = declaration.attributes;
  parameter->attributes.remove(Attribute::Cleanup);
  parameter->isRegister = storage == StorageClass::Register;
  if (parameter->name) bindUnique(checker, *parameter);
  return parameter;
}

void finishVariable(Checker& checker, Variable& variable, Expr* initializer) {
  if (!initializer) {
    if (variable.linkage != Linkage::None ||
        checkComplete(checker, variable.type, variable.nameRange(), "this variable"))
      return;
    variable.type = checker.types.error();
    return;
  }
  if (!variable.type->isComplete()) variable.type = initializer->type;
  variable.initializer = initializer;
  if (variable.storage == Storage::Automatic) refuseFlexibleArray(checker, flexibleArrayOf(*initializer));
  if (!variable.isConstexpr && initializeAtPrompt(checker, variable)) return;
  if ((baseElement(variable.type).isConst() || !variable.name) && !variable.attributes.has(Attribute::Weak))
    variable.knownValue = fold(checker, *initializer);
  if ((variable.storage == Storage::Automatic && !variable.isConstexpr) || variable.knownValue) return;
  if (const Expr* part = findNonConstant(*initializer))
    checker.report(part->mark(), msg::NotConstant,
                   variable.isConstexpr ? "the initializer of a constexpr"
                                        : "the initializer of a variable with static storage");
}

void finishTranslationUnit(Checker& checker, size_t firstSymbol) {
  // `#pragma weak a = b` defines `a` even if nothing declares it.
  for (auto& [name, attributes] : checker.attributesByName) {
    const Symbol* target =
        attributes.has(Attribute::Alias) && !findLinked(checker, name)
            ? findLinked(checker, checker.env.names.intern(attributes.operands().aliasTarget))
            : nullptr;
    if (!target) continue;
    const Declaration alias{.name = name, .location = target->location, .type = target->type};
    if (target->kind == DeclKind::Function)
      declareFunction(checker, alias, /*isDefinition=*/false);
    else
      declareVariable(checker, alias, /*hasInitializer=*/false);
  }
  for (Symbol* symbol : llvm::ArrayRef(checker.unit.symbols).drop_front(firstSymbol)) {
    if (symbol->kind == DeclKind::Function) {
      if (symbol->linkage == Linkage::Internal && symbol->isUsed && !symbol->isDefined &&
          !checker.env.diagnostics.hasErrors())
        checker.report(symbol->nameRange(), msg::NeverDefined, symbol->name);
    } else if (symbol->isDefined && symbol->type->isArray() && !symbol->type->hasLength) {
      checker.report(symbol->nameRange(), msg::TentativeArray, symbol->name);
      symbol->type = checker.types.arrayOf(symbol->type->element, 1);
    } else if (symbol->isDefined) {
      checkComplete(checker, symbol->type, symbol->nameRange(), "this variable");
    }
  }
  resolveAliases(checker);
}

} // namespace trefoil::c
