#include "c/preprocess/directives.h"

#include "c/lex/literals.h"
#include "c/preprocess/conditionals.h"
#include "c/preprocess/messages.h"
#include "c/preprocess/pragmas.h"
#include "support/nearest_name.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

constexpr std::pair<llvm::StringRef, DirectiveKind> Directives[] = {
    {"if", DirectiveKind::If},           {"ifdef", DirectiveKind::Ifdef},
    {"ifndef", DirectiveKind::Ifndef},   {"elif", DirectiveKind::Elif},
    {"elifdef", DirectiveKind::Elifdef}, {"elifndef", DirectiveKind::Elifndef},
    {"else", DirectiveKind::Else},       {"endif", DirectiveKind::Endif},
    {"include", DirectiveKind::Include}, {"include_next", DirectiveKind::IncludeNext},
    {"embed", DirectiveKind::Embed},     {"define", DirectiveKind::Define},
    {"undef", DirectiveKind::Undef},     {"line", DirectiveKind::Line},
    {"error", DirectiveKind::Error},     {"warning", DirectiveKind::Warning},
    {"pragma", DirectiveKind::Pragma},   {"ident", DirectiveKind::Ident},
    {"sccs", DirectiveKind::Ident},
};

void include(Preprocessor& preprocessor, const Token& word) {
  const std::optional<HeaderSearch::Request> request =
      readHeaderRequest(preprocessor, word.name->directive == DirectiveKind::IncludeNext);
  Diagnostics& diagnostics = preprocessor.env.diagnostics;
  if (!request) return diagnostics.giveUp();
  expectEndOfDirective(preprocessor, word);
  preprocessor.finishDirective();

  const FoundHeader found = preprocessor.headers.findToInclude(*request, preprocessor.files.current());
  if (!found.header) {
    diagnostics.report(request->mark, msg::HeaderNotFound, request->name);
    return diagnostics.giveUp();
  }
  if (isUnsupportedHeader(*request, found)) {
    diagnostics.report(request->mark, msg::Unsupported, "the intrinsics of <" + request->name.str() + ">");
    return diagnostics.giveUp();
  }
  const Header& header = *found.header;
  // The texts alone do not tell whether two paths lead to one file.
  if (header.isOnce)
    preprocessor.env.sources.dependOn(("once " + request->name).str());
  else if (!(header.guard && header.guard->macro))
    preprocessor.files.enter(found, request->mark);
}

/// `#line 7 "file"`, or the line marker `# 7 "file" flags`.
void renumber(Preprocessor& preprocessor, const Token& number, bool isMarker) {
  Environment& env = preprocessor.env;
  uint32_t line = 0;
  std::string digits = number.text().str();
  std::erase(digits, '\'');
  if (!number.is(TokenKind::Number) || llvm::StringRef(digits).getAsInteger(10, line)) {
    env.diagnostics.report(number, msg::Expected, "a line number", number);
    return;
  }
  Position position = env.sources.positionOf(preprocessor.files.lexer.location());
  if (Token token = preprocessor.next(); !token.isEnd()) {
    if (!token.is(TokenKind::String) || token.text()[0] != '"') {
      env.diagnostics.report(token, msg::Expected, "a file name in quotes", token);
      return;
    }
    position.path = readString(env, token).bytes;
    if (isMarker) position.isSystem = false;
    while (isMarker && (token = preprocessor.next()).is(TokenKind::Number))
      position.isSystem |= token.text() == "3";
  }
  preprocessor.files.renumber(line, position.path, position.isSystem);
}

/// #define or #undef
void changeMacro(Preprocessor& preprocessor, const Token& word) {
  Environment& env = preprocessor.env;
  const Token token = preprocessor.files.lexer.next();
  Name* name = checkMacroName(env, token);
  if (!name) return;
  if (name->text() == "defined") {
    env.diagnostics.report(token, msg::ReservedMacroName, name);
    return;
  }
  if (name->macro && name->macro->builtin != BuiltinMacro::None)
    env.diagnostics.report(token, msg::BuiltinMacroChanged, name);
  if (word.name->directive == DirectiveKind::Define) {
    defineMacro(env, token, preprocessor.files.lexer);
  } else {
    env.undo.remember(name->macro);
    name->macro = nullptr;
    expectEndOfDirective(preprocessor, word);
  }
  if (preprocessor.macroObserver) preprocessor.macroObserver(token);
}

