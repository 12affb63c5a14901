#pragma once

// Between the values of Scheme and those of C. What does not fit raises an error.

#include "scheme/foreign/pointers.h"

namespace trefoil::runtime {

/// The bits of an integer or a boolean, extended as the type's sign says. A bit-field has a `width` of its
/// own.
uint64_t toInteger(const ForeignType& type, Value value, unsigned width = 0);
Value fromInteger(const ForeignType& type, uint64_t bits);
double toReal(const ForeignType& type, Value value);

/// What has to stay alive while C uses the pointer; spotOf gives the address. Memory that the program can
/// reach will never move again. The copy of a string stays in place only while the stack refers to it.
Value toHolder(const ForeignType& pointer, Value value);
/// From now on C is given this pointer for the procedure, which only calls it.
void noteFunctionOfC(Value procedure, Value pointer);
Value fromPointer(const ForeignType& pointer, Spot target);
/// Where a struct or a union of this type is.
Spot toRecord(const ForeignType& type, Value value);

/// A struct or an array is not copied: the result points to it.
Value load(const ForeignType& type, Spot from);
void storeAs(const ForeignType& type, Spot to, Value value);
/// Like `load`, for memory that is about to go.
Value loadCopy(const ForeignType& type, void* from);
/// Like `storeAs`, for an argument or a result. Returns what has to stay alive while C uses that.
Value storeForCall(const ForeignType& type, void* to, Value value);

} // namespace trefoil::runtime
