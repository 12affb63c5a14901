#pragma once

#include "c/check/checker.h"

namespace trefoil::c {

/// The pragmas that affect declarations. Any other is ignored, as the standard asks.
class Pragmas {
public:
  explicit Pragmas(Checker& checker) : checker_(checker) {}

  void run(const Token& pragma);

  Visibility visibility() const {
    return visibilities_.empty() ? Visibility::Unspecified : visibilities_.back();
  }

  /// From `#pragma clang attribute`. It is parsed anew for each declaration that it applies to.
  struct PushedAttribute {
    llvm::ArrayRef<Token> tokens;
    DeclKind subject;
  };

  llvm::SmallVector<PushedAttribute, 0> attributes;
  uint32_t packing = 0; ///< The greatest alignment of a member; 0 for no limit.

private:
  bool pack(llvm::ArrayRef<Token> operands);
  bool changeVisibility(llvm::ArrayRef<Token> operands);
  bool changeAttributes(llvm::ArrayRef<Token> operands);
  bool nameSymbol(llvm::ArrayRef<Token> words);
  bool changeFloats(llvm::ArrayRef<Token> words);
  void excuseUnused(llvm::ArrayRef<Token> operands);

  Checker& checker_;
  llvm::SmallVector<std::pair<const Name*, uint32_t>, 0> pushedPackings_;
  llvm::SmallVector<Visibility, 0> visibilities_;
  llvm::SmallVector<size_t, 0> pushedAttributeCounts_;
};

/// Unspecified for an unknown word.
Visibility visibilityNamed(llvm::StringRef word);

} // namespace trefoil::c
