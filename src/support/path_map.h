#pragma once

#include <llvm/ADT/STLExtras.h>

#include <string>
#include <string_view>
#include <vector>

namespace trefoil {

/// Replaces the starts of paths, so that a product does not tell where it was built.
struct PathMap {
  struct Rule {
    std::string from;
    std::string to;
  };

  std::vector<Rule> rules;

  /// The last rule that fits wins, and a prefix may end inside a name, as with gcc.
  std::string apply(std::string_view path) const {
    for (const Rule& rule : llvm::reverse(rules))
      if (path.starts_with(rule.from)) return rule.to + std::string(path.substr(rule.from.size()));
    return std::string(path);
  }
};

} // namespace trefoil
