#pragma once

// What the reader makes of source text: data that know their place. Quoted constants stay in this form.

#include "datum/value.h"
#include "support/location.h"
#include "support/name_table.h"

#include <llvm/Support/Casting.h>

namespace trefoil::scheme {

struct NoMeaning {};
using Names = NameTable<NoMeaning>;
/// Interned, so compared by address.
using Name = const Names::Entry*;

/// Datum labels can make these share parts and form cycles.
struct Syntax {
  enum class Kind : uint8_t { Word, Flonum, Number, String, Bytevector, Identifier, Pair, Vector };

  Kind kind;
  SourceRange range; ///< Invalid for what no file holds.
  /// If the template of a user's macro wrote it: its place in that Expansion, which also leads to the use.
  Location expanded{};
};

template <Syntax::Kind K> struct SyntaxOf : Syntax {
  explicit SyntaxOf(SourceRange range) : Syntax{K, range} {}
  static bool classof(const Syntax* syntax) { return syntax->kind == K; }
};

/// A value that code can hold as it is: a fixnum, a character, a boolean, the empty list and the like. Under
/// `eval` it may also be an object of the running program that never moves.
struct WordSyntax : SyntaxOf<Syntax::Kind::Word> {
  datum::Value value;
};

struct FlonumSyntax : SyntaxOf<Syntax::Kind::Flonum> {
  double value;
};

/// Any number that takes arithmetic to read, such as a bignum or 4/2. The runtime reads the text when the
/// program starts.
struct NumberSyntax : SyntaxOf<Syntax::Kind::Number> {
  llvm::StringRef text;
};

struct StringSyntax : SyntaxOf<Syntax::Kind::String> {
  llvm::StringRef text; ///< UTF-8, with the escapes resolved.
};

struct BytevectorSyntax : SyntaxOf<Syntax::Kind::Bytevector> {
  llvm::StringRef bytes;
};

struct Renaming;

/// When quoted it is the symbol `name`, whatever macro brought it.
struct Identifier : SyntaxOf<Syntax::Kind::Identifier> {
  Name name;
  const Renaming* renaming = nullptr; ///< Set if a macro's template introduced it.
};

struct PairSyntax : SyntaxOf<Syntax::Kind::Pair> {
  const Syntax* car;
  const Syntax* cdr;
};

struct VectorSyntax : SyntaxOf<Syntax::Kind::Vector> {
  llvm::MutableArrayRef<const Syntax*> elements;
};

inline bool isWord(const Syntax& syntax, datum::Value value) {
  const auto* word = llvm::dyn_cast<WordSyntax>(&syntax);
  return word && word->value == value;
}
inline bool isNull(const Syntax& syntax) { return isWord(syntax, datum::Null); }

} // namespace trefoil::scheme
