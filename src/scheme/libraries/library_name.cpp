#include "scheme/libraries/library.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::scheme {

std::optional<LibraryName> LibraryName::parse(Expander& expander, const Syntax& form) {
  constexpr llvm::StringLiteral Expected = "the name of a library, such as (scheme base)";
  const std::optional<Forms> parts = expander.expectList(form, Expected, 1);
  if (!parts) return std::nullopt;
  LibraryName name;
  for (const Syntax* part : *parts) {
    const auto* word = llvm::dyn_cast<WordSyntax>(part);
    if (word && word->value.isFixnum() && word->value.asFixnum() >= 0) {
      name.parts.push_back(std::to_string(word->value.asFixnum()));
    } else if (llvm::isa<Identifier>(part)) {
      name.parts.push_back(spellingOf(*part).str());
    } else {
      expander.reportExpected(form, Expected);
      return std::nullopt;
    }
  }
  return name;
}

std::string LibraryName::text() const { return "(" + llvm::join(parts, " ") + ")"; }
std::string LibraryName::unit() const { return llvm::join(parts, "."); }
std::string LibraryName::file() const { return llvm::join(parts, "/") + ".sld"; }

} // namespace trefoil::scheme
