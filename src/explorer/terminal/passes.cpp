#include "explorer/terminal/passes.h"

#include "explorer/record/timeline.h"

#include <llvm/Support/FormatVariadic.h>

namespace trefoil::explorer {
namespace {

constexpr size_t ContextLines = 3;

/// Follows a function's text through its changes, and prints them.
class HistoryPrinter {
public:
  HistoryPrinter(const History& history, llvm::raw_ostream& out)
      : history_(history), lines_(history.first), out_(out) {}

  void print() {
    if (history_.changes.empty()) out_ << "=== " << history_.symbol << ": no pass changed it\n\n";
    for (const Change& change : history_.changes) {
      out_ << llvm::formatv("=== {0}: {1} ({2}{3})\n", history_.symbol, change.pass,
                            durationText(change.time), change.isModuleWide ? " for the whole module" : "");
      printChange(change.edits);
      out_ << '\n';
    }
  }

private:
  static size_t endOf(const Edit& edit) { return edit.at + edit.removed; }

  void printChange(llvm::ArrayRef<Edit> edits) {
    next_ = 0;
    while (!edits.empty()) {
      size_t count = 1;
      while (count < edits.size() && edits[count].at - endOf(edits[count - 1]) <= 2 * ContextLines) ++count;
      printHunk(edits.take_front(count));
      edits = edits.drop_front(count);
    }
    keepUpTo(lines_.size(), llvm::nulls());
    lines_ = std::exchange(changed_, {});
  }

  void printHunk(llvm::ArrayRef<Edit> edits) {
    keepUpTo(edits.front().at - std::min(edits.front().at, ContextLines), llvm::nulls());
    const size_t end = std::min(endOf(edits.back()) + ContextLines, lines_.size());
    const size_t oldCount = end - next_;
    size_t newCount = oldCount;
    for (const Edit& edit : edits) newCount += edit.added.size() - edit.removed;
    out_ << llvm::formatv("@@ -{0},{1} +{2},{3} @@\n", next_ + (oldCount != 0), oldCount,
                          changed_.size() + (newCount != 0), newCount);
    for (const Edit& edit : edits) {
      keepUpTo(edit.at, out_);
      for (; next_ < endOf(edit); ++next_) out_ << '-' << lines_[next_].text << '\n';
      for (const Line& line : edit.added) out_ << '+' << changed_.emplace_back(line).text << '\n';
    }
    keepUpTo(end, out_);
  }

  void keepUpTo(size_t end, llvm::raw_ostream& out) {
    for (; next_ < end; ++next_) out << ' ' << changed_.emplace_back(std::move(lines_[next_])).text << '\n';
  }

  const History& history_;
  std::vector<Line> lines_;   ///< Before the change that is being printed.
  size_t next_ = 0;           ///< The first of those that it has not reached.
  std::vector<Line> changed_; ///< What it has made so far.
  llvm::raw_ostream& out_;
};

} // namespace

Shown showPasses(Subject& subject, const FunctionChoice* choice) {
  // All functions are followed, so that what is inlined brings the same names whichever is chosen.
  Timeline timeline(subject);
  const Hooks hooks{[&](llvm::Module& module) { timeline.begin(module); },
                    [&](llvm::PassInstrumentationCallbacks& callbacks) { timeline.watch(callbacks); },
                    [&](llvm::Module&) { timeline.finish(); }};
  Shown shown{subject.trace(subject.requestFor(Goal::OptimizedIr), hooks).compiled};
  shown.compiled.bytes.clear();
  llvm::raw_svector_ostream out(shown.compiled.bytes);
  for (const History& history : timeline.histories()) {
    if (choice && !choice->hasSymbol(history.symbol)) continue;
    shown.hasFunction = true;
    HistoryPrinter(history, out).print();
  }
  return shown;
}

} // namespace trefoil::explorer
