#pragma once

#include "c/environment.h"
#include "c/lex/lexer.h"

namespace trefoil::c {

/// A macro whose expansion is computed.
enum class BuiltinMacro : uint8_t {
  None,
  File,
  FileName,
  BaseFile,
  Line,
  Counter,
  IncludeLevel,
  Date,
  Time,
  Timestamp,
  Pragma,
  HasInclude,
  HasIncludeNext,
  HasEmbed,
  HasAttribute,
  HasCAttribute,
  HasBuiltin,
  HasFeature,
  HasExtension,
  HasWarning,
  IsIdentifier,
  IsTargetArchitecture,
  IsTargetVendor,
  IsTargetSystem,
  IsTargetEnvironment,
  HasNothing, ///< A query, such as __has_declspec_attribute, to which the answer is always no.
};

/// Headers define far more macros than a program uses, so the body stays text until the first use.
struct Macro {
  Location definition;
  Location bodyStart;
  const char* bodyText = nullptr;
  const Token* tokens = nullptr;
  Name* const* parameterNames = nullptr;
  uint32_t bodyLength = 0;
  uint32_t tokenCount = 0;
  uint16_t parameterCount = 0; ///< The variable arguments count as one.
  BuiltinMacro builtin = BuiltinMacro::None;
  bool isFunctionLike : 1 = false;
  bool isVariadic : 1 = false;
  bool isLexed : 1 = false;
  bool pastes : 1 = false;
  bool isExpanding = false;

  llvm::ArrayRef<Name*> parameters() const { return {parameterNames, parameterCount}; }
  SourceRange bodyRange() const { return {bodyStart, bodyStart + bodyLength}; }

  /// The tokens of the body, with `#` and `##` turned into flags and parameters into their indices.
  llvm::ArrayRef<Token> body(Environment& env) {
    if (LLVM_UNLIKELY(!isLexed)) lexBody(env);
    return {tokens, tokenCount};
  }
  void lexBody(Environment& env);
};

/// Reads the name after #define, #undef, #ifdef or `defined`. Null after an error.
Name* checkMacroName(Environment& env, const Token& token);

/// Carries out #define; `lexer` stands after the macro's name, which is `token`.
void defineMacro(Environment& env, const Token& token, Lexer& lexer);

} // namespace trefoil::c
