#pragma once

// A type of C, as compiled code describes it to the runtime.

#include "datum/value.h"

namespace trefoil::datum {

/// To Scheme it is a record without fields, outside the heap. Each member is a word.
struct ForeignType {
  // NOLINTNEXTLINE(performance-enum-size)
  enum class Kind : uint64_t { Void, Bool, Integer, Real, Pointer, Array, Record, Function, Other };
  enum Flag : uint8_t {
    Signed = 1,
    Character = 2,    ///< Plain `char`.
    ConstElement = 4, ///< Of a pointer.
    ReadsAsText = 8,  ///< A pointer that becomes a string.
  };

  Header header;
  Kind kind;
  uint64_t flags;
  uint64_t size;
  uint64_t alignment; ///< 0 if the type is incomplete.
  const char* name;
  const char* identity;       ///< Tells records apart, whichever file declared them.
  const ForeignType* element; ///< What a pointer points to, an array holds or a function returns.
  uint64_t parameterCount;
  const ForeignType* const* parameters;
  // Null unless it is a function whose arguments and result can all be converted.
  /// A function of this type, which hands its arguments to `trefoilCallBack`.
  void* receiver;
  /// Calls a function of this type.
  void (*caller)(void* function, void* const* arguments, void* result);
  Value* exported; ///< For an exported function: the root that holds its procedure, once there is one.

  bool is(Kind other) const { return kind == other; }
  bool has(Flag flag) const { return (flags & flag) != 0; }
};

/// The runtime's `trefoilVariadic`: the further arguments of the variadic function that is about to be
/// called.
struct VariadicArguments {
  static constexpr size_t MaxRegisterCount = 8;
  static constexpr size_t StackWordCount = 24;

  uint64_t integers[MaxRegisterCount];
  uint64_t reals[MaxRegisterCount];
  uint64_t stack[StackWordCount];
};

} // namespace trefoil::datum
