#include "c/preprocess/builtin_macros.h"

#include "c/lex/literals.h"
#include "c/preprocess/directives.h"
#include "c/preprocess/messages.h"
#include "c/preprocess/pragmas.h"
#include "c/tree/attributes.h"
#include "c/tree/builtins.h"
#include "support/diagnostic_policy.h"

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
    {"__has_embed", HasEmbed},
    {"__has_attribute", HasAttribute},
    {"__has_c_attribute", HasCAttribute},
    {"__has_builtin", HasBuiltin},
    {"__has_feature", HasFeature},
    {"__has_extension", HasExtension},
    {"__has_warning", HasWarning},
    {"__is_identifier", IsIdentifier},
    {"__is_target_arch", IsTargetArchitecture},
    {"__is_target_vendor", IsTargetVendor},
    {"__is_target_os", IsTargetSystem},
    {"__is_target_environment", IsTargetEnvironment},
    {"__has_constexpr_builtin", HasNothing},
    {"__has_declspec_attribute", HasNothing},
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

bool isC11Feature(llvm::StringRef name) {
  return llvm::is_contained(
      {"c_alignas", "c_alignof", "c_atomic", "c_generic_selections", "c_static_assert", "c_thread_local"},
      name);
}

bool hasFeature(const Environment& env, llvm::StringRef name) {
  if (name == "address_sanitizer") return env.code.instrumentation.checksAddresses;
  if (name == "c_fixed_enum") return env.dialect.isC23();
  if (isC11Feature(name)) return env.dialect.isC11();
  return llvm::is_contained({"attribute_deprecated_with_message", "attribute_unavailable_with_message",
                             "attribute_ext_vector_type", "attribute_overloadable", "tls",
                             "enumerator_attributes"},
                            name);
}

/// What is there in every dialect, even if the standard chosen lacks it.
bool hasExtension(const Environment& env, llvm::StringRef name) {
  return hasFeature(env, name) || isC11Feature(name) ||
         llvm::is_contained({"c_attributes", "c_fixed_enum", "c_generic_selection_with_controlling_type",
                             "pragma_clang_attribute_namespaces", "statement_attributes_with_gnu_syntax",
                             "gnu_asm", "gnu_asm_goto_with_outputs", "gnu_asm_goto_with_outputs_full",
                             "overloadable_unmarked"},
                            name);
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
  return found.header && !isUnsupportedHeader(*request, found);
}

bool hasWarning(Environment& env, llvm::ArrayRef<Token> operand) {
  if (!llvm::all_of(operand, [](const Token& token) { return token.is(TokenKind::String); })) return false;
  llvm::StringRef option = readString(env, operand).bytes;
  return option.consume_front("-W") && isKnownWarning(option);
}

bool isTarget(const llvm::Triple& target, BuiltinMacro query, llvm::StringRef part) {
  const std::string name = part.lower();
  switch (query) {
  case IsTargetArchitecture: return llvm::Triple(name, "", "").getArch() == target.getArch();
  case IsTargetVendor: return name == target.getVendorName();
  case IsTargetSystem: return llvm::Triple("", "", name).getOS() == target.getOS();
  default: return name == target.getEnvironmentName();
  }
}

unsigned answerQuery(Preprocessor& preprocessor, const Token& name, BuiltinMacro query) {
  if (query == HasInclude || query == HasIncludeNext)
    return hasInclude(preprocessor, name, query == HasIncludeNext);
  if (query == HasEmbed) return hasEmbed(preprocessor);
  Environment& env = preprocessor.env;
  const TokenBuffer operand =
      readOperand(preprocessor, name, query == HasAttribute || query == HasCAttribute);
  if (query == HasWarning) return !operand.empty() && hasWarning(env, operand);
  if (operand.empty() || !operand.back().isName()) return 0;
  const Token& word = operand.back();
  switch (query) {
  case HasAttribute: return isSupported(findAttribute("gnu", word.text()));
  case HasCAttribute:
    if (operand.size() == 1) return standardAttributeVersion(word.text());
    return isSupported(findAttribute(operand[0].text(), word.text()));
  case HasBuiltin: return word.kind >= TokenKind::BuiltinVaArg || hasBuiltin(word.text(), env.target);
  case HasFeature: return hasFeature(env, withoutUnderscores(word.text()));
  case HasExtension: return hasExtension(env, withoutUnderscores(word.text()));
  case IsIdentifier: return word.is(TokenKind::Identifier);
  case HasNothing: return 0;
  default: return isTarget(env.target.triple, query, word.text());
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
  const auto time = [&](std::time_t moment, const char* format) {
    const std::string text = formatTime(moment, format);
    env.sources.dependOn(text);
    return string(text);
  };
  if (macro >= Pragma) preprocessor.nextUnexpanded();

  switch (macro) {
  case File: {
    std::optional<Token>& literal = preprocessor.files.nameLiteral;
    if (!literal) literal = string(env.code.macroPaths.apply(env.sources.positionOf(name.location).path));
    literal->location = name.location;
    return literal;
  }
  case FileName: return string(llvm::sys::path::filename(env.sources.positionOf(name.location).path));
  case BaseFile: return string(env.code.macroPaths.apply(preprocessor.files.outermost().path));
  case Line: return number(env.sources.positionOf(name.location).line);
  case Counter: return number(preprocessor.counter++);
  case IncludeLevel: return number(preprocessor.files.depth() - 1);
  case Date: return time(preprocessor.startTime, "%b %e %Y");
  case Time: return time(preprocessor.startTime, "%H:%M:%S");
  case Timestamp: return time(modificationTime(preprocessor.files.current().path), "%a %b %e %H:%M:%S %Y");
  case Pragma: return runPragmaOperator(preprocessor, name);
  default: return number(answerQuery(preprocessor, name, macro));
  }
}

} // namespace trefoil::c
