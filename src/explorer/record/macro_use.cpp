#include "explorer/record/macro_use.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::explorer {
namespace {

/// Drops a literal, a comment, or else one byte.
llvm::StringRef afterFirstPiece(llvm::StringRef text) {
  if (text.consume_front("/*")) return text.split("*/").second;
  if (text.consume_front("//")) return text.split('\n').second;
  const char quote = text.front();
  size_t end = 1;
  if (quote != '"' && quote != '\'') return text.drop_front();
  while (end < text.size() && text[end] != quote && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
  // A quote without its partner separates digits.
  return text.substr(end < text.size() && text[end] == quote ? end + 1 : 1);
}

} // namespace

size_t lengthOfMacroUse(llvm::StringRef textFromUse) {
  const llvm::StringRef afterName = textFromUse.drop_while(
      [](char byte) { return llvm::isAlnum(byte) || byte == '_' || !llvm::isASCII(byte); });
  int depth = 0;
  for (llvm::StringRef rest = afterName.ltrim(); !rest.empty() && (depth != 0 || rest.front() == '(');
       rest = afterFirstPiece(rest))
    if ((depth += (rest.front() == '(') - (rest.front() == ')')) == 0)
      return textFromUse.size() - rest.size() + 1;
  return textFromUse.size() - afterName.size();
}

} // namespace trefoil::explorer
