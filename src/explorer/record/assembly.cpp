#include "explorer/record/assembly.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace trefoil::explorer {
namespace {

// The comments that LLVM puts around each function.
constexpr llvm::StringLiteral BeginMark = " -- Begin function ";
constexpr llvm::StringLiteral EndMark = " -- End function";

llvm::StringRef firstWord(llvm::StringRef line) { return llvm::getToken(line, " \t,").first; }
bool holdsText(llvm::StringRef line) { return firstWord(line).starts_with(".asci"); }

bool isComment(llvm::StringRef line) {
  return line.ltrim().starts_with("#") || line.ltrim().starts_with("//");
}

/// LLVM pads a line to line up the comment at its end.
std::string withCommentClose(llvm::StringRef line) {
  const size_t comment = holdsText(line) ? line.npos : std::min(line.find("  # "), line.find("  // "));
  return (line.substr(0, comment).rtrim() + line.substr(comment)).str();
}

class AssemblyReader {
public:
  AssemblyReader(llvm::StringRef text, OriginId function)
      : text_(text), function_(function), origin_(function) {}

  std::vector<Line> read() {
    for (const llvm::StringRef line : llvm::split(text_, '\n')) readLine(line);
    // Debug information puts labels between instructions.
    std::erase_if(lines_, [&](const Line& line) {
      const llvm::StringRef word = firstWord(line.text);
      return word.starts_with(".Ltmp") && !usedLabels_.contains(word.rtrim(':'));
    });
    return std::move(lines_);
  }

private:
  void readLine(llvm::StringRef line) {
    const llvm::StringRef word = firstWord(line);
    if (llvm::is_contained({".section", ".text", ".data", ".bss"}, word))
      isInDebugSection_ = line.contains(".debug_");
    if (word == ".loc") return readLocation(line);
    if (word.empty() || isInDebugSection_ || isComment(line) || word.starts_with(".cfi_") ||
        word.starts_with(".Lfunc_") || llvm::is_contained({".file", ".type", ".size"}, word))
      return;
    const std::string text =
        withCommentClose(line.split(BeginMark).first.rtrim(line.contains(BeginMark) ? "#/ " : ""));
    if (line.front() != '\t') return lines_.push_back({text, word.starts_with(".L") ? NoOrigin : function_});
    for (size_t label = line.find(".Ltmp"); label != line.npos; label = line.find(".Ltmp", label + 1))
      usedLabels_.insert(line.slice(label, line.find_first_not_of("0123456789", label + 5)));
    lines_.push_back({alignInstruction(text), word.starts_with(".") ? NoOrigin : origin_});
  }

  /// .loc FILE LINE COLUMN ...
  void readLocation(llvm::StringRef line) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(line, words);
    if (uint32_t number = 0; words.size() > 2 && llvm::to_integer(words[2], number))
      origin_ = originOfLine(number, function_);
  }

  llvm::StringRef text_;
  const OriginId function_;
  OriginId origin_;
  bool isInDebugSection_ = false;
  llvm::DenseSet<llvm::StringRef> usedLabels_;
  std::vector<Line> lines_;
};

} // namespace

std::vector<AssemblyPart> splitAssembly(llvm::StringRef text) {
  std::vector<AssemblyPart> parts;
  llvm::StringRef symbol;
  const char* begin = text.begin();
  const auto endPart = [&](const char* end, llvm::StringRef nextSymbol) {
    parts.push_back({std::exchange(symbol, nextSymbol), {begin, static_cast<size_t>(end - begin)}});
    begin = end;
  };
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    if (line.contains(BeginMark) && !holdsText(line))
      endPart(line.begin(), line.split(BeginMark).second);
    else if (line.ends_with(EndMark))
      endPart(std::min(line.end() + 1, text.end()), "");
  }
  endPart(text.end(), "");
  return parts;
}

Listing listAssembly(llvm::StringRef text, const OwnFunctions& own) {
  Listing listing;
  for (const auto& [symbol, part] : splitAssembly(text))
    if (std::vector<Line> lines = AssemblyReader(part, own.lookup(symbol)).read(); !lines.empty())
      listing.addFunction(symbol, std::move(lines), own.contains(symbol));
  return listing;
}

std::string alignInstruction(llvm::StringRef text) {
  const auto [operation, operands] = text.ltrim().split('\t');
  if (operands.empty()) return "  " + operation.str();
  std::string line = llvm::formatv("  {0,-7} {1}", operation, operands);
  std::ranges::replace(line, '\t', ' ');
  return line;
}

} // namespace trefoil::explorer
