#include "c/preprocess/conditionals.h"

#include "c/preprocess/directives.h"
#include "c/preprocess/messages.h"

namespace trefoil::c {
namespace {

using enum DirectiveKind;

bool opensConditional(DirectiveKind kind) { return kind == If || kind == Ifdef || kind == Ifndef; }
bool continuesConditional(DirectiveKind kind) { return kind >= Elif && kind <= Endif; }

/// The X of `#ifndef X`, `#if !defined X` or `#if !defined(X)`.
Name* guardName(Lexer lexer, DirectiveKind kind) {
  Token token = lexer.next();
  if (kind == Ifndef) return token.isName() ? token.name : nullptr;
  if (kind != If || !token.is(TokenKind::Exclaim) || lexer.next().text() != "defined") return nullptr;
  token = lexer.next();
  if (token.is(TokenKind::LeftParen)) {
    token = lexer.next();
    lexer.next();
  }
  return token.isName() && lexer.next().isEnd() ? token.name : nullptr;
}

bool isGroupWanted(Preprocessor& preprocessor, const Token& word) {
  const DirectiveKind kind = word.name->directive;
  if (kind == If || kind == Elif) return evaluateCondition(preprocessor);
  bool isWanted = true;
  if (kind != Else) {
    const Name* name = checkMacroName(preprocessor.env, preprocessor.files.lexer.next());
    if (!name) return false;
    isWanted = (name->macro != nullptr) == (kind == Ifdef || kind == Elifdef);
  }
  expectEndOfDirective(preprocessor, word);
  return isWanted;
}

/// Skips to the #elif, #else or #endif that ends the current group, and returns that word.
std::optional<Token> skipGroup(Lexer& lexer) {
  for (unsigned depth = 0;; lexer.endDirective()) {
    lexer.skipToDirective();
    if (lexer.next().is(TokenKind::EndOfFile)) return std::nullopt;
    lexer.beginDirective();
    const Token word = lexer.next();
    const DirectiveKind kind = word.isName() ? word.name->directive : None;
    if (continuesConditional(kind) && depth == 0) return word;
    depth += opensConditional(kind) - (kind == Endif);
  }
}

void endConditional(Preprocessor& preprocessor, const Token& word) {
  expectEndOfDirective(preprocessor, word);
  preprocessor.finishDirective();
  FileStack::OpenFile& file = preprocessor.files.current();
  if (Name* guard = file.conditionals.pop_back_val().guard; guard && preprocessor.files.lexer.peek().isEnd())
    file.header->guard = guard;
}

} // namespace

void runConditional(Preprocessor& preprocessor, const Token& hash, const Token& word) {
  FileStack::OpenFile& file = preprocessor.files.current();
  Lexer& lexer = preprocessor.files.lexer;
  if (opensConditional(word.name->directive)) {
    Name* guard = hash.location == file.firstToken ? guardName(lexer, word.name->directive) : nullptr;
    file.conditionals.push_back({.opening = {hash.location, word.range().end}, .guard = guard});
  } else if (file.conditionals.empty()) {
    preprocessor.env.diagnostics.report(word, msg::NoConditional, word.text());
    return preprocessor.finishDirective();
  }

  Conditional& conditional = file.conditionals.back();
  for (std::optional<Token> current = word; current; current = skipGroup(lexer)) {
    const DirectiveKind kind = current->name->directive;
    if (kind == Endif) return endConditional(preprocessor, *current);
    if (conditional.sawElse) preprocessor.env.diagnostics.report(*current, msg::AfterElse, current->text());
    if (continuesConditional(kind)) conditional.guard = nullptr;
    conditional.sawElse |= kind == Else;

    const bool isWanted = !conditional.wasTaken && isGroupWanted(preprocessor, *current);
    preprocessor.finishDirective();
    conditional.wasTaken |= isWanted;
    if (isWanted) return;
  }
}

} // namespace trefoil::c
