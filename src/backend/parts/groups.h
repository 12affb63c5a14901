#pragma once

// Sorts the definitions of a module into the groups that are never taken apart, and finds those that are
// worth copying to their callers.

#include <llvm/IR/Module.h>

namespace trefoil::parts {

/// Mostly a function with the static functions that only it calls, and only once, since LLVM inlines those
/// whatever their size; or one variable.
struct Group {
  const llvm::GlobalValue* head;
  llvm::SmallVector<const llvm::GlobalValue*, 1> followers; ///< Which only the group refers to.
  llvm::SmallVector<const llvm::GlobalValue*, 0> bound;     ///< Which must be in the head's object.
  uint32_t weight = 0;                                      ///< Its instructions.
  /// If others may have a copy to look into: about what inlining it adds, in instructions.
  std::optional<uint32_t> copyCost;
  bool isOnlyCalled = false;
  llvm::SmallVector<uint32_t, 2> needs; ///< The other groups that it refers to.
};

/// The most that a call is ever worth replacing by.
inline constexpr uint32_t MaxCopyCost = 80;

/// In the module's order, after one that has no head. That is bound to the module's assembly, and holds what
/// must stay in order, such as the variables of a named section.
std::vector<Group> findGroups(const llvm::Module& module);

} // namespace trefoil::parts
