#pragma once

// The datum::ForeignTypes of a module, and the functions through which C and the runtime call each other.

#include "ir/abi/abi.h"
#include "scheme/lower/statics.h"
#include "scheme/tree/foreign_uses.h"

#include <map>

namespace trefoil::scheme {

class ForeignTypes {
public:
  ForeignTypes(llvm::Module& module, Statics& statics, const Compilation& compilation)
      : module_(module), context_(module.getContext()), statics_(statics), compilation_(compilation) {}

  /// The type as a value.
  llvm::Constant* valueOf(const foreign::Type& type) { return tagged(describe(type, Variant::Plain)); }
  llvm::Constant* valueOf(const ForeignUses::Type& use);
  /// The same for the result of a function, where `const char *` is a string.
  llvm::Constant* valueOfResult(const foreign::Type& type) { return tagged(describe(type, Variant::Text)); }
  static bool isText(const foreign::Type& type) {
    return type.is(foreign::Type::Kind::Pointer) && type.hasConstElement && type.element->isCharacter;
  }

  ir::AbiType forCalls(const foreign::Type& type) const {
    return type.source->describeForCalls(type, context_);
  }
  ir::Convention convention() const { return ir::Convention::of(compilation_.target); }
  /// For a variadic function, `further` are the arguments after the named ones.
  ir::Signature signatureOf(const foreign::Type& function, llvm::ArrayRef<ir::AbiType> further = {}) const;

  /// Moves any symbol of the module's own out of the way of this one.
  void reserve(llvm::StringRef symbol);
  /// `description` is the datum::Module.
  void defineExport(const ForeignUses::Type& use, llvm::Constant* description);

private:
  enum class Variant : uint8_t { Plain, Text, Exported };

  llvm::GlobalVariable* describe(const foreign::Type& type, Variant variant, llvm::StringRef symbol = "");
  llvm::Constant* tagged(llvm::Constant* description) const {
    return statics_.tagged(description, datum::Tag::Object);
  }
  llvm::Function* define(llvm::FunctionType* type, llvm::AttributeList attributes, const llvm::Twine& name);
  /// Hands its arguments to `entry`, with the type before them and `last`, if any, after the result.
  llvm::Function* defineReceiver(const foreign::Type& function, llvm::Constant* description,
                                 llvm::StringRef entry, llvm::Constant* last = nullptr);
  llvm::Function* defineCaller(const foreign::Type& function);

  llvm::Module& module_;
  llvm::LLVMContext& context_;
  Statics& statics_;
  const Compilation& compilation_;
  std::map<std::tuple<const foreign::Type*, Variant, llvm::StringRef>, llvm::GlobalVariable*> descriptions_;
};

} // namespace trefoil::scheme
