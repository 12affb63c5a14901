#include "c/check/assembly/constraints.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

enum class Kind : uint8_t { Register, VectorRegister, Memory, Constant, Anything };

/// Codes of one kind, separated by spaces. LLVM spells a code as it is, unless `=` gives another spelling.
struct Codes {
  Kind kind;
  llvm::StringRef list;
};

constexpr Codes CommonCodes[] = {{Kind::Register, "r"},
                                 {Kind::Memory, "m o V < >"},
                                 {Kind::Constant, "i n s E F"},
                                 {Kind::Anything, "X g=imr"}};
constexpr Codes X86Codes[] = {
    {Kind::Register, "a={ax} b={bx} c={cx} d={dx} S={si} D={di} A q Q R l p f t={st} u={st(1)} k Yk=^Yk"},
    {Kind::VectorRegister, "x v y Yz=^Yz Yi=^Yi Yt=^Yt Y2=^Y2 Ym=^Ym"},
    {Kind::Constant, "I J K L M N O e Z C G Ws=^Ws"}};
constexpr Codes AArch64Codes[] = {{Kind::Register, "p=r z S Uci=@3Uci Ucj=@3Ucj"},
                                  {Kind::VectorRegister, "w x y"},
                                  {Kind::Memory, "Q"},
                                  {Kind::Constant, "I J K L M N Y Z"}};

constexpr llvm::StringRef X86Conditions =
    "a ae b be c e g ge l le o p s z na nae nb nbe nc ne ng nge nl nle no np ns nz";
constexpr llvm::StringRef AArch64Conditions = "eq ne hs cs cc lo mi pl vs vc hi ls ge lt gt le";

/// Moves a code from the front of `text` to the constraint.
bool takeCode(llvm::ArrayRef<Codes> table, llvm::StringRef& text, Constraint& constraint) {
  for (const auto& [kind, list] : table) {
    for (const llvm::StringRef entry : llvm::split(list, ' ')) {
      const auto [code, spelling] = entry.split('=');
      if (!text.consume_front(code)) continue;
      constraint.text += spelling.empty() ? code : spelling;
      constraint.allowsRegister |= kind != Kind::Memory && kind != Kind::Constant;
      constraint.allowsVectorRegister |= kind == Kind::VectorRegister;
      constraint.allowsMemory |= kind == Kind::Memory || kind == Kind::Anything;
      return true;
    }
  }
  return false;
}

/// Takes what both inputs and outputs may have.
bool takePart(const llvm::Triple& triple, llvm::StringRef& text, Constraint& constraint) {
  if (text.consume_front(",")) {
    constraint.text += '|';
    ++constraint.alternatives;
    return true;
  }
  if (text.starts_with("#")) {
    text = text.substr(text.find(','));
    return true;
  }
  // These only steer GCC's choice among registers, alternatives and commuted operands.
  if (llvm::StringRef("*?!% ").contains(text.front())) {
    text = text.drop_front();
    return true;
  }
  return takeCode(CommonCodes, text, constraint) ||
         takeCode(triple.isX86() ? llvm::ArrayRef(X86Codes) : AArch64Codes, text, constraint);
}

/// Takes the number of an output, or its name in brackets.
std::optional<unsigned> takeOutput(llvm::StringRef& text, llvm::ArrayRef<WrittenOperand> outputs) {
  size_t index = outputs.size();
  if (!text.consume_front("[")) {
    text.consumeInteger(10, index);
  } else if (text.contains(']')) {
    const std::pair<llvm::StringRef, llvm::StringRef> parts = text.split(']');
    const auto isNamed = [&](const WrittenOperand& output) {
      return output.name && output.name->text() == parts.first;
    };
    index = llvm::find_if(outputs, isNamed) - outputs.begin();
    text = parts.second;
  }
  return index < outputs.size() ? std::optional<unsigned>(index) : std::nullopt;
}

bool hasEmptyAlternative(const Constraint& constraint) {
  return llvm::is_contained(llvm::split(constraint.text, '|'), "");
}

} // namespace

std::optional<Constraint> parseOutputConstraint(const llvm::Triple& triple, llvm::StringRef text) {
  Constraint result;
  result.isReadWrite = text.consume_front("+");
  if (!result.isReadWrite && !text.consume_front("=")) return std::nullopt;
  if (text.consume_front("@cc")) {
    const llvm::StringRef conditions = triple.isX86() ? X86Conditions : AArch64Conditions;
    if (result.isReadWrite || !llvm::is_contained(llvm::split(conditions, ' '), text)) return std::nullopt;
    return Constraint{.text = ("{@cc" + text + "}").str(), .allowsRegister = true, .isFlag = true};
  }
  while (!text.empty()) {
    if (text.consume_front("&"))
      result.isEarlyClobber = true;
    else if (!text.consume_front("=") && !text.consume_front("+") && !takePart(triple, text, result))
      return std::nullopt;
  }
  if (hasEmptyAlternative(result) || !(result.allowsRegister || result.allowsMemory)) return std::nullopt;
  return result;
}

std::optional<Constraint> parseInputConstraint(const llvm::Triple& triple, llvm::StringRef text,
                                               llvm::ArrayRef<WrittenOperand> outputs) {
  Constraint result;
  while (!text.empty()) {
    if (llvm::isDigit(text.front()) || text.front() == '[') {
      const std::optional<unsigned> output = takeOutput(text, outputs);
      if (!output || result.tiedTo.value_or(*output) != *output) return std::nullopt;
      result.tiedTo = output;
      result.text += std::to_string(*output);
    } else if (!takePart(triple, text, result)) {
      return std::nullopt;
    }
  }
  if (hasEmptyAlternative(result)) return std::nullopt;
  return result;
}

} // namespace trefoil::c
