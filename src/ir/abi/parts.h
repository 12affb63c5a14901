#pragma once

// What the calling conventions share.

#include "ir/abi/abi.h"

namespace trefoil::ir {

/// The bytes that a leaf or a part takes in memory.
uint64_t sizeOf(const llvm::Type* type);

/// gcc has no register for a vector of one floating-point number on x86-64.
bool isLoneFloatVector(const llvm::Type* type);

/// A type for the same bytes that LLVM keeps in one vector register. Most vectors are their own.
llvm::Type* registerType(llvm::Type* leaf);

/// These touch nothing beyond the `size` bytes at `whole`, even if the part reaches further.
llvm::Value* loadPart(FunctionBuilder& builder, Address whole, uint64_t size, const AbiType::Leaf& part);
void storePart(FunctionBuilder& builder, Address whole, uint64_t size, const AbiType::Leaf& part,
               llvm::Value* value);

/// Steps the pointer at `cursor` over an argument on the stack, and returns the argument's address.
llvm::Value* takeStackArgument(FunctionBuilder& builder, llvm::Value* cursor, uint64_t size,
                               llvm::Align alignment);

} // namespace trefoil::ir
