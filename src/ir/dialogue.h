#pragma once

// All that the REPL knows of a front end.

#include "ir/language.h"

namespace trefoil {

/// A front end that checks each input in the environment that the earlier ones left.
///
/// An input is a row of *items*. For each, the REPL calls checkNext, perhaps lower or printItem, and then
/// keep or discard. It needs the same stack as a Translator, and its Compilation's diagnostics are taken
/// after each item.
class Dialogue {
public:
  /// A module's function of this name, `void ()`, is run once and then thrown away. It prints any value
  /// itself, to C's standard output.
  static constexpr llvm::StringLiteral ActionName = "__trefoil_action";

  virtual ~Dialogue() = default;

  /// False if the text stops in the middle of something, so that the next line belongs to it.
  virtual bool isComplete(llvm::StringRef text) = 0;
  /// How many more brackets the lines open than they close. No result if they stop inside a token or a
  /// comment.
  virtual std::optional<int> bracketsOpenedBy(llvm::StringRef /*lines*/) { return 0; }

  virtual void beginInput(const SourceText& text) = 0;
  /// Reads and checks the next item. Returns false at the end of the input.
  virtual bool checkNext() = 0;

  /// Lowers the item, which has no errors. What the module defines with external linkage stays for later
  /// modules to declare and use. A function may be defined again, with a type that suits its callers, and the
  /// new body then serves them too. A variable that is defined again keeps its storage. What merely replaces
  /// another thing of its name is called NAME.N.
  virtual std::unique_ptr<llvm::Module> lower(llvm::LLVMContext& context, VariableStorage storage) = 0;

  virtual void keep() = 0;
  /// Puts everything back as it was before the item.
  virtual void discard() = 0;

  /// Prints the tree of the item just checked.
  virtual void printItem(llvm::raw_ostream& out) = 0;
  /// Prints the tree of a kept definition. Returns false if there is none of this name.
  virtual bool printDefinition(llvm::StringRef name, llvm::raw_ostream& out) = 0;
  /// What a defined name is called in modules.
  virtual std::string symbolOf(llvm::StringRef name) { return name.str(); }
  /// The names in scope and the keywords that begin with `prefix`, in any order.
  virtual std::vector<std::string> complete(llvm::StringRef prefix) = 0;
};

} // namespace trefoil
