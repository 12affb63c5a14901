#pragma once

#include "support/diagnostics.h"

#include <llvm/Support/Error.h>

#include <functional>
#include <memory>

namespace trefoil::repl {

struct Line {
  enum class Kind : uint8_t { Text, Dropped, End };

  Kind kind;
  std::string text;      ///< Ends in a newline. What comes from the history may hold more of them.
  std::error_code error; ///< What ended the input, if not its end.
};

/// Where the user's input comes from.
class LineReader {
public:
  virtual ~LineReader() = default;

  /// `continues` says that the line belongs to an input that has begun.
  virtual Line read(bool continues) = 0;
  /// Takes each whole input before it is carried out.
  virtual void remember(llvm::StringRef /*input*/) {}
  /// Moves to a new line, unless the cursor is at the start of one.
  virtual void leaveUnfinishedLine() {}
};

/// Reads standard input as it comes, without prompts.
std::unique_ptr<LineReader> makePipeReader();

/// Given a line up to the cursor, the word that ends there and what it could become.
struct Completions {
  llvm::StringRef word;
  std::vector<std::string> choices;
};
using Completer = std::function<Completions(llvm::StringRef line)>;

/// Reads from a terminal. Warnings go to `diagnostics`, which must outlive the editor.
llvm::Expected<std::unique_ptr<LineReader>> makeLineEditor(llvm::StringRef language, Completer completer,
                                                           Diagnostics& diagnostics);

} // namespace trefoil::repl
