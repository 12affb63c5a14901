#pragma once

#include "c/tree/decl.h"
#include "support/diagnostics.h"

#include <vector>

namespace trefoil::c {

/// Uses of what is marked `deprecated`. They wait to be reported, since a declaration that is itself
/// deprecated may use such things, and its attribute can come last.
class DeprecatedUses {
public:
  /// `declared` is where the name was.
  void add(Mark use, const Name* name, Location declared, llvm::StringRef reason = "") {
    uses_.push_back({use, name, declared, reason});
  }
  size_t count() const { return uses_.size(); }
  void excuseSince(size_t count) { uses_.resize(std::min(count, uses_.size())); }
  void report(Diagnostics& diagnostics);

private:
  struct Use {
    Mark mark;
    const Name* name;
    Location declared;
    llvm::StringRef reason;
  };
  std::vector<Use> uses_;
};

} // namespace trefoil::c
