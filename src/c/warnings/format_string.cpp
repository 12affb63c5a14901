#include "c/warnings/format_string.h"

#include "c/tree/decl.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

using enum TypeKind;
using Ending = FormatString::Ending;

struct IntegerLength {
  llvm::StringLiteral letters;
  TypeKind kind;
  llvm::StringLiteral signedName;
  llvm::StringLiteral unsignedName;
};
/// One that begins with another comes before it.
constexpr IntegerLength Lengths[] = {
    {"hh", SignedChar, "char", "unsigned char"},
    {"h", Short, "short", "unsigned short"},
    {"ll", LongLong, "long long", "unsigned long long"},
    {"l", Long, "long", "unsigned long"},
    {"L", LongLong, "long long", "unsigned long long"},
    {"q", LongLong, "long long", "unsigned long long"},
    {"j", Long, "intmax_t", "uintmax_t"},
    {"z", Long, "ssize_t", "size_t"},
    {"t", Long, "ptrdiff_t", "ptrdiff_t"},
    {"", Int, "int", "unsigned int"},
};

class FormatReader {
public:
  FormatReader(llvm::StringRef text, bool isScanf) : rest_(text), isScanf_(isScanf) {}

  FormatString read() {
    while (result_.ending == Ending::Complete && !(rest_ = rest_.substr(rest_.find('%'))).empty()) {
      const llvm::StringRef start = std::exchange(rest_, rest_.drop_front());
      const size_t firstNeed = result_.needs.size();
      result_.ending = readConversion();
      result_.lastConversion = start.drop_back(rest_.size());
      for (FormatNeed& need : llvm::drop_begin(result_.needs, firstNeed))
        need.conversion = result_.lastConversion;
    }
    if (result_.hasPositions && nextArgument_ != 0) return {.ending = Ending::NotUnderstood};
    return std::move(result_);
  }

private:
  /// position = digits "$"
  std::optional<size_t> readPosition() {
    llvm::StringRef after = rest_;
    size_t position = 0;
    if (after.consumeInteger(10, position) || position == 0 || !after.consume_front("$")) return std::nullopt;
    rest_ = after;
    result_.hasPositions = true;
    return position - 1;
  }

  void add(FormatNeed need, std::optional<size_t> position) {
    need.argument = position ? *position : nextArgument_++;
    result_.needs.push_back(need);
  }

  /// amount = digits | "*" [position]
  void readAmount() {
    if (!isScanf_ && rest_.consume_front("*"))
      add({Int, 0, "int"}, readPosition());
    else
      rest_ = rest_.drop_while(llvm::isDigit);
  }

  /// conversion = "%" [position] flags [amount] ["." amount] [length] letter
  Ending readConversion() {
    const std::optional<size_t> position = readPosition();
    const bool isSkipped = isScanf_ && rest_.consume_front("*");
    if (!isScanf_) rest_ = rest_.ltrim("-+ #0'");
    readAmount();
    if (!isScanf_ && rest_.consume_front(".")) readAmount();
    const bool allocates = isScanf_ && rest_.consume_front("m");
    const IntegerLength& length =
        *llvm::find_if(Lengths, [&](const IntegerLength& each) { return rest_.consume_front(each.letters); });
    if (rest_.empty()) return Ending::Incomplete;
    const char letter = rest_.front();
    rest_ = rest_.drop_front();
    if (letter == '%' || (letter == 'm' && !isScanf_)) return Ending::Complete;
    if (letter == '[' && isScanf_ && !skipSet()) return Ending::Incomplete;

    std::optional<FormatNeed> need = needOf(letter == '[' && isScanf_ ? 's' : letter, length);
    if (!need)
      return llvm::StringRef("scpfFeEgGaACSIwHD'{").contains(letter) ? Ending::NotUnderstood
                                                                     : Ending::Invalid;
    need->pointers += allocates;
    if (!isSkipped) add(*need, position);
    return Ending::Complete;
  }

  /// A `]` at the start of a set is one of its members.
  bool skipSet() {
    const size_t end = rest_.find(']', rest_.starts_with("^") ? 2 : 1);
    rest_ = rest_.substr(end == llvm::StringRef::npos ? end : end + 1);
    return end != llvm::StringRef::npos;
  }

  std::optional<FormatNeed> needOf(char letter, const IntegerLength& length) const {
    const auto isOneOf = [&](llvm::StringRef letters) { return letters.contains(letter); };
    const uint8_t stored = isScanf_;
    const bool isPlain = length.letters.empty();
    const bool isLong = length.letters == "l";
    if (isOneOf("di")) return {{length.kind, stored, length.signedName}};
    if (isOneOf("ouxXbB")) return {{length.kind, stored, length.unsignedName}};
    if (letter == 'n') return {{length.kind, 1, length.signedName}};
    if (isOneOf("fFeEgGaA") && length.letters == "L") return {{LongDouble, stored, "long double"}};
    if (!isPlain && !isLong) return std::nullopt;
    if (isOneOf("fFeEgGaA"))
      return isScanf_ && isPlain ? FormatNeed{Float, 1, "float"} : FormatNeed{Double, stored, "double"};
    if (letter == 'c' && !isScanf_) return {{Int, 0, isLong ? "wint_t" : "int"}};
    if (isOneOf("sc")) return isLong ? FormatNeed{Int, 1, "wchar_t"} : FormatNeed{SignedChar, 1, "char"};
    if (letter == 'p' && isPlain) return {{Void, static_cast<uint8_t>(1 + stored), "void"}};
    return std::nullopt;
  }

  llvm::StringRef rest_;
  bool isScanf_;
  size_t nextArgument_ = 0;
  FormatString result_;
};

} // namespace

FormatString readFormat(llvm::StringRef text, bool isScanf) { return FormatReader(text, isScanf).read(); }

std::string conversionFor(QualType type, bool isScanf) {
  if (isScanf && !type->isPointer()) return "";
  if (type->isPointer() && type->element->is(Char)) return "%s";
  if (isScanf) type = type->element;
  if (type->isPointer()) return "%p";
  if (type->is(LongDouble)) return "%Lf";
  if (type->is(Double) || type->is(Float)) return isScanf && type->is(Double) ? "%lf" : "%f";
  if (!type->isInteger() || type->kind > UnsignedLongLong) return "";
  const std::string letter = type->isSigned ? "d" : "u";
  if (type->alias && type->alias->name->text() == "size_t") return "%zu";
  if (type->kind >= Long) return (type->kind >= LongLong ? "%ll" : "%l") + letter;
  return (!isScanf || type->kind >= Int ? "%" : type->kind >= Short ? "%h" : "%hh") + letter;
}

} // namespace trefoil::c
