#include "explorer/record/source_map.h"

#include "explorer/record/macro_use.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::explorer {

SourceMap::SourceMap(const SourceText& text) : text_(text) {
  for (const auto [offset, byte] : llvm::enumerate(text.bytes))
    if (byte == '\n' && offset + 1 < text.bytes.size()) lineStarts_.push_back(offset + 1);
}

uint32_t SourceMap::lineOf(uint32_t offset) const {
  return std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin();
}

llvm::StringRef SourceMap::lineText(uint32_t line) const {
  if (line == 0 || line > lineStarts_.size()) return "";
  const size_t end = line < lineStarts_.size() ? lineStarts_[line] : text_.bytes.size();
  return text_.bytes.slice(lineStarts_[line - 1], end).rtrim("\r\n");
}

std::optional<uint32_t> SourceMap::offsetOf(Location location, SourceManager& sources) const {
  while (location.isValid()) {
    const Position position = sources.positionOf(location);
    if (position.isSystem) break;
    if (position.file->bytes.data() == text_.bytes.data())
      return sources.useOf(location).raw - position.file->start.raw;
    location = position.file->includedFrom;
  }
  return std::nullopt;
}

OriginId SourceMap::add(const Origin& origin) {
  const auto [entry, isNew] =
      ids_.try_emplace({origin.caret, origin.begin, origin.end, origin.caller}, origins_.size());
  if (isNew) origins_.push_back(origin);
  return entry->second;
}

uint32_t SourceMap::endOfMacroUse(uint32_t begin) {
  const auto [entry, isNew] = macroUseEnds_.try_emplace(begin);
  if (isNew) entry->second = begin + lengthOfMacroUse(text_.bytes.substr(begin));
  return entry->second;
}

OriginId SourceMap::add(Mark mark, SourceManager& sources) {
  const std::optional<uint32_t> caret = offsetOf(mark.caret, sources);
  if (!caret) return sources.isInSystemHeader(mark.caret) ? SystemOrigin : NoOrigin;
  if (sources.positionOf(mark.caret).file->bytes.data() != text_.bytes.data()) return add(lineOf(*caret), 0);
  const uint32_t begin = std::min(offsetOf(mark.range.begin, sources).value_or(*caret), *caret);
  uint32_t end = offsetOf(mark.range.end, sources).value_or(*caret);
  if (mark.range.end.isInMacro()) end = endOfMacroUse(end);
  if (mark.caret.isInMacro()) end = std::max(end, endOfMacroUse(*caret));
  if (end <= *caret) return addCaret(*caret, NoOrigin);
  Origin& widest = widestAtCaret_[*caret];
  if (end - begin > widest.end - widest.begin) widest = {*caret, begin, end};
  return add({*caret, begin, end});
}

OriginId SourceMap::add(uint32_t line, uint32_t column, OriginId caller) {
  const llvm::StringRef text = lineText(line);
  if (text.empty()) return caller;
  const uint32_t start = lineStarts_[line - 1];
  if (column != 0) return addCaret(start + column - 1, caller);
  const uint32_t first = start + text.size() - text.ltrim().size();
  return add({first, first, static_cast<uint32_t>(start + text.size()), caller});
}

OriginId SourceMap::addCaret(uint32_t caret, OriginId caller) {
  const Origin widest = widestAtCaret_.lookup_or(caret, Origin{caret, caret, caret + 1});
  return add({caret, widest.begin, widest.end, caller});
}

} // namespace trefoil::explorer
