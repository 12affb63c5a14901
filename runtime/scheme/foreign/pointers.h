#pragma once

// A pointer leads into memory of C, or into a bytevector, which it then keeps alive. A struct is a pointer to
// one. The bytevector may move until C is given its address.

#include "scheme/foreign/types.h"

namespace trefoil::runtime {

TREFOIL_ENTRY const RecordType TrefoilCPointerType;

/// A place in memory. In local variables it stays valid across an allocation.
struct Spot {
  char* address;
  Value storage = False; ///< The bytevector that it lies in, if any.
  /// A pair that all pointers into the storage share, or False. Its car is False or a vector, which has for
  /// each word of the storage the object that it points into. Its cdr is True once one is not aligned.
  /// For memory that C has declared const it is True.
  Value keeper = False;

  static Spot readOnly(char* address) { return {address, False, True}; }
  bool isReadOnly() const { return keeper == True; }

  Spot operator+(ptrdiff_t distance) const { return {address + distance, storage, keeper}; }
  /// Whether that many bytes are there. Of C's memory nothing is known.
  bool hasRoom(size_t size) const;
  size_t offset() const { return address - reinterpret_cast<char*>(storage.bytes()); }

  /// Keeps an object alive for as long as this place points into it.
  void keep(Value object) const;
  /// What was kept last, or False.
  Value kept() const;
  /// C may have moved pointers within the storage, as qsort does. Call this before relying on `kept`.
  void catchUp() const;
};

/// A view of a pointer that is not null. The null pointer is False.
class Pointer {
public:
  /// The position is an offset into the storage, or else an address. For a callback the keeper is the
  /// procedure.
  enum Field : uint8_t { Type, Storage, Position, Keeper, FieldCount };

  explicit Pointer(Value value) : value_(value) {}
  static Value make(const ForeignType& type, Spot spot);
  /// To new memory that is filled with zeros.
  static Value makeOwner(const ForeignType& type, size_t count);
  /// Raises an error for anything else.
  static Pointer expect(Value value);

  /// What it points to.
  const ForeignType& type() const { return asType(value_.field(Type)); }
  Spot spot() const;

private:
  Value value_;
};

/// Of a pointer, a bytevector or False.
Spot spotOf(Value holder);
/// If the address lies in the storage of `holder`, the spot has that storage.
Spot spotWithin(Value holder, char* address);

/// A root that holds False until it is set, and that can be given back for another use.
Value* takeRoot();
void giveBackRoot(Value* root);

// What C returns may point into its arguments, as with strchr, and must then keep them alive. Here a holder
// may also be a list of holders.

/// For a pointer. Anything else is returned as it is.
Value shareStorage(Value result, Value holder);
/// For a new copy of a struct.
void shareWithFields(Value record, Value holder);

} // namespace trefoil::runtime
