#include "explorer/page/source_listing.h"

#include <llvm/ADT/STLExtras.h>

namespace trefoil::explorer {
namespace {

/// The carets that instructions came from, in order. Those of the lines that head functions are left out.
std::vector<uint32_t> caretsIn(const Listing& code, const SourceMap& map) {
  std::vector<uint32_t> carets;
  for (const Line& line : code.lines)
    if (line.text.starts_with(' '))
      for (OriginId id = line.origin; id != NoOrigin; id = map.origins()[id].caller)
        carets.push_back(map.origins()[id].caret);
  llvm::sort(carets);
  return carets;
}

/// Where lines and origins begin and end, in order.
std::vector<uint32_t> boundsIn(const SourceMap& map) {
  std::vector<uint32_t> bounds = map.lineStarts().vec();
  for (const Origin& origin : map.origins())
    bounds.insert(bounds.end(), {origin.begin, origin.caret, origin.end});
  llvm::sort(bounds);
  bounds.erase(llvm::unique(bounds), bounds.end());
  return bounds;
}

/// Answers for offsets that are asked for in order.
class CutCursor {
public:
  explicit CutCursor(llvm::ArrayRef<Piece> pieces) : cuts_(cutsOf(pieces)) {}

  OriginId originAt(uint32_t offset) {
    while (next_ < cuts_.size() && cuts_[next_].offset <= offset) ++next_;
    return next_ == 0 ? NoOrigin : cuts_[next_ - 1].origin;
  }

private:
  std::vector<Cut> cuts_;
  size_t next_ = 0;
};

} // namespace

Listing listSource(SourceMap& map, const Listing& code, const llvm::DenseSet<OriginId>& definitions) {
  const std::vector<uint32_t> carets = caretsIn(code, map);
  std::vector<Piece> withoutCode;
  std::vector<Piece> withCode;
  for (const Origin& expression : map.expressions()) {
    const Piece piece{expression.begin, expression.end, map.add(expression)};
    const auto caret = llvm::lower_bound(carets, expression.begin);
    // Pointing at a type or a comment should not light up its whole function.
    if (definitions.contains(piece.origin))
      withoutCode.push_back({piece.begin, piece.begin + 1, piece.origin});
    else
      (caret != carets.end() && *caret < expression.end ? withCode : withoutCode).push_back(piece);
  }

  CutCursor expressions(withCode);
  CutCursor others(withoutCode);
  std::vector<Cut> cuts;
  for (const uint32_t offset : boundsIn(map)) {
    OriginId around = expressions.originAt(offset);
    if (around == NoOrigin) around = others.originAt(offset);
    if (around == NoOrigin) around = map.add(map.lineOf(offset), 0);
    const Origin extent = map.origins()[around];
    cuts.push_back({offset, map.add({offset, extent.begin, extent.end})});
  }
  return listText(map.text().bytes, cuts);
}

} // namespace trefoil::explorer
