#include "backend/parts/partition.h"

#include <llvm/Support/xxhash.h>

#include <numeric>

namespace trefoil::parts {
namespace {

using Role = Selection::Role;

bool isCode(const Group& group) { return llvm::isa_and_present<llvm::Function>(group.head); }

} // namespace

Partition::Partition(const llvm::Module& module)
    : groups_(findGroups(module)), homes_(groups_.size(), Nowhere), users_(groups_.size(), Nowhere) {
  std::vector<uint32_t> code;
  Part common{.isCommon = true};
  for (const auto [index, group] : llvm::enumerate(groups_))
    if (!followsItsUsers(group)) (isCode(group) ? code : common.groups).push_back(index);
  parts_.push_back(std::move(common));
  cut(code, parts_);
  for (const auto [index, part] : llvm::enumerate(parts_))
    for (const uint32_t group : part.groups) homes_[group] = index;

  locateUsers();
  for (const auto [index, group] : llvm::enumerate(groups_)) {
    if (!followsItsUsers(group) || group.head->hasAvailableExternallyLinkage()) continue;
    homes_[index] = users_[index] < parts_.size() ? users_[index] : isCode(group) ? Nowhere : 0;
    if (homes_[index] == Nowhere) continue;
    parts_[homes_[index]].groups.push_back(index);
    parts_[homes_[index]].weight += group.weight;
  }
  parts_.front().weight += groups_.front().weight;
}

bool Partition::followsItsUsers(const Group& group) const {
  if (!group.head || !group.bound.empty()) return false;
  if (group.head->hasAvailableExternallyLinkage()) return true;
  return group.head->hasLocalLinkage() && (!isCode(group) || (group.copyCost && group.isOnlyCalled));
}

void Partition::cut(llvm::ArrayRef<uint32_t> groups, std::vector<Part>& parts) const {
  uint64_t weight = 0;
  for (const uint32_t group : groups) weight += groups_[group].weight;
  if (weight <= MaxPartWeight || groups.size() == 1) {
    if (!groups.empty()) parts.push_back({groups.vec(), weight});
    return;
  }
  const auto rank = [&](uint32_t group) { return llvm::xxh3_64bits(groups_[group].head->getName()); };
  const size_t place = std::ranges::min_element(groups.begin() + 1, groups.end(), {}, rank) - groups.begin();
  cut(groups.take_front(place), parts);
  cut(groups.drop_front(place), parts);
}

/// What a group needs is needed wherever the group is, and wherever it may be copied to.
void Partition::locateUsers() {
  const auto merged = [](uint32_t one, uint32_t other) {
    return one == Nowhere || one == other ? other : other == Nowhere ? one : Anywhere;
  };
  std::vector<uint32_t> pending(groups_.size());
  std::iota(pending.begin(), pending.end(), 0);
  while (!pending.empty()) {
    const uint32_t index = pending.back();
    pending.pop_back();
    const Group& group = groups_[index];
    uint32_t place = homes_[index];
    if (group.copyCost || followsItsUsers(group)) place = merged(place, users_[index]);
    // A variable that nothing refers to is kept in the common part.
    if (!isCode(group) && followsItsUsers(group) && !group.needs.empty()) place = Anywhere;
    for (const uint32_t need : group.needs)
      if (const uint32_t users = merged(users_[need], place); std::exchange(users_[need], users) != users)
        pending.push_back(need);
  }
}

std::vector<Part> Partition::partsFor(llvm::function_ref<bool(const llvm::GlobalValue&)> isMissing) {
  std::vector<uint32_t> wanted;
  for (const auto [index, group] : llvm::enumerate(groups_)) {
    if (homes_[index] != Nowhere || group.head->hasAvailableExternallyLinkage() || !isMissing(*group.head))
      continue;
    wanted.push_back(index);
    homes_[index] = Anywhere;
  }
  std::vector<Part> parts;
  cut(wanted, parts);
  return parts;
}

/// A callee's callee is only worth having if the two together could be inlined.
std::vector<uint32_t> Partition::copiesFor(const Part& part) const {
  constexpr uint32_t LeastBudget = 16;
  llvm::DenseMap<uint32_t, uint32_t> budgets;
  for (const uint32_t group : part.groups) budgets[group] = MaxCopyCost;
  std::vector<uint32_t> pending = part.groups;
  std::vector<uint32_t> copies;
  while (!pending.empty()) {
    const Group& group = groups_[pending.back()];
    const uint32_t budget = budgets[pending.back()];
    pending.pop_back();
    for (const uint32_t need : group.needs) {
      const std::optional<uint32_t> cost = groups_[need].copyCost;
      // A table of functions is rarely worth their bodies.
      if (!cost || *cost > budget || (!isCode(group) && isCode(groups_[need]))) continue;
      const uint32_t left = std::max(budget - *cost, LeastBudget);
      const auto [known, isNew] = budgets.try_emplace(need, left);
      if (isNew) copies.push_back(need);
      if (!isNew && known->second >= left) continue;
      known->second = left;
      pending.push_back(need);
    }
  }
  return copies;
}

Selection Partition::select(const Part& part) const {
  std::vector<std::pair<uint32_t, Role>> chosen;
  for (const uint32_t index : part.groups) {
    const bool isOwn =
        groups_[index].bound.empty() && users_[index] == homes_[index] && homes_[index] != Anywhere;
    chosen.emplace_back(index, isOwn ? Role::Own : Role::Shared);
  }
  for (const uint32_t index : copiesFor(part)) chosen.emplace_back(index, Role::Known);
  llvm::sort(chosen);

  Selection selection{.takesAssembly = part.isCommon};
  for (const auto& [index, role] : chosen) {
    const Group& group = groups_[index];
    if (group.head) selection.members.emplace_back(group.head, role);
    for (const llvm::GlobalValue* member : group.bound) selection.members.emplace_back(member, Role::Shared);
    for (const llvm::GlobalValue* member : group.followers) selection.members.emplace_back(member, Role::Own);
  }
  return selection;
}

} // namespace trefoil::parts
