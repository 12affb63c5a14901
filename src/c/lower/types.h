#pragma once

#include "c/tree/expr.h"
#include "ir/abi/abi.h"

#include <llvm/ADT/StringMap.h>

#include <deque>

namespace trefoil::c {

inline llvm::Align alignmentOf(QualType type) { return llvm::Align(type->alignment()); }

/// What C's types are in LLVM. A struct or a union is just so many bytes: its members are reached by offset,
/// which is the form that the optimiser would bring them to anyway.
class TypeLowering {
public:
  TypeLowering(llvm::LLVMContext& context, const Target& target);

  llvm::LLVMContext& context() const { return context_; }
  /// Of a scalar, a vector or void. A _Bool is an i1, and a complex number a struct of its parts.
  llvm::Type* valueType(QualType type) const {
    llvm::Type* basic = scalars_[static_cast<size_t>(type->kind)];
    return LLVM_LIKELY(basic) ? basic : derivedValueType(type);
  }
  /// What is loaded and stored for a value. An integer is widened to fill its bytes.
  llvm::Type* storedType(QualType type) const {
    return type->isBool() || type->isBitInt() ? llvm::Type::getIntNTy(context_, type->size() * 8)
                                              : valueType(type);
  }
  /// In bits, among all vector types that have been lowered so far.
  uint64_t widestVector() const { return widestVector_; }
  /// Of any object with a constant size. A _Bool is an i8.
  llvm::Type* memoryType(QualType type) const;

  const ir::Signature& signatureOf(QualType function);
  /// `fixedCount` is how many arguments a variadic function names.
  const ir::Signature& signatureOf(QualType result, llvm::ArrayRef<QualType> arguments,
                                   std::optional<size_t> fixedCount, bool usesMsAbi = false);
  /// For a call whose arguments are more than its callee's type says.
  const ir::Signature& signatureOfCall(const CallExpr& call);

private:
  llvm::Type* derivedValueType(QualType type) const;

  llvm::LLVMContext& context_;
  ir::Convention convention_;
  std::array<llvm::Type*, static_cast<size_t>(TypeKind::Vector) + 1> scalars_{};
  mutable uint64_t widestVector_ = 0;
  llvm::DenseMap<const Type*, const ir::Signature*> signaturesByType_;
  /// Those that only have basic types and pointers, by the kinds of these.
  llvm::StringMap<const ir::Signature*> signaturesByKinds_;
  std::deque<ir::Signature> signatures_;
};

} // namespace trefoil::c
