#pragma once

#include "c/check/checker.h"

namespace trefoil::c {

enum class StorageClass : uint8_t { None, Typedef, Extern, Static, Auto, Register };

/// One declarator together with its specifiers.
struct Declaration {
  Name* name = nullptr;
  Location location;
  QualType type;
  Attributes attributes;
  StorageClass storageClass = StorageClass::None;
  bool isThreadLocal = false;
  bool isInline = false;
  bool isConstexpr = false;

  SourceRange nameRange() const { return rangeOfName(name, location); }
};

/// Makes a variable that is in no scope.
Variable* makeVariable(Checker& checker, Name* name, Location location, QualType type, Storage storage);

// These bind the name, and merge the declaration with earlier ones of the same thing.
void declareTypedef(Checker& checker, const Declaration& declaration);
Function* declareFunction(Checker& checker, const Declaration& declaration, bool isDefinition);
Variable* declareVariable(Checker& checker, const Declaration& declaration, bool hasInitializer);
Variable* declareParameter(Checker& checker, const Declaration& declaration);

/// For a pragma such as `weak`, which may come before or after the declaration.
void addAttributesByName(Checker& checker, Name* name, Location location, const Attributes& attributes);

/// Binds a name that has no linkage, unless the scope already has it.
void bindUnique(Checker& checker, Decl& decl);

/// Ends a variable's declaration. `initializer`, which may be null, already has the right type.
void finishVariable(Checker& checker, Variable& variable, Expr* initializer);

/// Completes tentative definitions, and reports what is used but missing, for the symbols from this index on.
void finishTranslationUnit(Checker& checker, size_t firstSymbol);

} // namespace trefoil::c
