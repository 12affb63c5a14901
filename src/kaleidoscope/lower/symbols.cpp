#include "kaleidoscope/lower/symbols.h"

#include "ir/dialogue.h"

namespace trefoil::kaleidoscope {
namespace {

/// The start of a program, what the runtime library calls, and what the C library looks up by name.
constexpr llvm::StringRef NeededNames[] = {"main",   "_start",  "_init",  "_fini",  Dialogue::ActionName,
                                           "printf", "putchar", "malloc", "calloc", "realloc",
                                           "free",   "stdin",   "stdout", "stderr", "environ"};

/// Assemblers and linkers give a meaning to several of these characters, such as `@` and `"`.
constexpr std::pair<char, llvm::StringRef> OperatorWords[] = {
    {'!', "bang"},        {'"', "quote"},    {'$', "dollar"},     {'%', "percent"},  {'&', "ampersand"},
    {'\'', "apostrophe"}, {'*', "star"},     {'+', "plus"},       {'-', "minus"},    {'/', "slash"},
    {':', "colon"},       {'<', "less"},     {'=', "equal"},      {'>', "greater"},  {'?', "question"},
    {'@', "at"},          {'[', "lbracket"}, {'\\', "backslash"}, {']', "rbracket"}, {'^', "caret"},
    {'`', "backquote"},   {'{', "lbrace"},   {'|', "bar"},        {'}', "rbrace"},   {'~', "tilde"}};

} // namespace

// No name in a program has a dot, so these symbols clash with none.
std::string symbolOf(llvm::StringRef name) {
  if (llvm::is_contained(NeededNames, name)) return ("kaleidoscope." + name).str();
  for (const auto& [symbol, word] : OperatorWords)
    if (name.ends_with(symbol)) return (name.drop_back() + "." + word).str();
  return name.str();
}

} // namespace trefoil::kaleidoscope
