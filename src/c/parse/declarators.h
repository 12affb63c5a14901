#pragma once

#include "c/parse/specifiers.h"

namespace trefoil::c {

/// What a function's definition needs from the parentheses after its name.
struct ParameterList {
  llvm::MutableArrayRef<Variable*> parameters;
  llvm::ArrayRef<Expr*> sizes;                ///< To be evaluated on entry.
  llvm::ArrayRef<Binding> tagsAndEnumerators; ///< Declared in the list, and so visible in the body.
  bool hasPrototype = false;
  bool isVariadic = false;
  bool hasStar = false; ///< `[*]`, which a definition may not have.
};

struct Declarator : Declaration {
  const ParameterList* parameterList = nullptr; ///< If the name is followed by one.
  bool hasStar = false;
};

enum class Naming : uint8_t {
  Named,
  Abstract,
  Parameter, ///< The name is optional, and an array becomes a pointer.
};

Declarator parseDeclarator(Parser& parser, const Specifiers& specifiers, Naming naming);
QualType parseTypeName(Parser& parser);

} // namespace trefoil::c
