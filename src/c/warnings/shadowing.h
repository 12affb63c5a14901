#pragma once

#include "c/check/scopes.h"
#include "c/warnings/context.h"

namespace trefoil::c {

/// Follows the scopes of one function, to find the variables that hide others.
class Shadowing {
public:
  explicit Shadowing(WarningContext& context)
      : context_(context), isWanted_(context.wants(msg::HidesVariable)) {}

  /// Returns what to give to leaveBlock.
  size_t enterBlock() const { return hidden_.size(); }
  void leaveBlock(size_t count) {
    while (hidden_.size() > count) {
      const auto [name, outer] = hidden_.pop_back_val();
      locals_[name] = outer;
    }
  }

  void declare(const Variable& variable) {
    if (!isWanted_ || !variable.name) return;
    const Variable* outer = std::exchange(locals_[variable.name], &variable);
    hidden_.emplace_back(variable.name, outer);
    // The function has been parsed, so only the names of the file are still bound.
    if (!outer) outer = as<Variable>(lookUp(variable.name));
    if (outer && !context_.env.sources.isInSystemHeader(outer->location))
      context_.report(variable.nameRange(), msg::HidesVariable, variable.name)
          .note(outer->nameRange(), msg::PreviousDeclaration);
  }

private:
  WarningContext& context_;
  bool isWanted_;
  llvm::DenseMap<const Name*, const Variable*> locals_;
  llvm::SmallVector<std::pair<const Name*, const Variable*>, 0> hidden_;
};

} // namespace trefoil::c
