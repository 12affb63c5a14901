#pragma once

// What each pass of LLVM's optimiser did to each of the user's functions.

#include "explorer/record/diff.h"
#include "explorer/record/subject.h"

#include <llvm/ADT/Any.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/IR/ValueHandle.h>

#include <chrono>
#include <deque>

namespace trefoil::explorer {

struct Change {
  std::string pass;
  std::chrono::nanoseconds time;
  bool isModuleWide; ///< The time is that for all functions.
  std::vector<Edit> edits;
};

struct History {
  std::string symbol;
  std::vector<Line> first; ///< Empty for a function that a pass made.
  std::vector<Change> changes;
};

class Timeline {
public:
  explicit Timeline(Subject& subject) : subject_(subject) {}

  /// Names the module's values, and takes it as it now is for the starting point.
  void begin(llvm::Module& module);
  void watch(llvm::PassInstrumentationCallbacks& callbacks);
  /// Records what was done outside the passes: instrumentation, and the inlining of -O0.
  void finish();

  auto histories() const { return llvm::map_range(followed_, std::mem_fn(&Followed::history)); }

private:
  using Clock = std::chrono::steady_clock;

  /// A function is followed by its name, because some passes replace it with another of that name.
  struct Followed final : llvm::CallbackVH {
    Followed(Timeline& owner, llvm::StringRef symbol) : owner(owner), history{symbol.str()} {}
    /// The handle is on the entry block, which a dead function loses long before it leaves the module.
    void deleted() override;
    using CallbackVH::setValPtr;

    Timeline& owner;
    History history;
    std::vector<Line> lines;
    const llvm::Function* function = nullptr;
    uint64_t fingerprint = 0;
    unsigned nameCount = 0;
  };
  struct RunningPass {
    std::vector<Followed*> functions;
    bool isModuleWide = false;
    Clock::time_point start;
  };

  Followed* follow(llvm::Function& function);
  void enterPass(const llvm::Any& unit);
  void leavePass(llvm::StringRef name);
  void check(std::vector<Followed*> functions, const Change& heading);
  std::vector<Edit> update(Followed& followed, llvm::Function* function);

  Subject& subject_;
  llvm::Module* module_ = nullptr;
  std::optional<llvm::ModuleSlotTracker> slots_;
  std::deque<Followed> followed_;
  llvm::StringMap<Followed*> bySymbol_; ///< Null for a function that is not followed.
  std::vector<Followed*> suspects_;     ///< Perhaps changed by a pass that was given other functions.
  std::vector<RunningPass> running_;    ///< Pass managers are passes too, so they nest.
};

/// Such as "35 µs" or "1.2 ms".
std::string durationText(std::chrono::nanoseconds time);

} // namespace trefoil::explorer
