#include "kaleidoscope/lower/header.h"

#include "kaleidoscope/lower/symbols.h"

#include <llvm/Support/raw_ostream.h>

namespace trefoil::kaleidoscope {
namespace {

/// Those of C23 and C++23, and the two macros that GNU compilers define without an underscore.
constexpr llvm::StringRef CKeywords =
    "_Alignas _Alignof _Atomic _BitInt _Bool _Complex _Decimal128 _Decimal32 _Decimal64 _Generic _Imaginary "
    "_Noreturn _Pragma _Static_assert _Thread_local alignas alignof and and_eq asm auto bitand bitor bool "
    "break case catch char char16_t char32_t char8_t class co_await co_return co_yield compl concept const "
    "const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast enum "
    "explicit export false float friend goto inline int long mutable namespace new noexcept not not_eq "
    "nullptr operator or or_eq private protected public register reinterpret_cast requires restrict return "
    "short signed sizeof static static_assert static_cast struct switch template this thread_local throw "
    "true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void volatile "
    "wchar_t while xor xor_eq linux unix";

/// Empty if C can call it.
llvm::StringRef obstacleTo(llvm::StringRef name) {
  if (isOperatorName(name)) return "it is an operator";
  if (symbolOf(name) != name) return "the C library needs that name";
  if (llvm::is_contained(llvm::split(CKeywords, ' '), name)) return "C or C++ reserves that word";
  return "";
}

} // namespace

void printCDeclaration(const Prototype& prototype, llvm::raw_ostream& out) {
  if (const llvm::StringRef obstacle = obstacleTo(prototype.name); !obstacle.empty()) {
    out << "/* '" << prototype.name << "' is left out: " << obstacle << ". */\n";
    return;
  }
  out << "double " << prototype.name << (prototype.parameters.empty() ? "(void" : "(");
  // In a comment, a parameter's name cannot be taken for a keyword or a macro.
  llvm::interleaveComma(prototype.parameters, out,
                        [&](const Variable& parameter) { out << "double /* " << parameter.name << " */"; });
  out << ");\n";
}

} // namespace trefoil::kaleidoscope
