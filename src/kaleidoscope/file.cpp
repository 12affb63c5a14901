#include "kaleidoscope/file.h"

#include "kaleidoscope/check/checker.h"
#include "kaleidoscope/parse/parser.h"
#include "support/activity.h"

namespace trefoil::kaleidoscope {

/// A file that could be read is small enough to be entered.
Lexer lexerFor(const SourceText& text, SourceManager& sources) {
  return {text.bytes, sources.enter(text)->start};
}

std::vector<Item> checkFile(const SourceText& text, Functions& functions, SourceManager& sources,
                            Diagnostics& diagnostics) {
  Parser parser(lexerFor(text, sources), functions, diagnostics);
  const Activity activity([&](llvm::raw_ostream& out) { describePlace(sources, parser.location(), out); });
  std::vector<Item> items;
  while (std::optional<Item> item = parser.next()) {
    if (checkRedeclaration(*item, functions, diagnostics)) functions.add(*item);
    checkBody(*item, functions, diagnostics);
    items.push_back(std::move(*item));
  }
  return items;
}

} // namespace trefoil::kaleidoscope
