#include "c/check/assembly/registers.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Twine.h>

namespace trefoil::c {
namespace {

/// Registers named by a prefix and a number.
struct Bank {
  llvm::StringRef prefix;
  unsigned count;
  llvm::StringRef wholePrefix;
};

constexpr Bank X86Banks[] = {{"r", 16, "r"},    {"xmm", 32, "xmm"}, {"ymm", 32, "xmm"}, {"zmm", 32, "xmm"},
                             {"mm", 8, "mm"},   {"k", 8, "k"},      {"cr", 9, "cr"},    {"dr", 8, "dr"},
                             {"bnd", 4, "bnd"}, {"tmm", 8, "tmm"}};
constexpr Bank AArch64Banks[] = {{"x", 31, "x"}, {"w", 31, "x"}, {"v", 32, "v"}, {"q", 32, "v"},
                                 {"d", 32, "v"}, {"s", 32, "v"}, {"h", 32, "v"}, {"b", 32, "v"},
                                 {"z", 32, "v"}, {"p", 16, "p"}};

/// The name of the whole register, or empty.
std::string findInBanks(llvm::ArrayRef<Bank> banks, llvm::StringRef name) {
  for (const Bank& bank : banks) {
    llvm::StringRef digits = name;
    unsigned number = 0;
    if (digits.consume_front(bank.prefix) && !digits.getAsInteger(10, number) && number < bank.count &&
        digits == std::to_string(number))
      return (bank.wholePrefix + digits).str();
  }
  return "";
}

std::string wholeX86Register(llvm::StringRef name) {
  for (const std::string word : {"ax", "bx", "cx", "dx", "si", "di", "bp", "sp"}) {
    const bool hasHalves = word[1] == 'x';
    const std::string stem = hasHalves ? word.substr(0, 1) : word;
    if (name == word || name == "e" + word || name == "r" + word || name == stem + "l" ||
        (hasHalves && name == stem + "h"))
      return word;
  }
  if (llvm::is_contained({"st", "flags", "fpcr", "fpsr", "dirflag", "argp", "frame"}, name))
    return name.str();
  if (name.size() == 5 && name.starts_with("st(") && name[3] >= '0' && name[3] <= '7' && name[4] == ')')
    return name[3] == '0' ? "st" : name.str();
  if (name.starts_with("r") && llvm::StringRef("dwb").contains(name.back())) name = name.drop_back();
  const bool isBelowR8 = name.size() == 2 && name[0] == 'r' && name[1] < '8';
  return isBelowR8 ? "" : findInBanks(X86Banks, name);
}

Register aarch64Register(llvm::StringRef written) {
  if (written == "sp" || written == "wsp") return {written.str(), "sp"};
  if (written == "fp" || written == "lr") written = written == "fp" ? "x29" : "x30";
  std::string name = written.starts_with("r") ? "x" + written.drop_front().str() : written.str();
  std::string whole = findInBanks(AArch64Banks, name);
  if (name == "x29" || name == "x30") name = name == "x29" ? "fp" : "lr";
  return {name, whole};
}

} // namespace

std::optional<Register> findRegister(const llvm::Triple& triple, llvm::StringRef name) {
  if (!name.consume_front("%")) name.consume_front("#");
  Register result = triple.isX86() ? Register{name.str(), wholeX86Register(name)} : aarch64Register(name);
  if (result.whole.empty()) return std::nullopt;
  return result;
}

} // namespace trefoil::c
