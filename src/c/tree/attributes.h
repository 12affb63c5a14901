#pragma once

#include "support/arena.h"
#include "support/location.h"

#include <llvm/ADT/StringRef.h>

#include <array>
#include <tuple>

namespace trefoil::c {

struct Function;
struct Symbol;

enum class Attribute : uint8_t {
  Alias,
  Aligned,
  AllocSize,
  AlwaysInline,
  Cleanup,
  Cold,
  Common,
  Const,
  Constructor,
  Deprecated,
  Destructor,
  DisableTailCalls,
  Error,
  ExtVectorType,
  Fallthrough,
  FlagEnum,
  Flatten,
  ForceAlignArgPointer,
  Format,
  FormatArg,
  GnuInline,
  Hot,
  Ifunc,
  Malloc,
  MayAlias,
  MinSize,
  Mode,
  MsAbi,
  MustTail,
  Naked,
  NoBuiltin,
  NoCommon,
  NoDebug,
  NoDiscard, ///< Also `warn_unused_result`.
  NoInline,
  NonNull,
  NoProfile,
  NoReturn,
  NoSanitize,
  NoSanitizeAddress,
  NoStackProtector,
  NotTailCalled,
  OptNone,
  Overloadable,
  Packed,
  PassDynamicObjectSize,
  PassObjectSize,
  Pure,
  Retain,
  ReturnsTwice,
  Section,
  Target,
  TlsModel,
  TransparentUnion,
  Unavailable,
  Unused, ///< Also `maybe_unused`.
  Used,
  VectorSize,
  Visibility,
  Warning,
  Weak,
  WeakRef,
  Hint,        ///< Changes only warnings or speed, so it may be dropped.
  Unsupported, ///< Changes meaning, so it must be refused.
  Unknown,
};

/// `vendor` is the `gnu` of `[[gnu::packed]]`, or empty for one of the standard's attributes.
Attribute findAttribute(llvm::StringRef vendor, llvm::StringRef name);
inline bool isSupported(Attribute attribute) { return attribute <= Attribute::Hint; }
/// What __has_c_attribute gives for one of the standard's attributes; 0 for any other name.
unsigned standardAttributeVersion(llvm::StringRef name);
/// `packed` for `__packed__`.
llvm::StringRef withoutUnderscores(llvm::StringRef name);

enum class Visibility : uint8_t { Unspecified, Default, Hidden, Protected };

/// Counts from 1, as LLVM's ThreadLocalMode does; 0 for an unknown name.
unsigned threadModelNamed(llvm::StringRef name);

enum class FormatKind : uint8_t { Other, Printf, Scanf };

/// The attributes of a declaration. The rare ones with operands are kept to the side.
struct Attributes {
  struct Operands {
    llvm::StringRef symbolName;      ///< From `__asm__("name")`.
    llvm::StringRef aliasTarget;     ///< Of `alias`, `weakref` or `ifunc`.
    const Symbol* aliased = nullptr; ///< What that comes to, once the whole file is checked.
    llvm::StringRef section;
    llvm::StringRef mode;
    llvm::StringRef target;
    llvm::StringRef tlsModel;
    llvm::StringRef message; ///< Of `deprecated`, `unavailable`, `error` or `warning`.
    uint32_t vectorSize = 0; ///< In bytes, or for `ext_vector_type` in elements.
    Function* cleanup = nullptr;
    std::optional<uint16_t> constructorPriority;
    std::optional<uint16_t> destructorPriority;
    std::array<uint8_t, 2> allocSize{}; ///< The parameters whose product is the size, counted from 1.
    uint8_t objectSizeKind = 0;
    Visibility visibility = Visibility::Unspecified;
  };

  uint64_t present = 0;
  uint32_t alignment = 0;
  // The C library's headers are full of `format` and `nonnull`, so their operands are kept here.
  FormatKind formatKind = FormatKind::Other;
  uint8_t formatIndex = 0;       ///< Of `format` or `format_arg`, counted from 1.
  uint8_t firstFormatted = 0;    ///< Likewise; 0 if the arguments come in a va_list.
  uint8_t nonNullParameters = 0; ///< A bit for each of the first eight; all are set by a bare `nonnull`.
  const Operands* storedOperands = nullptr;

  bool has(Attribute attribute) const { return present >> static_cast<int>(attribute) & 1; }
  template <typename... Kinds> bool hasAny(Kinds... kinds) const { return present & (bitOf(kinds) | ...); }
  void add(Attribute attribute) { present |= bitOf(attribute); }
  template <typename... Kinds> void remove(Kinds... kinds) { present &= ~(bitOf(kinds) | ...); }
  /// With `alias`, `ifunc`, or a `weakref` that names its target.
  bool standsForAnother() const { return hasAny(Attribute::Alias, Attribute::Ifunc); }
  /// Whether the symbol's address may be null.
  bool isWeak() const { return hasAny(Attribute::Weak, Attribute::WeakRef); }
  /// Those that only let a function's callers assume something.
  void dropPromises() {
    remove(Attribute::NoReturn, Attribute::Const, Attribute::Pure, Attribute::Malloc, Attribute::AllocSize);
  }

  const Operands& operands() const;
  /// Copies them first, since the declarators of one declaration share them.
  Operands& changeOperands(Arena& arena);

  void merge(const Attributes& other, Arena& arena) {
    present |= other.present;
    alignment = std::max(alignment, other.alignment);
    nonNullParameters |= other.nonNullParameters;
    if (other.formatIndex)
      std::tie(formatKind, formatIndex, firstFormatted) =
          std::tie(other.formatKind, other.formatIndex, other.firstFormatted);
    if (other.storedOperands) mergeOperands(*other.storedOperands, arena);
  }

private:
  static constexpr uint64_t bitOf(Attribute attribute) { return uint64_t{1} << static_cast<int>(attribute); }
  void mergeOperands(const Operands& other, Arena& arena);
};
static_assert(static_cast<int>(Attribute::Hint) < 64);

} // namespace trefoil::c
