#include "scheme/read/source_reader.h"

#include "datum/reader.h"
#include "scheme/read/messages.h"
#include "scheme/read/syntax_builder.h"
#include "support/activity.h"
#include "support/observer.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

namespace trefoil::scheme {
namespace {

using datum::ReadError;
using datum::Token;

/// The text without a first line such as `#!/usr/bin/env trefoil`, and where that text begins.
struct Source {
  llvm::StringRef text;
  Location start;

  Source(llvm::StringRef whole, Location wholeStart) : text(whole), start(wholeStart) {
    if (!whole.starts_with("#!") || whole.starts_with_insensitive("#!fold-case") ||
        whole.starts_with_insensitive("#!no-fold-case"))
      return;
    text = whole.substr(whole.find('\n'));
    start = start + (whole.size() - text.size());
  }

  datum::Input input(bool foldsCase = false) const {
    return {.next = text.begin(), .end = text.end(), .foldsCase = foldsCase};
  }
};

/// Gives up afterwards: with a part of the text missing, further errors would be noise.
void report(const ReadError& error, const Source& source, const ReadContext& context) {
  const SyntaxBuilder places(context.arena, context.names, source.start);
  auto report = context.diagnostics.report(places.rangeOf(error.span), msg::Unreadable, error.message());
  if (error.problem == ReadError::Problem::WrongCloser) {
    report.note(places.rangeOf(error.opener), msg::OpenedHere);
  } else if (error.problem == ReadError::Problem::UnclosedList) {
    const size_t newline = source.text.find("\n(", error.span.end);
    if (newline != llvm::StringRef::npos)
      report.note(places.rangeOf({newline + 1, newline + 2}), msg::ProbableEnd);
  }
  context.diagnostics.giveUp();
}

llvm::StringRef kindOf(const Token& token) {
  switch (token.kind) {
  case Token::Kind::Word:
    return token.word.isFixnum() ? "number" : token.word.isCharacter() ? "character" : "boolean";
  case Token::Kind::Flonum:
  case Token::Kind::Number: return "number";
  case Token::Kind::String: return "string";
  case Token::Kind::Symbol: return "identifier";
  case Token::Kind::Label:
  case Token::Kind::LabelUse: return "label";
  default: return "punctuation";
  }
}

} // namespace

std::vector<const Syntax*> readAll(llvm::StringRef text, Location start, const ReadContext& context,
                                   bool foldsCase) {
  const Source source(text, start);
  datum::Input input = source.input(foldsCase);
  SyntaxBuilder builder(context.arena, context.names, source.start);
  datum::Reader reader(input, builder);
  const Activity activity([&](llvm::raw_ostream& out) {
    describePlace(context.sources, source.start + (input.next - source.text.begin()), out);
  });
  std::vector<const Syntax*> data;
  while (const auto datum = reader.read()) data.push_back(*datum);
  if (!reader.error()) return data;
  report(reader.error(), source, context);
  return {};
}

bool isComplete(llvm::StringRef text) {
  Arena arena;
  Names names(arena);
  datum::Input input = Source(text, {}).input();
  SyntaxBuilder builder(arena, names, {});
  datum::Reader reader(input, builder);
  while (reader.read()) continue;
  return !reader.error().needsMoreInput();
}

std::optional<int> bracketsOpenedBy(llvm::StringRef lines) {
  datum::Input input = Source(lines, {}).input();
  datum::Lexer lexer(input);
  int count = 0;
  for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next()) {
    // No later line mends any other mistake, so that closes everything.
    if (token.kind == Token::Kind::Error)
      return lexer.error().needsMoreInput() ? std::nullopt : std::optional(INT_MIN / 2);
    if (token.closer != 0) count += token.kind == Token::Kind::Close ? -1 : 1;
  }
  return count;
}

void printTokens(llvm::StringRef text, Location start, const ReadContext& context, llvm::raw_ostream& out,
                 Observer* observer) {
  const Source source(text, start);
  datum::Input input = source.input();
  datum::Lexer lexer(input);
  for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next()) {
    if (token.kind == Token::Kind::Error) return report(lexer.error(), source, context);
    const SourceRange range{source.start + token.span.begin, source.start + token.span.end};
    const OriginScope origin(observer, out, range);
    const Position position = context.sources.positionOf(range.begin);
    out << llvm::formatv("{0,-7} {1,-11} ", llvm::formatv("{0}:{1}", position.line, position.column),
                         kindOf(token));
    for (const char byte : source.text.slice(token.span.begin, token.span.end)) {
      if (byte == '\n')
        out << "\\n";
      else
        out << byte;
    }
    out << '\n';
  }
}

} // namespace trefoil::scheme
