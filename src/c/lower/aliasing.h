#pragma once

#include "c/tree/type.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/MDBuilder.h>

namespace trefoil::c {

/// How an lvalue was reached, which tells what else it may overlap.
struct AccessPath {
  const Tag* outermost = nullptr; ///< The struct that it is a member of, if any.
  uint64_t offset = 0;            ///< Within that.
  bool mayAliasAnything = false;  ///< Reached through a union, or a type with `may_alias`.

  AccessPath intoMember(QualType record, const Field& field) const {
    const bool punned =
        mayAliasAnything || record->is(TypeKind::Union) || record->mayAlias || record->tag->mayAlias;
    return {outermost ? outermost : record->tag, offset + field.offset, punned};
  }
};

/// Type-based alias information. The names are clang's, so that the two compilers' IR can be linked.
class Aliasing {
public:
  explicit Aliasing(llvm::Module& module);

  /// The `!tbaa` of a load or store of a scalar.
  llvm::MDNode* tagFor(QualType type, const AccessPath& path);
  /// The `!tbaa.struct` of a copy of a whole aggregate, or null.
  llvm::MDNode* tagForCopy(QualType type);

private:
  llvm::MDNode* nodeOf(QualType type);
  llvm::MDNode* nodeOf(const Tag& record);
  void addCopiedFields(QualType type, uint64_t offset,
                       llvm::SmallVectorImpl<llvm::MDBuilder::TBAAStructField>& fields);

  llvm::MDBuilder builder_;
  llvm::MDNode* anything_;
  std::array<llvm::MDNode*, static_cast<size_t>(TypeKind::Atomic) + 1> scalars_{};
  llvm::DenseMap<const Tag*, llvm::MDNode*> records_;
  llvm::DenseMap<const Tag*, llvm::MDNode*> copies_;
  llvm::DenseMap<std::tuple<llvm::MDNode*, llvm::MDNode*, uint64_t>, llvm::MDNode*> tags_;
};

} // namespace trefoil::c
