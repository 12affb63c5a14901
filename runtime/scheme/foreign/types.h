#pragma once

// C's types, as values of Scheme.

#include "datum/foreign_type.h"
#include "scheme/runtime.h"

namespace trefoil::runtime {

using datum::ForeignType;
using TypeKind = ForeignType::Kind;

TREFOIL_ENTRY const RecordType TrefoilCTypeType;

inline const ForeignType& asType(Value type) { return *reinterpret_cast<const ForeignType*>(type.words()); }
inline Value asValue(const ForeignType& type) { return Value::pointer(&type, Tag::Object); }

/// Raises an error for anything else.
const ForeignType& expectType(Value type);
/// The size of a complete type. Raises an error for any other.
size_t expectSize(const ForeignType& type);

/// Whether a pointer to one may be used as a pointer to the other. Qualifiers and signs do not count.
bool areCompatible(const ForeignType& one, const ForeignType& other);

/// Raises an error such as `compress: not a pointer to uLongf: 5`, in the name of the procedure that the
/// program has called. `format` is for printf, with a %s for the name of the type.
[[noreturn]] void refuse(const char* format, const ForeignType& type, Value value);

} // namespace trefoil::runtime
