#include "support/line_stand_ins.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace trefoil {

/// The lines that begin with a word or a parenthesis. A poor guess costs only the reuse of some parts.
std::vector<LineStandIns::Anchor> LineStandIns::anchorsOf(const SourceFile& file) {
  const uint64_t seed = llvm::xxh3_64bits(file.path);
  std::vector<Anchor> anchors{{0, static_cast<uint32_t>(seed)}};
  llvm::DenseMap<uint32_t, uint32_t> repeats;
  for (const llvm::StringRef line : llvm::split(file.bytes, '\n')) {
    if (line.empty() || !(llvm::isAlpha(line.front()) || line.front() == '_' || line.front() == '('))
      continue;
    const auto text = static_cast<uint32_t>((llvm::xxh3_64bits(line) ^ seed) >> 33);
    anchors.push_back({static_cast<uint32_t>(line.data() - file.bytes.data()),
                       text + repeats[text]++ * uint32_t{0x9e3779b9}});
  }
  return anchors;
}

uint32_t LineStandIns::standInFor(SourceManager& sources, Location location, const Position& position) {
  constexpr uint32_t Count = 1 << 30;
  const SourceFile& file = *position.file;
  std::vector<Anchor>& anchors = anchors_[&file];
  if (anchors.empty()) anchors = anchorsOf(file);
  const uint32_t offset = sources.useOf(location).raw - file.start.raw;
  Anchor& anchor = *std::prev(std::ranges::upper_bound(anchors, offset, {}, &Anchor::offset));
  if (anchor.line == 0) anchor.line = sources.positionOf(file.start + anchor.offset).line;
  for (uint32_t choice = anchor.hash + (position.line - anchor.line);; choice += Count / 1024 + 1) {
    const uint32_t standIn = First + choice % Count;
    if (lines_.try_emplace(standIn, position.line).first->second == position.line) return standIn;
  }
}

} // namespace trefoil
