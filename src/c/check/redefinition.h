#pragma once

// At a prompt, an input may define again what an earlier one defined. A typedef name, a tag or an enumerator
// is simply hidden, though a tag with the same members as before is compatible with the old one. A function
// or a variable of the same type stays the same symbol, so that existing code sees the new body or value.
// One of another type is a new symbol, and is refused if, when the input ends, a function still uses the old
// one, or a definition has given way to a mere declaration. What is `static` in one file is new to another.

#include "c/check/declarations.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

namespace trefoil::c {

/// For each function, the symbols that its body refers to.
using Uses = llvm::MapVector<const Name*, llvm::SmallSetVector<const Symbol*, 2>>;

/// Lasts for the whole session.
struct PromptState {
  struct Replacement {
    const Symbol* old;
    SourceRange where;
  };

  Uses keptUses;
  std::vector<const Tag*> definedTags; ///< But for those of system headers.

  // About the current input.
  Location start;
  Uses newUses;
  llvm::SmallVector<Replacement, 0> replacements;
  /// Variables whose initializer has to run as a statement. The parser takes them.
  llvm::SmallVector<Variable*, 0> initializedByAction;

  void beginInput(Location at);
  void keepInput(llvm::ArrayRef<Symbol*> definitions);
};

/// Always false in a file.
bool isFromEarlierInput(const Checker& checker, Location location);

/// Whether the tag was declared by an earlier reading of the file that mentions it now. The file then starts
/// afresh with it, since its definition may have been edited.
bool isFromEarlierReading(const Checker& checker, const Tag& tag, Location mention);

/// Makes a tag that was just defined compatible with an earlier input's of the same name and members.
void recognizeTagAtPrompt(Checker& checker, Tag& tag);

/// Prepares a symbol of an earlier input for another declaration. Returns null if a new symbol is to replace
/// it.
Symbol* reopenSymbol(Checker& checker, Symbol& previous, const Declaration& declaration, DeclKind kind,
                     bool isDefinition);

/// Gives a symbol that replaces `previous` a name of its own in modules.
void renameAtPrompt(Checker& checker, Symbol& symbol, const Symbol& previous, bool isDefinition);

/// Records that the definition being checked depends on the symbol.
void noteUseAtPrompt(Checker& checker, Symbol& symbol);

/// At the end of an input, reports the replaced symbols that some function still uses.
void checkReplacements(Checker& checker);

/// Leaves the initializer to the action, if the variable exists already or its value is not constant.
bool initializeAtPrompt(Checker& checker, Variable& variable);

} // namespace trefoil::c
