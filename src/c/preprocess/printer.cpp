#include "c/preprocess/printer.h"

#include "c/lex/literals.h"
#include "c/preprocess/preprocessor.h"
#include "support/observer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

namespace trefoil::c {
namespace {

/// Whether two tokens might read differently with no space between them.
bool couldMerge(const Token& left, const Token& right) {
  if (left.range().end == right.location) return false;
  const char last = left.text().back();
  const char first = right.text().front();
  const bool rightIsWord = right.isName() || llvm::isAlnum(first);
  if (left.isName()) return rightIsWord || first == '"' || first == '\'';
  if (left.is(TokenKind::Number))
    return rightIsWord || first == '.' || first == '\'' ||
           ((first == '+' || first == '-') && llvm::isAlpha(last));
  if (last == '.') return first == '.' || llvm::isDigit(first);
  if (!llvm::StringRef("+-*/%&|^<>=!#:").contains(last)) return false;
  const char pair[] = {last, first};
  return first == '=' || (first == last && first != '*' && first != '!') ||
         llvm::is_contained({"->", "/*", "<:", "<%", ":>", "%>", "%:", ":%"}, llvm::StringRef(pair, 2));
}

/// Keeps the output on the same line as the source, with line markers where blank lines will not do.
class TextPrinter {
public:
  TextPrinter(Environment& env, llvm::raw_ostream& out) : env_(env), out_(out) {}

  void fileChanged(FileStack::Change change, Location location) {
    // The main file is not included by anything.
    const bool isFirst = std::exchange(isFirstMarker_, false);
    printMarker(env_.sources.positionOf(location), isFirst ? 0 : static_cast<int>(change));
  }

  void print(const Token& token) {
    const bool isPragma = token.is(TokenKind::Pragma);
    if (isPragma) endLine();
    if ((token.flags & Token::StartOfLine) || !previous_)
      moveTo(env_.sources.positionOf(token.location), isPragma);
    if (previous_ && ((token.flags & Token::Spacing) || needsSpace(*previous_, token))) out_ << ' ';
    {
      const OriginScope origin(env_.observer, out_, token);
      out_ << (isPragma ? "#pragma " : "") << token.text();
    }
    previous_ = token;
    if (isPragma) endLine();
  }

  /// Ends the line, and goes to that of a directive which the caller prints.
  void beginDirective(Location location) {
    endLine();
    moveTo(env_.sources.positionOf(location), /*isDirective=*/true);
    ++line_;
  }

  void endLine() {
    if (!previous_) return;
    out_ << '\n';
    ++line_;
    previous_.reset();
  }

private:
  static constexpr uint32_t MaxBlankLines = 8;

  /// An assembler reads `.L` pasted to `1`, or `%` before a macro, as one token, and it is meant to.
  bool needsSpace(const Token& left, const Token& right) const {
    return couldMerge(left, right) && (!env_.source.isAssembly || (left.isName() && right.isName()));
  }

  void moveTo(const Position& position, bool isDirective) {
    if (previous_ && position.line == line_) return;
    endLine();
    if (position.line - line_ > MaxBlankLines) printMarker(position, 0);
    for (; line_ < position.line; ++line_)
      if (env_.source.lineMarkers) out_ << '\n';
    if (!isDirective) out_.indent(position.column - 1);
  }

  void printMarker(const Position& position, int flag) {
    endLine();
    line_ = position.line;
    if (!env_.source.lineMarkers) return;
    out_ << "# " << position.line << ' ' << quoted(position.path);
    if (flag) out_ << ' ' << flag;
    out_ << (position.isSystem ? " 3\n" : "\n");
  }

  Environment& env_;
  llvm::raw_ostream& out_;
  std::optional<Token> previous_; ///< The last token on the current line of output.
  uint32_t line_ = 1;
  bool isFirstMarker_ = true;
};

void printMacro(Environment& env, const Name& name, llvm::raw_ostream& out) {
  const Macro& macro = *name.macro;
  out << "#define " << name.text();
  if (macro.isFunctionLike) {
    llvm::ListSeparator comma(",");
    out << '(';
    for (const Name* parameter : macro.parameters())
      out << comma << (parameter->text() == "__VA_ARGS__" ? "" : parameter->text());
    out << (macro.isVariadic ? "...)" : ")");
  }
  out << ' ';
  Lexer lexer = Lexer::forLine(env, {macro.bodyText, macro.bodyLength}, macro.bodyStart);
  bool isFirst = true;
  for (Token token = lexer.next(); !token.isEnd(); token = lexer.next())
    out << (!std::exchange(isFirst, false) && (token.flags & Token::Spacing) ? " " : "") << token.text();
  out << '\n';
}

void printMacros(Environment& env, llvm::raw_ostream& out) {
  std::vector<const Name*> names;
  env.names.forEach([&](const Name& name) {
    if (name.macro && name.macro->builtin == BuiltinMacro::None) names.push_back(&name);
  });
  std::ranges::sort(names, {}, [](const Name* name) { return std::string_view(name->text()); });
  for (const Name* name : names) printMacro(env, *name, out);
}

llvm::StringRef categoryOf(const Token& token) {
  switch (token.kind) {
  case TokenKind::Identifier: return "identifier";
  case TokenKind::Number: return "number";
  case TokenKind::Character: return "character";
  case TokenKind::String: return "string";
  case TokenKind::Pragma: return "pragma";
  case TokenKind::Stray: return "stray";
  default: return token.isName() ? "keyword" : "punctuator";
  }
}

} // namespace

void printPreprocessed(Environment& env, const SourceText& text, llvm::raw_ostream& out) {
  Preprocessor preprocessor(env);
  TextPrinter printer(env, env.source.listMacros ? llvm::nulls() : out);
  preprocessor.files.observer = std::bind_front(&TextPrinter::fileChanged, &printer);
  if (env.source.keepsDefinitions && !env.source.listMacros)
    preprocessor.macroObserver = [&](const Token& name) {
      printer.beginDirective(name.location);
      if (name.name->macro)
        printMacro(env, *name.name, out);
      else
        out << "#undef " << name.text() << '\n';
    };
  preprocessor.start(text);
  for (Token token = preprocessor.next(); !token.isEnd(); token = preprocessor.next()) printer.print(token);
  printer.endLine();
  if (env.source.listMacros) printMacros(env, out);
}

void printTokens(Environment& env, const SourceText& text, llvm::raw_ostream& out) {
  Preprocessor preprocessor(env);
  preprocessor.start(text);
  for (Token token = preprocessor.next(); !token.isEnd(); token = preprocessor.next()) {
    const Position position = env.sources.positionOf(token.location);
    if (position.isSystem) continue;
    const OriginScope origin(env.observer, out, token);
    const std::string place = (position.path == text.path ? "" : position.path.str() + ":") +
                              std::to_string(position.line) + ":" + std::to_string(position.column);
    out << llvm::left_justify(place, 7) << ' ' << llvm::left_justify(categoryOf(token), 11) << token.text()
        << '\n';
  }
}

} // namespace trefoil::c
