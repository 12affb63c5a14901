#pragma once

#include "c/lex/lexer.h"
#include "c/preprocess/header_search.h"

#include <functional>

namespace trefoil::c {

/// An #if whose #endif has not been reached.
struct Conditional {
  SourceRange opening;
  bool wasTaken = false;
  bool sawElse = false;
  Name* guard = nullptr; ///< Set while this may be an include guard around the whole file.
};

/// The files being read, each included by the one before.
class FileStack {
public:
  struct OpenFile : FoundHeader {
    Location firstToken;
    llvm::SmallVector<Conditional, 4> conditionals;
    Lexer includer; ///< Where to go on when this file ends.
  };

  /// The numbers are those of the flags in a line marker.
  enum class Change : uint8_t { Renumbered = 0, Entered = 1, Returned = 2 };

  explicit FileStack(Environment& env) : lexer(env, env.arena.copyText(""), {}), env_(env) {}

  void enter(const FoundHeader& header, Mark directive);
  /// Returns false, and stays at the end, if this is the outermost file.
  bool leave();
  /// Makes the line after the current directive count as `line` of `path`.
  void renumber(uint32_t line, llvm::StringRef path, bool isSystem);

  OpenFile& current() { return open_.back(); }
  OpenFile& outermost() { return open_.front(); }
  size_t depth() const { return open_.size(); }

  /// Reads the innermost file.
  Lexer lexer;
  /// Told of each place from which the text no longer simply follows on.
  std::function<void(Change, Location)> observer;
  /// What __FILE__ gives until the next such place, once it has been asked for.
  std::optional<Token> nameLiteral;

private:
  void announce(Change change, Location location) {
    nameLiteral.reset();
    if (observer) observer(change, location);
  }
  Location nextLine() const { return lexer.location() + (*lexer.remainingText() == '\n'); }

  Environment& env_;
  std::vector<OpenFile> open_;
};

} // namespace trefoil::c
