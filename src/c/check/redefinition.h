#pragma once

// At a prompt, an input may define again what an earlier one defined. A typedef name, a tag or an enumerator
// is simply hidden. A function or a variable of the same type stays the same symbol, so that existing code
// sees the new body or value. One of another type is a new symbol, and is refused if existing code uses the
// old one.

#include "c/check/declarations.h"

namespace trefoil::c {

struct PromptState {
  Location start; ///< Of the current input.
  /// Variables whose initializer has to run as a statement. The parser takes them.
  llvm::SmallVector<Variable*, 0> initializedByAction;
};

/// Always false in a file.
bool isFromEarlierInput(const Checker& checker, Location location);

/// Prepares a symbol of an earlier input for another declaration. Returns null if a new symbol is to replace
/// it.
Symbol* reopenSymbol(Checker& checker, Symbol& previous, const Declaration& declaration, DeclKind kind,
                     bool isDefinition);

/// Gives a symbol that replaces `previous` a name of its own in modules, unless both are functions.
void renameAtPrompt(Checker& checker, Symbol& symbol, const Symbol& previous);

/// Records that the definition being checked depends on the symbol.
void noteUseAtPrompt(Checker& checker, Symbol& symbol);

/// Leaves the initializer to the action, if the variable exists already or its value is not constant.
bool initializeAtPrompt(Checker& checker, Variable& variable);

} // namespace trefoil::c
