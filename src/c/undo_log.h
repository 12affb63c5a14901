#pragma once

#include <llvm/ADT/STLExtras.h>

#include <functional>
#include <vector>

namespace trefoil::c {

/// At a prompt, an input that fails must leave no trace. So whatever changes something that an earlier input
/// made tells this log first. For a file it is off.
class UndoLog {
public:
  void enable() { isEnabled_ = true; }

  template <typename T> void remember(T& object) {
    if (isEnabled_) [[unlikely]]
      steps_.emplace_back([&object, saved = object] { object = saved; });
  }

  bool isEmpty() const { return steps_.empty(); }
  void forget() { steps_.clear(); }
  void undo() {
    for (const auto& step : llvm::reverse(steps_)) step();
    forget();
  }

private:
  bool isEnabled_ = false;
  std::vector<std::function<void()>> steps_;
};

} // namespace trefoil::c
