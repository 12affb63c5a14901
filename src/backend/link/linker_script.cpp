#include "backend/link/linker_script.h"

#include "backend/link/link_options.h"

#include <llvm/Support/Path.h>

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

LinkerScript::LinkerScript(llvm::StringRef text) {
  llvm::StringRef command;
  int depth = 0;
  for (llvm::StringRef token = takeToken(text); !token.empty(); token = takeToken(text)) {
    if (token == "(" || token == ")") {
      depth += token == "(" ? 1 : -1;
    } else if (depth == 0) {
      command = token;
      isGroup |= command == "GROUP";
      doesMore |= command != "GROUP" && command != "INPUT" && command != "OUTPUT_FORMAT";
    } else if ((command == "INPUT" || command == "GROUP") && token != "AS_NEEDED") {
      inputs.push_back({token, /*isAsNeeded=*/depth > 1});
    }
  }
}

std::string findScriptInput(llvm::StringRef name, llvm::StringRef scriptPath,
                            llvm::ArrayRef<std::string> folders) {
  if (llvm::sys::path::is_absolute(name)) return name.str();
  const llvm::StringRef beside = llvm::sys::path::parent_path(scriptPath);
  std::vector<std::string> all{beside.empty() ? "." : beside.str(), "."};
  llvm::append_range(all, folders);
  return findFile(name, all).value_or(name.str());
}

} // namespace trefoil
