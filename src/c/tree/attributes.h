#pragma once

#include "support/arena.h"
#include "support/location.h"

#include <llvm/ADT/StringRef.h>

namespace trefoil::c {

struct Function;
struct Symbol;

enum class Attribute : uint8_t {
  Alias,
  Aligned,
  AlwaysInline,
  Cleanup,
  Cold,
  Common,
  Const,
  Constructor,
  Destructor,
  GnuInline,
  Hot,
  Malloc,
  MayAlias,
  Mode,
  NoCommon,
  NoInline,
  NoReturn,
  Packed,
  Pure,
  ReturnsTwice,
  Section,
  TransparentUnion,
  Used,
  VectorSize,
  Visibility,
  Weak,
  Hint,        ///< Changes only warnings or speed, so it may be dropped.
  Unsupported, ///< Changes meaning, so it must be refused.
  Unknown,
};

/// `vendor` is the `gnu` of `[[gnu::packed]]`, or empty for one of the standard's attributes.
Attribute findAttribute(llvm::StringRef vendor, llvm::StringRef name);
inline bool isSupported(Attribute attribute) {
  return attribute <= Attribute::Hint && attribute != Attribute::VectorSize;
}
/// What __has_c_attribute gives for one of the standard's attributes; 0 for any other name.
unsigned standardAttributeVersion(llvm::StringRef name);
/// `packed` for `__packed__`.
llvm::StringRef withoutUnderscores(llvm::StringRef name);

enum class Visibility : uint8_t { Unspecified, Default, Hidden, Protected };

/// The attributes of a declaration. The rare ones with operands are kept to the side.
struct Attributes {
  struct Operands {
    llvm::StringRef symbolName; ///< From `__asm__("name")`.
    llvm::StringRef aliasTarget;
    const Symbol* aliased = nullptr; ///< What that comes to, once the whole file is checked.
    llvm::StringRef section;
    llvm::StringRef mode;
    uint32_t vectorSize = 0;
    Function* cleanup = nullptr;
    std::optional<uint16_t> constructorPriority;
    std::optional<uint16_t> destructorPriority;
    Visibility visibility = Visibility::Unspecified;
  };

  uint32_t present = 0;
  uint32_t alignment = 0;
  const Operands* storedOperands = nullptr;

  bool has(Attribute attribute) const { return present >> static_cast<int>(attribute) & 1; }
  void add(Attribute attribute) { present |= uint32_t{1} << static_cast<int>(attribute); }
  /// Those that only let a function's callers assume something.
  void dropPromises() {
    for (const Attribute promise :
         {Attribute::NoReturn, Attribute::Const, Attribute::Pure, Attribute::Malloc})
      present &= ~(uint32_t{1} << static_cast<int>(promise));
  }

  const Operands& operands() const;
  /// Copies them first, since the declarators of one declaration share them.
  Operands& changeOperands(Arena& arena);

  void merge(const Attributes& other, Arena& arena) {
    present |= other.present;
    alignment = std::max(alignment, other.alignment);
    if (other.storedOperands) mergeOperands(*other.storedOperands, arena);
  }

private:
  void mergeOperands(const Operands& other, Arena& arena);
};
static_assert(static_cast<int>(Attribute::Hint) < 32);

} // namespace trefoil::c
