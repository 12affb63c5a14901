#pragma once

#include "c/check/messages.h"
#include "c/check/scopes.h"
#include "c/environment.h"
#include "c/tree/stmt.h"
#include "c/tree/type_table.h"
#include "c/warnings/deprecated_uses.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace trefoil::c {

class Jumps;
struct PromptState;

/// The state that checking works on. The checks themselves are free functions, a header for each subject,
/// which the parser calls as it recognises constructs. Each takes checked parts and returns a checked node.
struct Checker {
  Checker(Environment& environment, Arena& forTrees)
      : env(environment), arena(forTrees), types(env), scopes(env.arena) {
    unit.fusesMultiplyAdd = env.code.floats.contraction != FloatOptions::Contraction::Off;
    unit.readsFloatEnvironment = env.code.floats.readsEnvironment;
  }

  template <typename... Args>
  Diagnostics::Builder report(Mark mark, const TypedDiagnostic<Args...>& form,
                              std::type_identity_t<Args>... args) {
    return nameCourseRule(env.diagnostics.report(mark, form, args...), form);
  }

  /// Some of C's own errors have a name in the subset of check/ece467.h.
  Diagnostics::Builder nameCourseRule(Diagnostics::Builder report, const DiagnosticForm& form) const;

  /// Reports, and returns an expression that causes no further errors.
  template <typename... Args>
  Expr* fail(Mark mark, const TypedDiagnostic<Args...>& form, std::type_identity_t<Args>... args) {
    report(mark, form, args...);
    return errorExpr();
  }
  Expr* errorExpr() { return arena.make<Expr>(Expr{.isLvalue = true, .type = types.error()}); }

  /// Makes a node from its common part and then its own members.
  template <typename Node, typename... Members>
  Node* make(ExprKind kind, QualType type, Mark mark, Members... members) {
    return arena.make<Node>(Expr{kind, TokenKind::EndOfFile, false, mark.caret, mark.range, type},
                            members...);
  }
  Expr* makeInteger(QualType type, Mark mark, uint64_t value) {
    return make<IntegerExpr>(ExprKind::Integer, type, mark, value);
  }
  Expr* makeCast(Expr* operand, QualType to, Mark mark) {
    return make<UnaryExpr>(ExprKind::Cast, to, mark, operand);
  }
  Expr* makeDereference(Expr* pointer, Mark mark) {
    Expr* target = make<UnaryExpr>(ExprKind::Dereference, pointer->type->element, mark, pointer);
    target->isLvalue = true;
    return target;
  }
  Expr* makeBinary(ExprKind kind, const Token& op, QualType type, Expr* left, Expr* right) {
    Expr* expr = make<BinaryExpr>(kind, type, between(left, op, right), left, right);
    expr->op = op.kind;
    return expr;
  }
  static Mark between(const Expr* left, const Token& op, const Expr* right) {
    return {op.location, {left->range.begin, right->range.end}};
  }

  /// What comparisons and logical operators give.
  QualType truthType() const { return types.basic(env.dialect.isEce467 ? TypeKind::Bool : TypeKind::Int); }

  Environment& env;
  Arena& arena;
  TypeTable types;
  Scopes scopes;
  TranslationUnit unit;
  DeprecatedUses deprecatedUses;
  /// Where each name is among the fields of a large record.
  llvm::DenseMap<const Field*, llvm::DenseMap<const Name*, uint32_t>> fieldIndices;

  Function* function = nullptr;  ///< The one whose body is being checked.
  Jumps* jumps = nullptr;        ///< Of that function.
  PromptState* prompt = nullptr; ///< Null in a file.
  bool isInConstexpr = false;    ///< In the initializer of one.
  uint32_t localCount = 0;       ///< In the current declaration at file scope.
  uint32_t listCount = 0;        ///< See NameMeaning::listStamp.
  /// A type can hold expressions, such as the length of an array. They wait here until the declaration or
  /// expression that holds the type takes them and runs them first.
  llvm::SmallVector<Expr*> pendingSizes;
  /// The undeclared names that the current declaration at file scope has already been blamed for.
  llvm::SmallPtrSet<const Name*, 4> reportedNames;
  llvm::MapVector<Name*, Attributes> attributesByName;       ///< From pragmas.
  llvm::DenseMap<const Tag*, Attributes> earlyTagAttributes; ///< Written before the tag had a body.
  /// In C23, the first definition of each struct, union and enum of a name.
  llvm::DenseMap<const Name*, llvm::SmallVector<const Tag*, 1>> definedTags;
  /// Symbols with linkage that so far were declared only inside blocks.
  llvm::DenseMap<const Name*, Symbol*> blockScopeExterns;
};

} // namespace trefoil::c