void reportUnknown(Environment& env, const Token& word) {
  NearestName nearest(word.text());
  for (const auto& [name, kind] : Directives) nearest.consider(name);
  env.diagnostics.report(word, msg::UnknownDirective, word.text()).fix(nearest.best());
}

} // namespace

void declareDirectives(Names& names) {
  for (const auto& [name, kind] : Directives) names.intern(name)->directive = kind;
}

void expectEndOfDirective(Preprocessor& preprocessor, const Token& word) {
  if (const Token token = preprocessor.nextUnexpanded(); !token.isEnd())
    preprocessor.env.diagnostics.report(token, msg::ExtraTokens, word.text());
}

bool isUnsupportedHeader(const HeaderSearch::Request& request, const FoundHeader& found) {
  return found.isSystem && llvm::is_contained({"arm_neon.h", "arm_acle.h", "arm_sve.h", "arm_sme.h",
                                               "arm_fp16.h", "arm_bf16.h"},
                                              request.name);
}

std::optional<HeaderSearch::Request> readHeaderRequest(Preprocessor& preprocessor, bool isNext) {
  const std::optional<Token> written =
      preprocessor.isReadingFile() ? preprocessor.files.lexer.headerName() : std::nullopt;
  const Token first = written ? *written : preprocessor.next();
  if (const llvm::StringRef text = first.text();
      first.is(TokenKind::String) && text.size() > 2 && !llvm::isAlpha(text[0]))
    return HeaderSearch::Request{text.drop_front().drop_back(), text[0] == '"', isNext, first};

  Token token = first;
  if (first.is(TokenKind::Less)) {
    std::string name;
    for (token = preprocessor.next(); !token.isEnd() && !token.is(TokenKind::Greater);
         token = preprocessor.next())
      name += (!name.empty() && (token.flags & Token::Spacing) ? " " : "") + token.text().str();
    if (!token.isEnd())
      return HeaderSearch::Request{preprocessor.env.arena.copyText(name), false, isNext, first};
  }
  preprocessor.unreadEnd(token);
  preprocessor.env.diagnostics.report(token, msg::Expected,
                                      first.is(TokenKind::Less) ? "'>'" : "<header> or \"header\"", token);
  return std::nullopt;
}

std::optional<Token> runDirective(Preprocessor& preprocessor, const Token& hash) {
  Environment& env = preprocessor.env;
  if (LLVM_UNLIKELY(!preprocessor.embedding.bytes.empty())) {
    continueEmbed(preprocessor);
    return std::nullopt;
  }
  Lexer& lexer = preprocessor.files.lexer;
  lexer.beginDirective();
  const Token word = lexer.next();
  std::optional<Token> result;

  using enum DirectiveKind;
  switch (word.isName() ? word.name->directive : None) {
  case If:
  case Ifdef:
  case Ifndef:
  case Elif:
  case Elifdef:
  case Elifndef:
  case Else:
  case Endif: runConditional(preprocessor, hash, word); return std::nullopt;
  case Include:
  case IncludeNext: include(preprocessor, word); return std::nullopt;
  case Define:
  case Undef: changeMacro(preprocessor, word); break;
  case Line: renumber(preprocessor, preprocessor.next(), /*isMarker=*/false); break;
  case Error: env.diagnostics.report(word, msg::UserError, lexer.skipLine().text.trim()); break;
  case Warning: env.diagnostics.report(word, msg::UserWarning, lexer.skipLine().text.trim()); break;
  case Pragma: result = runPragma(preprocessor, lexer, word.location); break;
  case Embed: runEmbed(preprocessor, word); return std::nullopt;
  case Ident: break;
  case None:
    // To an assembler the line is a comment.
    if (env.source.isAssembly) break;
    if (word.is(TokenKind::Number))
      renumber(preprocessor, word, /*isMarker=*/true);
    else if (!word.isEnd())
      reportUnknown(env, word);
    break;
  }
  preprocessor.finishDirective();
  return result;
}

} // namespace trefoil::c
