#pragma once

// The data of a module: literals, the slots of variables, record types, and the datum::Module that describes
// them. The runtime only has to fill in the addresses within quoted data, and to read the longer numbers.

#include "scheme/cps/cps.h"
#include "scheme/tree/image.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace trefoil::scheme {

class SiteTable;

class Statics {
public:
  Statics(llvm::Module& module, llvm::StringRef unit);

  /// For any value but a local, a slot or a NumberSyntax.
  llvm::Constant* wordOf(const cps::Value& value);
  /// For a slot, or a NumberSyntax.
  llvm::Constant* placeOf(const cps::Value& value);
  /// Makes the object that stands for a procedure that has no closure.
  llvm::Constant* staticProcedure(const cps::Procedure& procedure, llvm::Function* code);

  /// Notes that the module uses this unit.
  void use(llvm::StringRef unit);
  /// Data that another module or the runtime defines.
  llvm::GlobalVariable* external(const llvm::Twine& name);

  /// A private global.
  llvm::GlobalVariable* define(const llvm::Twine& name, llvm::Constant* contents, bool isConstant = true);
  llvm::Constant* integer(uint64_t bits) const { return llvm::ConstantInt::get(wordType_, bits); }
  llvm::Constant* offsetBy(llvm::Constant* address, uint64_t bytes) const;
  llvm::Constant* tagged(llvm::Constant* address, datum::Tag tag) const;

  /// To be called last.
  llvm::GlobalVariable* describeModule(llvm::Constant* body, SiteTable& sites);

private:
  llvm::Constant* arrayOf(llvm::ArrayRef<datum::Value> words) const;
  llvm::Constant* literal(const Syntax& datum);
  llvm::GlobalVariable* leaf(const Syntax& datum);
  datum::Value symbol(llvm::StringRef name);
  llvm::Constant* flonum(double number);
  llvm::Constant* recordType(const cps::Value& value);
  llvm::GlobalVariable* imported(const Variable& variable);

  llvm::Module& module_;
  llvm::LLVMContext& context_;
  llvm::IntegerType* wordType_;
  const llvm::StringRef unit_;
  // Their elements are referred to while they grow, and they get their contents at the end.
  llvm::GlobalVariable* const slotArray_;
  llvm::GlobalVariable* const imageArray_;
  std::vector<llvm::Constant*> slots_;
  Image image_;
  std::vector<std::pair<const Syntax*, llvm::GlobalVariable*>> loneLeaves_;
  llvm::DenseMap<const void*, llvm::Constant*> made_;
  llvm::SetVector<llvm::StringRef> symbols_;
  llvm::SetVector<llvm::StringRef> units_;
};

/// Gives a definition a name by which other modules reach it.
void exportAs(llvm::GlobalValue& definition, const llvm::Twine& symbol);

} // namespace trefoil::scheme
