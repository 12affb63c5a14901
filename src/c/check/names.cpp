#include "c/check/builtins.h"
#include "c/check/declarations.h"
#include "c/check/operands.h"
#include "c/check/overloads.h"
#include "c/check/redefinition.h"
#include "support/nearest_name.h"

#include <llvm/ADT/StringSwitch.h>

namespace trefoil::c {
namespace {

/// Where the names that people most often forget to include come from.
llvm::StringRef headerDeclaring(llvm::StringRef name) {
  if (name.ends_with("_t") && (name.starts_with("int") || name.starts_with("uint"))) return "stdint.h";
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Cases({"bool", "true", "false"}, "stdbool.h")
      .Cases({"NULL", "size_t", "ptrdiff_t", "offsetof"}, "stddef.h")
      .Cases({"FILE", "EOF", "stdin", "stdout", "stderr", "printf", "fprintf", "snprintf", "sprintf", "scanf",
              "puts", "putchar", "getchar", "fgets", "fopen"},
             "stdio.h")
      .Cases({"malloc", "calloc", "realloc", "free", "exit", "abort", "atoi", "qsort", "rand", "abs"},
             "stdlib.h")
      .Cases({"strlen", "strcmp", "strcpy", "strcat", "strchr", "memcpy", "memset", "memcmp"}, "string.h")
      .Cases({"sqrt", "pow", "sin", "cos", "fabs", "floor"}, "math.h")
      .Case("assert", "assert.h")
      .Case("errno", "errno.h")
      .Default("");
}

void suggest(Checker& checker, Diagnostics::Builder report, const Name* name, bool wantsType) {
  if (!report) return;
  if (const llvm::StringRef header = headerDeclaring(name->text()); !header.empty()) {
    report.note({}, msg::DeclaredInHeader, name, header);
    return;
  }
  NearestName nearest(name->text());
  checker.env.names.forEach([&](const Name& candidate) {
    const Decl* decl = lookUp(&candidate);
    const bool isDeclared = decl && !decl->type->isError() && (decl->kind == DeclKind::Typedef) == wantsType;
    if (isDeclared || (candidate.macro && !wantsType) ||
        (candidate.keyword != TokenKind::Identifier && wantsType))
      nearest.consider(candidate.text());
  });
  report.fix(nearest.best());
}

/// Null if the name stays undeclared.
Decl* declareOnFirstUse(Checker& checker, const Token& token, bool isCalled) {
  const llvm::StringRef text = token.text();
  if (Function* builtin = declareBuiltin(checker, token.name)) return builtin;
  if (isReservedForBuiltins(text)) {
    checker.report(token, msg::Unsupported, diagnosticText(token));
    return nullptr;
  }
  if (!isCalled) {
    suggest(checker, checker.report(token, msg::UndeclaredName, token.name), token.name, /*wantsType=*/false);
    return nullptr;
  }
  if (checker.env.dialect.isC99())
    suggest(checker, checker.report(token, msg::UndeclaredFunction, token.name), token.name,
            /*wantsType=*/false);
  if (checker.env.diagnostics.hasErrors()) return nullptr;
  return declareFunction(
      checker, {.name = token.name, .location = token.location, .type = implicitFunctionType(checker, text)},
      /*isDefinition=*/false);
}

} // namespace

Expr* makeReference(Checker& checker, Symbol& symbol, Mark mark) {
  symbol.isUsed = true;
  ++symbol.referenceCount;
  if (LLVM_UNLIKELY(checker.prompt)) noteUseAtPrompt(checker, symbol);
  Expr* reference = checker.make<SymbolExpr>(ExprKind::Reference, symbol.type, mark, &symbol);
  reference->isLvalue = true;
  return reference;
}

Expr* checkReference(Checker& checker, Symbol& symbol, Mark mark) {
  if (symbol.attributes.has(Attribute::Deprecated))
    checker.deprecatedUses.add(mark, symbol.name, symbol.location, symbol.attributes.operands().message);
  if (LLVM_LIKELY(!symbol.attributes.has(Attribute::Unavailable)))
    return makeReference(checker, symbol, mark);
  const llvm::StringRef reason = symbol.attributes.operands().message;
  return checker.fail(mark, msg::UnavailableName, symbol.name, reason.empty() ? "" : ": " + reason.str());
}

Expr* checkName(Checker& checker, const Token& token, bool isCalled) {
  Decl* decl = lookUp(token.name);
  if (LLVM_UNLIKELY(!decl)) {
    if (!checker.reportedNames.contains(token.name)) decl = declareOnFirstUse(checker, token, isCalled);
    if (!decl) {
      checker.reportedNames.insert(token.name);
      return checker.errorExpr();
    }
  }
  if (const auto* enumerator = as<Enumerator>(decl)) {
    if (enumerator->isDeprecated) checker.deprecatedUses.add(token, decl->name, decl->location);
    if (checker.env.code.debugInfo && !std::exchange(enumerator->owner->hasUsedEnumerator, true))
      checker.unit.usedEnums.push_back(enumerator->owner);
    return checker.makeInteger(decl->type, token, enumerator->value);
  }
  if (decl->kind == DeclKind::Typedef) return checker.fail(token, msg::TypeAsValue, token.name);
  if (Function* latest = as<Function>(decl); LLVM_UNLIKELY(isOverloaded(latest))) {
    // Which of them is used is up to the call.
    if (isCalled) return checker.make<SymbolExpr>(ExprKind::Reference, latest->type, token, latest);
    decl = plainOverload(checker, *latest, token);
    if (!decl) return checker.errorExpr();
  }
  return checkReference(checker, static_cast<Symbol&>(*decl), token);
}

void reportUnknownType(Checker& checker, const Token& token) {
  auto report = checker.report(token, msg::UnknownTypeName, token.name);
  if (const Binding* tag = token.name->tag)
    report.fix(spelling(tag->tag->keyword).str() + " " + token.text().str());
  else
    suggest(checker, report, token.name, /*wantsType=*/true);
  if (!token.name->ordinary)
    declareTypedef(checker, {.name = token.name, .location = token.location, .type = checker.types.error()});
}

} // namespace trefoil::c
