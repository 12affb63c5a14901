#include "scheme/foreign/types.h"

#include "scheme/control/call_sites.h"
#include "scheme/control/errors.h"
#include "scheme/text/symbols.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <limits>
#include <map>
#include <string>

namespace trefoil::runtime {

constinit const RecordType TrefoilCTypeType("c-type", 0);

namespace {

/// It is never freed.
const ForeignType& makeType(ForeignType type) {
  type.header = Value::headerFor(TrefoilCTypeType);
  return *new ForeignType(type);
}

template <class Number> constexpr ForeignType basic(const char* name) {
  using Limits = std::numeric_limits<Number>;
  const TypeKind kind = std::is_same_v<Number, bool> ? TypeKind::Bool
                        : Limits::is_integer         ? TypeKind::Integer
                                                     : TypeKind::Real;
  const unsigned flags = (Limits::is_signed ? ForeignType::Signed : 0) |
                         (std::is_same_v<Number, char> ? ForeignType::Character : 0);
  return {{}, kind, flags, sizeof(Number), alignof(Number), name};
}

constexpr ForeignType BasicTypes[] = {{{}, TypeKind::Void, 0, 0, 0, "void"},
                                      basic<bool>("bool"),
                                      basic<char>("char"),
                                      basic<signed char>("signed char"),
                                      basic<unsigned char>("unsigned char"),
                                      basic<short>("short"),
                                      basic<unsigned short>("unsigned short"),
                                      basic<int>("int"),
                                      basic<unsigned>("unsigned int"),
                                      basic<long>("long"),
                                      basic<unsigned long>("unsigned long"),
                                      basic<float>("float"),
                                      basic<double>("double")};

} // namespace

const ForeignType& expectType(Value type) {
  if (!type.is(TrefoilCTypeType)) raiseWrongType(currentLibraryProcedure(), "a type of C", type);
  return asType(type);
}

size_t expectSize(const ForeignType& type) {
  if (type.alignment == 0) raiseError(currentLibraryProcedure(), "the type has no size:", {asValue(type)});
  return type.size;
}

bool areCompatible(const ForeignType& one, const ForeignType& other) {
  if (&one == &other || one.is(TypeKind::Void) || other.is(TypeKind::Void)) return true;
  if (one.kind != other.kind || (one.alignment != 0 && other.alignment != 0 && one.size != other.size))
    return false;
  if (one.is(TypeKind::Record)) return std::strcmp(one.identity, other.identity) == 0;
  if (one.parameterCount != other.parameterCount) return false;
  for (size_t index = 0; index < one.parameterCount; ++index)
    if (!areCompatible(*one.parameters[index], *other.parameters[index])) return false;
  return !one.element || areCompatible(*one.element, *other.element);
}

void refuse(const char* format, const ForeignType& type, Value value) {
  char text[256];
  std::snprintf(text, sizeof text, format, type.name);
  raiseError(currentLibraryProcedure(), text, {value});
}

// For (trefoil c).

TREFOIL_ENTRY Value trefoilCBasicType(Value symbol) {
  const auto isNamed = [&](const ForeignType& type) { return type.name == nameOf(symbol); };
  return asValue(makeType(*std::ranges::find_if(BasicTypes, isNamed)));
}

TREFOIL_ENTRY Value trefoilCPointerTo(Value type) {
  const ForeignType& element = expectType(type);
  static auto* const Pointers = new std::map<const ForeignType*, const ForeignType*>;
  const ForeignType*& pointer = (*Pointers)[&element];
  if (!pointer) {
    const auto* name =
        new std::string(std::string(element.name) + (element.is(TypeKind::Pointer) ? "*" : " *"));
    pointer =
        &makeType({{}, TypeKind::Pointer, 0, sizeof(void*), alignof(void*), name->c_str(), "", &element});
  }
  return asValue(*pointer);
}

TREFOIL_ENTRY Value trefoilCSizeOf(Value type) { return Value::fixnum(expectSize(expectType(type))); }

} // namespace trefoil::runtime
