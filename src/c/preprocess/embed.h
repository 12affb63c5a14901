#pragma once

#include "c/lex/token.h"

#include <llvm/Support/MemoryBuffer.h>

namespace trefoil::c {

class Preprocessor;

/// An #embed that is being read. Its tokens are made a byte at a time, so that a large file takes no more
/// memory than its bytes, and the parser can take those in bulk.
struct Embedding {
  std::unique_ptr<llvm::MemoryBuffer> file;
  llvm::StringRef bytes; ///< Those that have no token yet.
  std::vector<Token> suffix;
  Location location;
  const char* numerals = nullptr; ///< The text of each value of a byte, at a fixed distance.
};

/// Carries out #embed; the lexer stands after `word`.
void runEmbed(Preprocessor& preprocessor, const Token& word);
/// Makes the next tokens of the #embed in progress. They end in a Directive token if more are to come.
void continueEmbed(Preprocessor& preprocessor);
/// Reads the operand of __has_embed up to its `)`. Gives 0 if it cannot be embedded, 1 if it can, 2 if empty.
unsigned hasEmbed(Preprocessor& preprocessor);

} // namespace trefoil::c
