#pragma once

#include <llvm/TargetParser/Triple.h>

namespace trefoil {

/// Where C's types differ between the targets. All of them are LP64 and little-endian.
struct CTypeFacts {
  bool isCharSigned;
  bool isWideCharSigned;
  bool hasQuadLongDouble;   ///< IEEE binary128, in place of the x87's 80 bits.
  bool alignsToUnnamedBits; ///< An unnamed bit-field adds to the alignment of its record.
  bool hasArrayVaList;      ///< An array of one struct, which decays to a pointer, in place of a struct.
};

inline constexpr CTypeFacts X86Types{.isCharSigned = true,
                                     .isWideCharSigned = true,
                                     .hasQuadLongDouble = false,
                                     .alignsToUnnamedBits = false,
                                     .hasArrayVaList = true};
inline constexpr CTypeFacts AArch64Types{.isCharSigned = false,
                                         .isWideCharSigned = false,
                                         .hasQuadLongDouble = true,
                                         .alignsToUnnamedBits = true,
                                         .hasArrayVaList = false};

inline const CTypeFacts& cTypesOf(const llvm::Triple& triple) {
  return triple.isAArch64() ? AArch64Types : X86Types;
}

} // namespace trefoil
