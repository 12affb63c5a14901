// A patience diff. Lines that occur once on each side are paired, the longest run of pairs that keeps its
// order stays, and the gaps between those are compared in the same way. In SSA form nearly every line is
// unique, so this is about as short as Myers' diff, without its quadratic cost for a rewritten function.

#include "explorer/record/diff.h"

#include <llvm/ADT/STLExtras.h>

namespace trefoil::explorer {
namespace {

using Lines = llvm::ArrayRef<Line>;

/// The indices of one line before and after.
struct Match {
  size_t before = 0;
  size_t after = 0;
};

/// In the order of `before`.
std::vector<Match> uniqueMatches(Lines before, Lines after) {
  struct Occurrences {
    unsigned before = 0;
    unsigned after = 0;
    size_t lastAfter = 0;
  };
  llvm::DenseMap<llvm::StringRef, Occurrences> texts;
  for (const Line& line : before) ++texts[line.text].before;
  for (const auto [index, line] : llvm::enumerate(after)) {
    Occurrences& seen = texts[line.text];
    ++seen.after;
    seen.lastAfter = index;
  }
  std::vector<Match> matches;
  for (const auto [index, line] : llvm::enumerate(before))
    if (const Occurrences& seen = texts[line.text]; seen.before == 1 && seen.after == 1)
      matches.push_back({index, seen.lastAfter});
  return matches;
}

std::vector<Match> longestInOrder(llvm::ArrayRef<Match> matches) {
  std::vector<const Match*> ends; // For each length, the run that ends earliest.
  std::vector<const Match*> previous;
  for (const Match& match : matches) {
    const auto place = std::ranges::lower_bound(ends, match.after, {}, &Match::after);
    previous.push_back(place == ends.begin() ? nullptr : place[-1]);
    if (place == ends.end())
      ends.push_back(&match);
    else
      *place = &match;
  }
  std::vector<Match> run;
  for (const Match* match = ends.empty() ? nullptr : ends.back(); match;
       match = previous[match - matches.data()])
    run.push_back(*match);
  std::ranges::reverse(run);
  return run;
}

/// `at` is where `before` begins in the whole of the old text.
void addEdits(Lines before, Lines after, size_t at, std::vector<Edit>& edits) {
  for (; !before.empty() && !after.empty() && before.front().text == after.front().text; ++at) {
    before = before.drop_front();
    after = after.drop_front();
  }
  while (!before.empty() && !after.empty() && before.back().text == after.back().text) {
    before = before.drop_back();
    after = after.drop_back();
  }
  if (before.empty() && after.empty()) return;
  std::vector<Match> kept = longestInOrder(uniqueMatches(before, after));
  if (kept.empty()) return edits.push_back({at, before.size(), after.vec()});

  kept.push_back({before.size(), after.size()});
  Match gap;
  for (const Match& match : kept) {
    addEdits(before.slice(gap.before, match.before - gap.before),
             after.slice(gap.after, match.after - gap.after), at + gap.before, edits);
    gap = {match.before + 1, match.after + 1};
  }
}

} // namespace

std::vector<Edit> diff(Lines before, Lines after) {
  std::vector<Edit> edits;
  addEdits(before, after, 0, edits);
  return edits;
}

} // namespace trefoil::explorer
