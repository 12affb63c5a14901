#include "c/preprocess/builtin_macros.h"

#include "c/lex/literals.h"
#include "c/preprocess/directives.h"
#include "c/preprocess/messages.h"
#include "c/preprocess/pragmas.h"
#include "c/tree/attributes.h"
#include "c/tree/builtins.h"

#include <llvm/Support/Chrono.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <ctime>

namespace trefoil::c {
namespace {

using enum BuiltinMacro;

constexpr std::pair<llvm::StringRef, BuiltinMacro> BuiltinMacros[] = {
    {"__FILE__", File},
    {"__FILE_NAME__", FileName},
    {"__BASE_FILE__", BaseFile},
    {"__LINE__", Line},
    {"__COUNTER__", Counter},
    {"__INCLUDE_LEVEL__", IncludeLevel},
    {"__DATE__", Date},
    {"__TIME__", Time},
    {"__TIMESTAMP__", Timestamp},
    {"_Pragma", Pragma},
    {"__has_include", HasInclude},
    {"__has_include_next", HasIncludeNext},
    {"__has_attribute", HasAttribute},
    {"__has_c_attribute", HasCAttribute},
    {"__has_builtin", HasBuiltin},
    {"__has_feature", HasFeature},
    {"__has_extension", HasExtension},
    {"__is_identifier", IsIdentifier},
    {"__has_constexpr_builtin", HasNothing},
    {"__has_declspec_attribute", HasNothing},
    {"__has_warning", HasNothing},
    {"__building_module", HasNothing},
};

/// SOURCE_DATE_EPOCH fixes the time, for reproducible builds.
std::string formatTime(std::time_t time, const char* format) {
  const std::optional<std::string> fixed = llvm::sys::Process::GetEnv("SOURCE_DATE_EPOCH");
  std::tm parts{};
  if (fixed && !llvm::StringRef(*fixed).getAsInteger(10, time))
    gmtime_r(&time, &parts);
  else
    localtime_r(&time, &parts);
  char text[64];
  return {text, std::strftime(text, sizeof text, format, &parts)};
}

std::time_t modificationTime(llvm::StringRef path) {
  llvm::sys::fs::file_status status;
  return llvm::sys::fs::status(path, status) ? 0 : llvm::sys::toTimeT(status.getLastModificationTime());
}

bool hasFeature(llvm::StringRef name, bool isC11OrExtension) {
  if (llvm::is_contained({"attribute_deprecated_with_message", "enumerator_attributes"}, name)) return true;
  return isC11OrExtension &&
         llvm::is_contained(
             {"c_alignas", "c_alignof", "c_generic_selections", "c_static_assert", "c_thread_local"}, name);
}

/// Reads up to the `)` that ends an operand.
TokenBuffer readOperand(Preprocessor& preprocessor, const Token& name, bool expands) {
  TokenBuffer tokens;
  for (int depth = 0;;) {
    const Token token = expands ? preprocessor.next() : preprocessor.nextUnexpanded();
    if (token.isEnd()) {
      preprocessor.unreadEnd(token);
      preprocessor.env.diagnostics.report(name, msg::UnterminatedMacroCall, name.name);
    }
    depth += token.is(TokenKind::LeftParen) - token.is(TokenKind::RightParen);
    if (token.isEnd() || depth < 0) return tokens;
    tokens.push_back(token);
  }
}

std::optional<Token> runPragmaOperator(Preprocessor& preprocessor, const Token& name) {
  Environment& env = preprocessor.env;
  const TokenBuffer operand = readOperand(preprocessor, name, /*expands=*/true);
  if (operand.size() != 1 || !operand[0].is(TokenKind::String)) {
    env.diagnostics.report(name, msg::PragmaNeedsString);
    return std::nullopt;
  }
  const llvm::StringRef escaped = operand[0].text().split('"').second.drop_back();
  std::string text;
  for (size_t i = 0; i < escaped.size(); ++i) {
    if (escaped[i] == '\\' && (escaped[i + 1] == '\\' || escaped[i + 1] == '"')) ++i;
    text += escaped[i];
  }
  return runPragma(preprocessor, Lexer::forLine(env, env.arena.copyText(text), name.location), name.location);
}

bool hasInclude(Preprocessor& preprocessor, const Token& name, bool isNext) {
  const std::optional<HeaderSearch::Request> request = readHeaderRequest(preprocessor, isNext);
  if (!request) return false;
  readOperand(preprocessor, name, /*expands=*/false);
  const FoundHeader found = preprocessor.headers.find(*request, preprocessor.files.current());
  return found.header && (!found.isSystem || unsupportedFeatureOf(request->name).empty());
}

unsigned answerQuery(Preprocessor& preprocessor, const Token& name, BuiltinMacro query) {
  if (query == HasInclude || query == HasIncludeNext)
    return hasInclude(preprocessor, name, query == HasIncludeNext);
  const TokenBuffer operand =
      readOperand(preprocessor, name, query == HasAttribute || query == HasCAttribute);
  if (operand.empty() || !operand.back().isName()) return 0;
  const Token& word = operand.back();
  switch (query) {
  case HasAttribute: return isSupported(findAttribute("gnu", word.text()));
  case HasCAttribute:
    if (operand.size() == 1) return standardAttributeVersion(word.text());
    return isSupported(findAttribute(operand[0].text(), word.text()));
  case HasBuiltin: return word.kind >= TokenKind::BuiltinVaArg || findBuiltin(word.text());
  case HasFeature: return hasFeature(withoutUnderscores(word.text()), preprocessor.env.dialect.isC11());
  case HasExtension: return hasFeature(withoutUnderscores(word.text()), true);
  case IsIdentifier: return word.is(TokenKind::Identifier);
  default: return 0;
  }
}

} // namespace

void declareBuiltinMacros(Environment& env) {
  for (const auto& [name, kind] : BuiltinMacros)
    env.names.intern(name)->macro =
        env.arena.make<Macro>(Macro{.builtin = kind, .isFunctionLike = kind >= Pragma});
}

std::optional<Token> expandBuiltinMacro(Preprocessor& preprocessor, const Token& name, BuiltinMacro macro) {
  Environment& env = preprocessor.env;
  const auto string = [&](llvm::StringRef text) {
    return Token::withText(env.arena, TokenKind::String, name.location, quoted(text));
  };
  const auto number = [&](uint64_t value) {
    return Token::withText(env.arena, TokenKind::Number, name.location, std::to_string(value));
  };
  if (macro >= Pragma) preprocessor.nextUnexpanded();

  switch (macro) {
  case File: return string(env.sources.positionOf(name.location).path);
  case FileName: return string(llvm::sys::path::filename(env.sources.positionOf(name.location).path));
  case BaseFile: return string(preprocessor.files.outermost().path);
  case Line: return number(env.sources.positionOf(name.location).line);
  case Counter: return number(preprocessor.counter++);
  case IncludeLevel: return number(preprocessor.files.depth() - 1);
  case Date: return string(formatTime(preprocessor.startTime, "%b %e %Y"));
  case Time: return string(formatTime(preprocessor.startTime, "%H:%M:%S"));
  case Timestamp:
    return string(formatTime(modificationTime(preprocessor.files.current().path), "%a %b %e %H:%M:%S %Y"));
  case Pragma: return runPragmaOperator(preprocessor, name);
  default: return number(answerQuery(preprocessor, name, macro));
  }
}

} // namespace trefoil::c
