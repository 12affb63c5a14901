#pragma once

#include "c/dialect.h"
#include "support/location.h"
#include "support/name_table.h"

#include <string>

namespace trefoil::c {

struct Binding;
struct Macro;

enum class TokenKind : uint8_t {
  EndOfFile,
  EndOfDirective,
  Directive,      ///< A `#` that begins a line.
  MacroParameter, ///< Only in the body of a macro.
  VaOpt,          ///< Likewise.
  Number,
  Character,
  String,
  Stray,  ///< A character that begins no token, or a literal with no closing quote.
  Pragma, ///< A pragma for the parser. Its text is what follows `#pragma`.
#define PUNCTUATOR(kind, spelling) kind,
#include "c/lex/token_kinds.def"
  Identifier,
#define KEYWORD(kind, spelling, when) kind,
#include "c/lex/token_kinds.def"
};

enum class DirectiveKind : uint8_t {
  None,
  If,
  Ifdef,
  Ifndef,
  Elif,
  Elifdef,
  Elifndef,
  Else,
  Endif,
  Include,
  IncludeNext,
  Embed,
  Define,
  Undef,
  Line,
  Error,
  Warning,
  Pragma,
  Ident,
};

/// All that a name stands for at the moment, so that no stage has to look it up a second time.
struct NameMeaning {
  Macro* macro = nullptr;
  Binding* ordinary = nullptr; ///< The innermost variable, function, typedef or enumerator.
  Binding* tag = nullptr;
  TokenKind keyword = TokenKind::Identifier;
  DirectiveKind directive = DirectiveKind::None;
  uint32_t listStamp = 0; ///< The last list that held this name; finds a repeated member in one step.
};
using Names = NameTable<NameMeaning>;
using Name = Names::Entry;

/// The text of a name that begins at `location`. It is empty where there is no name.
inline SourceRange rangeOfName(const Name* name, Location location) {
  return {location, location + (name ? name->length : 0)};
}

void declareKeywords(Names& names, const Dialect& dialect);

struct Token {
  enum Flag : uint8_t {
    StartOfLine = 1,
    LeadingSpace = 2,
    Spacing = StartOfLine | LeadingSpace,
    NoExpand = 4, ///< Named a macro during that macro's own expansion, so it never expands.
    // In the body of a macro:
    PasteAfter = 8,
    Stringize = 16,
    Unexpanded = 32, ///< An operand of `##`.
  };
  /// A text this long or longer has its true length stored just before it.
  static constexpr uint16_t LongText = UINT16_MAX;

  TokenKind kind = TokenKind::EndOfFile;
  uint8_t flags = 0;
  uint16_t length = 0;
  Location location;
  union {
    const char* characters = nullptr;
    Name* name;
    size_t number; ///< The index of a MacroParameter; how many tokens a VaOpt holds.
  };

  /// A token with its own copy of `text`.
  static Token withText(Arena& arena, TokenKind kind, Location location, llvm::StringRef text);

  bool is(TokenKind other) const { return kind == other; }
  bool isName() const { return kind >= TokenKind::Identifier; }
  bool isEnd() const { return kind <= TokenKind::EndOfDirective; }
  SourceRange range() const { return {location, location + length}; }
  operator Mark() const { return range(); }

  llvm::StringRef text() const {
    if (isName()) return name->text();
    if (LLVM_LIKELY(length != LongText)) return {characters, length};
    return {characters, llvm::support::endian::read32le(characters - sizeof(uint32_t))};
  }
};
static_assert(sizeof(Token) == 16, "a token travels in two registers");

/// The usual spelling of a punctuator or keyword.
llvm::StringRef spelling(TokenKind kind);

/// How tightly a binary operator binds, from 1 for `||` up; 0 for any other token.
constexpr int binaryPrecedence(TokenKind kind) {
  using enum TokenKind;
  switch (kind) {
  case Star:
  case Slash:
  case Percent: return 10;
  case Plus:
  case Minus: return 9;
  case LessLess:
  case GreaterGreater: return 8;
  case Less:
  case Greater:
  case LessEqual:
  case GreaterEqual: return 7;
  case EqualEqual:
  case ExclaimEqual: return 6;
  case Amp: return 5;
  case Caret: return 4;
  case Pipe: return 3;
  case AmpAmp: return 2;
  case PipePipe: return 1;
  default: return 0;
  }
}

constexpr bool isComparison(TokenKind kind) {
  return kind >= TokenKind::Less && kind <= TokenKind::ExclaimEqual;
}
constexpr bool isShift(TokenKind kind) {
  return kind == TokenKind::LessLess || kind == TokenKind::GreaterGreater;
}
constexpr bool worksOnFloats(TokenKind op) {
  using enum TokenKind;
  return op == Plus || op == Minus || op == Star || op == Slash || isComparison(op);
}
constexpr bool isAssignment(TokenKind kind) {
  return kind >= TokenKind::StarEqual && kind <= TokenKind::Equal;
}

/// `+` for `+=`.
constexpr TokenKind operatorOfAssignment(TokenKind kind) {
  return static_cast<TokenKind>(static_cast<int>(kind) - static_cast<int>(TokenKind::StarEqual) +
                                static_cast<int>(TokenKind::Star));
}

inline std::string diagnosticText(const Name* name) { return name ? name->text().str() : "(unnamed)"; }
inline std::string diagnosticText(TokenKind kind) { return spelling(kind).str(); }
/// The token in quotes, or words such as "the end of the file".
std::string diagnosticText(const Token& token);

} // namespace trefoil::c
