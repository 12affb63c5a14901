#pragma once

// Deals the groups of a module out to parts, in a way that an edit disturbs only nearby.
//
// Neighbours in the source tend to call the same functions, so a part is a run of them. A run that is too
// heavy is cut at the name with the least hash, which no edit elsewhere can change.

#include "backend/extraction.h"
#include "backend/parts/groups.h"

namespace trefoil::parts {

struct Part {
  std::vector<uint32_t> groups;
  uint64_t weight = 0;
  /// It has the module's assembly, and the variables that several parts use.
  bool isCommon = false;
};

class Partition {
public:
  /// In instructions. Smaller parts make for quicker rebuilds, larger ones for fewer copies.
  static constexpr uint64_t MaxPartWeight = 1500;

  explicit Partition(const llvm::Module& module);

  /// They leave out the small static functions that several parts call, since most will be inlined
  /// everywhere.
  llvm::ArrayRef<Part> parts() const { return parts_; }
  /// Parts for those of the `missing` that were left out, which from now on they no longer are.
  std::vector<Part> partsFor(llvm::function_ref<bool(const llvm::GlobalValue&)> isMissing);

  Selection select(const Part& part) const;

private:
  static constexpr uint32_t Nowhere = UINT32_MAX, Anywhere = UINT32_MAX - 1;

  bool followsItsUsers(const Group& group) const;
  void cut(llvm::ArrayRef<uint32_t> groups, std::vector<Part>& parts) const;
  void locateUsers();
  std::vector<uint32_t> copiesFor(const Part& part) const;

  std::vector<Group> groups_;
  std::vector<Part> parts_;
  std::vector<uint32_t> homes_; ///< For each group, its part, or Nowhere.
  std::vector<uint32_t> users_; ///< For each group, the one part that refers to it, or Nowhere or Anywhere.
};

} // namespace trefoil::parts
