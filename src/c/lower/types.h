#pragma once

#include "c/tree/expr.h"
#include "ir/abi/abi.h"

#include <deque>

namespace trefoil::c {

inline llvm::Align alignmentOf(QualType type) { return llvm::Align(type->alignment()); }

/// What C's types are in LLVM. A struct or a union is just so many bytes: its members are reached by offset,
/// which is the form that the optimiser would bring them to anyway.
class TypeLowering {
public:
  explicit TypeLowering(llvm::LLVMContext& context);

  /// Of a scalar or void. A _Bool is an i1.
  llvm::Type* valueType(QualType type) const { return scalars_[static_cast<size_t>(type->kind)]; }
  /// Of any object with a constant size. A _Bool is an i8.
  llvm::Type* memoryType(QualType type) const;

  ir::AbiType describe(QualType type) const;
  const ir::Signature& signatureOf(QualType function);
  /// For a call whose arguments are more than its callee's type says.
  ir::Signature signatureOfCall(const CallExpr& call) const;

private:
  void addLeaves(QualType type, uint64_t offset, ir::AbiType& description) const;

  llvm::LLVMContext& context_;
  std::array<llvm::Type*, static_cast<size_t>(TypeKind::Pointer) + 1> scalars_{};
  llvm::DenseMap<const Type*, const ir::Signature*> signaturesByType_;
  std::deque<ir::Signature> signatures_;
};

} // namespace trefoil::c
