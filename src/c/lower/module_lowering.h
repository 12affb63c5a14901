#pragma once

#include "c/environment.h"
#include "c/lower/aliasing.h"
#include "c/lower/debug_types.h"
#include "c/lower/types.h"

#include <llvm/IR/Module.h>

namespace trefoil::c {

struct FunctionLowering;

/// Lowers the symbols that other files can see, and then whatever those turn out to use.
class ModuleLowering {
public:
  ModuleLowering(const TranslationUnit& translationUnit, Environment& environment, llvm::Module& output,
                 VariableStorage variableStorage);

  void run();

  /// Declares the symbol, and sees to it that its definition follows.
  llvm::GlobalValue* addressOf(const Symbol& symbol);
  llvm::GlobalVariable* addressOf(const StringExpr& string);
  /// A read-only object whose address means nothing.
  llvm::GlobalVariable* makeConstant(llvm::Constant* value, llvm::Align alignment, const llvm::Twine& name);

  /// `type` has at most 64 bits, and `bits` is cut to that. Programs use the same few numbers again and
  /// again, and this finds them sooner than LLVM's table does.
  llvm::ConstantInt* integer(llvm::Type* type, uint64_t bits) {
    const unsigned width = type->getIntegerBitWidth();
    bits &= llvm::maxUIntN(width);
    llvm::ConstantInt*& recent = integers_[(bits * 5 + width / 8) % integers_.size()];
    if (!recent || recent->getType() != type || recent->getZExtValue() != bits)
      recent = llvm::ConstantInt::get(llvm::cast<llvm::IntegerType>(type), bits);
    return recent;
  }

  const TranslationUnit& unit;
  Environment& env;
  llvm::Module& module;
  llvm::LLVMContext& context;
  VariableStorage storage;
  TypeLowering types;
  std::optional<Aliasing> aliasing; ///< Only when optimising.
  std::optional<DebugTypes> debug;
  FunctionLowering* currentFunction = nullptr;

private:
  llvm::GlobalValue* declare(const Symbol& symbol);
  llvm::GlobalValue* declareFunction(const Function& function);
  llvm::AttributeList attributesOf(const Function& function, const ir::Signature& signature);
  llvm::GlobalValue* declareVariable(const Variable& variable);
  llvm::GlobalValue* declareAlias(const Symbol& alias);
  llvm::GlobalValue* declareWeakReference(const Symbol& reference);
  void setLinkage(const Symbol& symbol, llvm::GlobalValue& global);
  bool needsDefinition(const Symbol& symbol) const;
  void define(const Symbol& symbol);
  void defineVariable(const Variable& variable, llvm::GlobalVariable& global);
  void registerWithRuntime(const Symbol& symbol, llvm::GlobalValue& global);

  llvm::AttributeSet definitionAttributes_;
  /// By signature, attributes, and whether the function is defined and is inline. Few functions differ in
  /// those.
  llvm::DenseMap<std::tuple<const ir::Signature*, uint64_t, unsigned>, llvm::AttributeList>
      functionAttributes_;
  std::array<llvm::ConstantInt*, 1024> integers_{};
  std::vector<llvm::GlobalValue*> globals_; ///< By Symbol::index.
  std::vector<const Symbol*> pending_;
  llvm::DenseMap<llvm::Constant*, llvm::GlobalVariable*> constants_;
  /// __FILE__ and __func__ give one text over and over.
  std::pair<const StringExpr*, llvm::GlobalVariable*> lastString_;
  std::vector<llvm::Constant*> constructors_;
  std::vector<llvm::Constant*> destructors_;
  std::vector<llvm::Constant*> kept_;                         ///< By `used`.
  std::vector<llvm::Constant*> retained_;                     ///< By `retain`, which the linker heeds too.
  llvm::SmallPtrSet<const llvm::Value*, 2> weaklyReferenced_; ///< Declared only for the sake of a `weakref`.
};

/// The ABI asks that a large array be aligned for vector instructions.
inline llvm::Align alignmentOf(const Variable& variable) {
  const bool isLargeArray = variable.type->isArray() && variable.isDefined &&
                            variable.attributes.operands().section.empty() &&
                            (variable.type->size() >= 16 || variable.type->hasVariableSize);
  return llvm::Align(
      std::max({variable.type->alignment(), variable.attributes.alignment, isLargeArray ? 16U : 1U}));
}

} // namespace trefoil::c
