#pragma once

#include "support/location.h"

#include <map>
#include <utility>
#include <vector>

namespace trefoil::c {

/// The stretches of the source files that were arguments of macros. Their tokens keep their own locations,
/// so only this tells that a macro had a hand in them.
class MacroArguments {
public:
  void add(SourceRange arguments) { recent_.push_back(arguments); }

  bool contains(Location inFile) {
    for (const SourceRange& range : std::exchange(recent_, {})) beginByEnd_[range.end.raw] = range.begin.raw;
    const auto found = beginByEnd_.upper_bound(inFile.raw);
    return found != beginByEnd_.end() && found->second <= inFile.raw;
  }

private:
  std::vector<SourceRange> recent_; ///< Most compilations never ask, so these are ordered on demand.
  std::map<uint32_t, uint32_t> beginByEnd_;
};

} // namespace trefoil::c
