#pragma once

// The rules that -std=ece467 adds to C. Each of its errors ends with the name of a rule, in brackets. These
// functions do nothing in any other dialect, or for code from a system header.

#include "c/check/checker.h"

namespace trefoil::c::ece467 {

inline bool appliesAt(const Checker& checker, Location location) {
  SourceManager& sources = checker.env.sources;
  return LLVM_UNLIKELY(checker.env.dialect.isEce467) &&
         !sources.isInSystemHeader(sources.spellingOf(location));
}

// Where the rules apply, these report and return true.
bool refusesOperands(Checker& checker, const Expr& left, const Expr& right, Mark mark);
bool refusesConversion(Checker& checker, const Expr& value, QualType to, Conversion conversion);
bool refusesTruth(Checker& checker, const Expr& value);
bool refusesVariable(Checker& checker, QualType type, Mark mark);

void checkReturns(Checker& checker, const Function& function);
void checkMain(Checker& checker, Location endOfFile);

} // namespace trefoil::c::ece467
