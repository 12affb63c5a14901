#pragma once

// The expressions that operators work on: literals, names, members and sizes.

#include "c/check/checker.h"

#include <llvm/ADT/APFloat.h>

namespace trefoil::c {

Expr* checkNumber(Checker& checker, const Token& token);
Expr* checkCharacter(Checker& checker, const Token& token);
Expr* checkString(Checker& checker, llvm::ArrayRef<Token> tokens);
Expr* makeString(Checker& checker, QualType unit, llvm::StringRef bytes, Mark mark);
/// Element `index` of a string, in the type of its elements.
Expr* makeCodeUnit(Checker& checker, const StringExpr& string, uint64_t index);
Expr* makeFloating(Checker& checker, QualType type, Mark mark, const llvm::APFloat& value);
/// `__func__` and its relatives.
Expr* checkFunctionName(Checker& checker, const Token& token);

Expr* makeReference(Checker& checker, Symbol& symbol, Mark mark);
/// The same for a use that the program has written, which the symbol may forbid.
Expr* checkReference(Checker& checker, Symbol& symbol, Mark mark);
Expr* checkName(Checker& checker, const Token& token, bool isCalled);
/// Reports an identifier that stands where a type should.
void reportUnknownType(Checker& checker, const Token& token);

/// The fields that lead to a member, through any anonymous structs and unions.
using MemberPath = llvm::SmallVector<const Field*, 2>;
/// Reports, and returns an empty path, if `record` has no such member.
MemberPath findMember(Checker& checker, QualType record, const Token& name);
/// `op` is `.` or `->`.
Expr* checkMember(Checker& checker, Expr* base, const Token& op, const Token& name);

/// `op` is `sizeof` or `_Alignof`. `operand` is null if a type was written.
Expr* checkSizeQuery(Checker& checker, const Token& op, QualType type, Expr* operand, Mark mark);

/// Puts the sizes that have become pending since there were `count` in front of `expr`.
Expr* afterPendingSizes(Checker& checker, size_t count, Expr* expr);
/// The same sizes, for the caller to run.
llvm::ArrayRef<Expr*> takePendingSizes(Checker& checker, size_t count);

} // namespace trefoil::c
