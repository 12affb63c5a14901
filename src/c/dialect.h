#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace trefoil::c {

/// Which C is being compiled.
struct Dialect {
  int year = 2017;
  bool gnu = true;
  bool isEce467 = false; ///< The course's subset, which is C23 with stricter types; see check/ece467.h.

  /// `standard` is one of standardNames(), or empty for the default.
  static Dialect named(llvm::StringRef standard);
  static llvm::ArrayRef<llvm::StringRef> standardNames();

  bool isC99() const { return year >= 1999; }
  bool isC11() const { return year >= 2011; }
  bool isC23() const { return year >= 2023; }
  bool hasTrigraphs() const { return !gnu && !isC23(); }
};

} // namespace trefoil::c
