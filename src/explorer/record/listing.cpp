#include "explorer/record/listing.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace trefoil::explorer {
namespace {

bool hasOrigin(const Line& line, llvm::function_ref<bool(OriginId)> test) {
  return test(line.origin) || llvm::any_of(line.cuts, [&](const Cut& cut) { return test(cut.origin); });
}

/// Blank lines and line markers have no origin, and are folded with the system's lines next to them.
void foldSystemLines(std::vector<Line>& lines) {
  const auto isUsers = [](const Line& line) {
    return hasOrigin(line, [](OriginId origin) { return origin > SystemOrigin; });
  };
  const auto isSystems = [](const Line& line) {
    return hasOrigin(line, [](OriginId origin) { return origin == SystemOrigin; });
  };
  for (auto begin = lines.begin(); begin != lines.end();) {
    const auto end = std::find_if(begin, lines.end(), isUsers);
    if (std::any_of(begin, end, isSystems))
      for (Line& line : llvm::make_range(begin, end)) line.kind = Line::Kind::Folded;
    begin = std::find_if_not(end, lines.end(), isUsers);
  }
}

} // namespace

void Listing::addFunction(llvm::StringRef symbol, std::vector<Line> code, bool isOwn) {
  if (isOwn) functions.push_back({symbol.str(), lines.size(), lines.size() + code.size()});
  code.emplace_back();
  for (Line& line : code) {
    if (!isOwn) line.kind = Line::Kind::Folded;
    lines.push_back(std::move(line));
  }
}

std::vector<Cut> cutsOf(llvm::ArrayRef<Piece> pieces) {
  // Outer pieces first.
  std::multimap<std::pair<uint32_t, int64_t>, Piece> ordered;
  for (const Piece& piece : llvm::reverse(pieces))
    if (piece.origin != NoOrigin) ordered.emplace(std::pair(piece.begin, -int64_t{piece.end}), piece);

  std::vector<Cut> cuts;
  const auto cut = [&](uint32_t offset, OriginId origin) {
    if (!cuts.empty() && cuts.back().offset >= offset)
      cuts.back().origin = origin;
    else
      cuts.push_back({offset, origin});
  };
  std::vector<Piece> open;
  const auto closeUpTo = [&](uint32_t offset) {
    while (!open.empty() && open.back().end <= offset) {
      const uint32_t end = open.back().end;
      open.pop_back();
      cut(end, open.empty() ? NoOrigin : open.back().origin);
    }
  };
  for (const Piece& piece : llvm::make_second_range(ordered)) {
    closeUpTo(piece.begin);
    cut(piece.begin, piece.origin);
    open.push_back(piece);
  }
  closeUpTo(UINT32_MAX);
  return cuts;
}

Listing listText(llvm::StringRef text, llvm::ArrayRef<Cut> cuts) {
  Listing listing;
  OriginId origin = NoOrigin;
  for (size_t begin = 0; begin < text.size();) {
    const llvm::StringRef whole = text.substr(begin).split('\n').first;
    Line& line = listing.lines.emplace_back(Line{whole.rtrim('\r').str()});
    while (!cuts.empty() && cuts.front().offset <= begin) origin = cuts.consume_front().origin;
    line.origin = origin;
    while (!cuts.empty() && cuts.front().offset < begin + line.text.size()) {
      const Cut cut = cuts.consume_front();
      line.cuts.push_back({static_cast<uint32_t>(cut.offset - begin), origin = cut.origin});
    }
    begin += whole.size() + 1;
  }
  foldSystemLines(listing.lines);
  return listing;
}

} // namespace trefoil::explorer
