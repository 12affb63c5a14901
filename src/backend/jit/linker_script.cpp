#include "backend/jit/linker_script.h"

namespace trefoil {
namespace {

/// A parenthesis or a word; empty at the end.
llvm::StringRef takeToken(llvm::StringRef& text) {
  constexpr llvm::StringLiteral Separators = " \t\r\n,";
  constexpr llvm::StringLiteral WordEnds = " \t\r\n,()";
  while ((text = text.ltrim(Separators)).consume_front("/*")) text = text.split("*/").second;
  const llvm::StringRef token = text.take_front(std::max<size_t>(text.find_first_of(WordEnds), 1));
  text = text.drop_front(token.size());
  return token;
}

} // namespace

llvm::SmallVector<llvm::StringRef> inputsOfLinkerScript(llvm::StringRef script) {
  llvm::SmallVector<llvm::StringRef> inputs;
  llvm::StringRef command;
  int depth = 0;
  for (llvm::StringRef token = takeToken(script); !token.empty(); token = takeToken(script)) {
    if (token == "(" || token == ")")
      depth += token == "(" ? 1 : -1;
    else if (depth == 0)
      command = token;
    else if ((command == "INPUT" || command == "GROUP") && token != "AS_NEEDED")
      inputs.push_back(token);
  }
  return inputs;
}

} // namespace trefoil
