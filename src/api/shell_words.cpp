// wordexp would expand `$` and `*`, and LLVM's tokeniser drops the backslashes inside quotes.

#include "api/shell_words.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::api {

std::optional<std::vector<std::string>> splitAsShell(llvm::StringRef text) {
  std::vector<std::string> words;
  while (!(text = text.ltrim()).empty()) {
    if (text.consume_front("\\\n")) continue;
    std::string& word = words.emplace_back();
    char quote = 0;
    for (; !text.empty() && (quote || !llvm::isSpace(text.front())); text = text.drop_front()) {
      const char byte = text.front();
      if (quote ? byte == quote : byte == '"' || byte == '\'') {
        quote ^= byte;
        continue;
      }
      if (quote != '\'' && text.starts_with("\\\n")) {
        text = text.drop_front();
        continue;
      }
      if (byte == '\\' && text.size() > 1 &&
          (!quote || (quote == '"' && llvm::StringRef("\"\\$`").contains(text[1]))))
        text = text.drop_front();
      word += text.front();
    }
    if (quote) return std::nullopt;
  }
  return words;
}

} // namespace trefoil::api
