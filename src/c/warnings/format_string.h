#pragma once

// Reads the conversions of a format for printf or scanf, as glibc takes them.

#include "c/tree/type.h"

#include <llvm/ADT/SmallVector.h>

namespace trefoil::c {

/// What a conversion needs of one argument.
struct FormatNeed {
  TypeKind kind;        ///< Of an integer, either sign will do.
  uint8_t pointers = 0; ///< How many lead to the kind. Any pointer will do for one to Void.
  llvm::StringRef typeName;
  llvm::StringRef conversion; ///< The part of the format, from its `%`.
  size_t argument = 0;        ///< Counted from the first after the format.
};

struct FormatString {
  enum class Ending : uint8_t {
    Complete,
    Incomplete,
    Invalid,
    NotUnderstood, ///< It may well be right, but what it takes is not known.
  };

  llvm::SmallVector<FormatNeed, 8> needs;
  Ending ending = Ending::Complete;
  llvm::StringRef lastConversion; ///< Where reading stopped, unless it is complete.
  bool hasPositions = false;      ///< Such as `%2$d`.
};

FormatString readFormat(llvm::StringRef text, bool isScanf);

/// The conversion for a value of this type, or for scanf a pointer to one. Empty if there is none.
std::string conversionFor(QualType type, bool isScanf);

} // namespace trefoil::c
