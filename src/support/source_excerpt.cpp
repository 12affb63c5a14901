#include "support/source_excerpt.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

namespace trefoil {
namespace {

constexpr size_t TabStop = 8;
constexpr size_t MaxWidth = 120;
/// Text this far from the caret cannot be in the window, so it is not kept.
constexpr size_t MaxBytesEachSide = 8 * MaxWidth;
constexpr llvm::StringLiteral Ellipsis = "...";

/// One character as it is shown.
struct Glyph {
  std::string text;
  size_t width;
  size_t bytes;      ///< Its length in the source.
  size_t column = 0; ///< Where it begins in the source line, in bytes from 1.
};

Glyph spelledOut(const std::string& code, size_t bytes) { return {"<" + code + ">", code.size() + 2, bytes}; }

Glyph firstGlyph(llvm::StringRef text) {
  const llvm::UTF8* next = text.bytes_begin();
  llvm::UTF32 character = 0;
  if (llvm::convertUTF8Sequence(&next, text.bytes_end(), &character, llvm::strictConversion) !=
      llvm::conversionOK)
    return spelledOut(llvm::toHex(text.take_front()), 1);

  const llvm::StringRef bytes = text.take_front(next - text.bytes_begin());
  const int width = llvm::sys::unicode::columnWidthUTF8(bytes);
  if (width >= 0) return {bytes.str(), static_cast<size_t>(width), bytes.size()};
  const std::string digits = llvm::utohexstr(character);
  return spelledOut("U+" + std::string(4 - std::min<size_t>(digits.size(), 4), '0') + digits, bytes.size());
}

/// An empty glyph ends the line, since a caret can point there.
std::vector<Glyph> glyphsOf(const Place& place) {
  const llvm::StringRef line = place.lineText;
  const size_t firstColumn = bytesNotKept(place.column) + 1;
  std::vector<Glyph> glyphs;
  size_t offset = 0;
  for (size_t width = 0; offset < line.size();) {
    const size_t toTabStop = TabStop - width % TabStop;
    Glyph& glyph = glyphs.emplace_back(line[offset] == '\t' ? Glyph{std::string(toTabStop, ' '), toTabStop, 1}
                                                            : firstGlyph(line.substr(offset)));
    glyph.column = firstColumn + offset;
    offset += glyph.bytes;
    width += glyph.width;
  }
  glyphs.push_back({"", 0, 1, firstColumn + offset});
  return glyphs;
}

/// Grows a window from the caret in both directions until it is full.
llvm::ArrayRef<Glyph> windowAround(llvm::ArrayRef<Glyph> glyphs, const Glyph* caret) {
  const Glyph* begin = caret;
  const Glyph* end = caret + 1;
  for (size_t width = caret->width; width < MaxWidth && (begin != glyphs.begin() || end != glyphs.end());) {
    if (begin != glyphs.begin()) width += (--begin)->width;
    if (end != glyphs.end()) width += (end++)->width;
  }
  return {begin, end};
}

} // namespace

uint32_t bytesNotKept(uint32_t column) { return column - std::min<uint32_t>(column, MaxBytesEachSide); }

std::string partToKeep(llvm::StringRef text, uint32_t column) {
  text = text.slice(bytesNotKept(column), column + MaxBytesEachSide).split('\n').first;
  text.consume_back("\r");
  return text.str();
}

SourceExcerpt excerptOf(const Place& place) {
  const std::vector<Glyph> glyphs = glyphsOf(place);
  const Glyph* caret = &std::ranges::upper_bound(glyphs, std::max(place.column, 1U), {}, &Glyph::column)[-1];
  const llvm::ArrayRef<Glyph> window = windowAround(glyphs, caret);

  SourceExcerpt excerpt;
  if (window.front().column > 1) excerpt = {Ellipsis.str(), std::string(Ellipsis.size(), ' ')};
  for (const Glyph& glyph : window) {
    const bool inSpan = place.beginColumn <= glyph.column && glyph.column < place.endColumn;
    std::string marks(glyph.width, inSpan ? '~' : ' ');
    if (&glyph == caret) marks.replace(0, 1, "^");
    excerpt.text += glyph.text;
    excerpt.marks += marks;
  }
  if (window.end() < &glyphs.back()) excerpt.text += Ellipsis;
  excerpt.marks.erase(excerpt.marks.find_last_not_of(' ') + 1);
  return excerpt;
}

std::string harmless(llvm::StringRef text) {
  std::string result;
  while (!text.empty()) {
    const Glyph glyph = firstGlyph(text);
    result += glyph.text;
    text = text.drop_front(glyph.bytes);
  }
  return result;
}

} // namespace trefoil
