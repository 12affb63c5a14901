#pragma once

#include "kaleidoscope/tree/tree.h"

#include <llvm/ADT/StringMap.h>

namespace trefoil::kaleidoscope {

/// What later items need to know of a function or an operator.
struct Function {
  std::optional<size_t> parameterCount; ///< Unknown after a syntax error, and then any call will do.
  unsigned precedence = 0;
  SourceRange declaration; ///< The definition, once there is one.
  bool isDefined = false;

  static Function declaredBy(const Item& item) {
    const Prototype& prototype = *item.prototype;
    return {prototype.isWhole ? std::optional(prototype.parameters.size()) : std::nullopt,
            prototype.precedence, prototype.range, item.isDefinition()};
  }
};

/// All that one item leaves to the next. The parser and the checker only read it, so an item that is never
/// added has changed nothing.
class Functions {
public:
  /// An item sees its own prototype, which allows recursion.
  std::optional<Function> find(llvm::StringRef name, const Item& from) const {
    if (from.prototype && from.prototype->name == name) return Function::declaredBy(from);
    const Function* earlier = findEarlier(name);
    return earlier ? std::optional(*earlier) : std::nullopt;
  }

  const Function* findEarlier(llvm::StringRef name) const {
    const auto found = byName_.find(name);
    return found == byName_.end() ? nullptr : &found->second;
  }

  void add(const Item& item) {
    if (!item.prototype) return;
    Function& function = byName_[item.prototype->name];
    if (item.isDefinition() || !function.isDefined) function = Function::declaredBy(item);
    function.precedence = item.prototype->precedence;
  }

  /// Those of the operators are left out.
  std::vector<llvm::StringRef> names() const {
    std::vector<llvm::StringRef> names;
    for (const llvm::StringRef name : byName_.keys())
      if (!isOperatorName(name)) names.push_back(name);
    return names;
  }

private:
  llvm::StringMap<Function> byName_;
};

} // namespace trefoil::kaleidoscope
