#pragma once

// The C calling convention, for any language that has to speak it. A target's file decides how each value
// travels; calls.cpp writes the IR that follows from that.

#include "ir/function_builder.h"

namespace trefoil::ir {

/// What a calling convention needs to know about a type.
struct AbiType {
  /// No convention looks inside an aggregate that is larger than this.
  static constexpr uint64_t MaxInspectedSize = 64;

  struct Leaf {
    uint64_t offset;
    llvm::Type* type;
  };

  llvm::Type* scalar = nullptr; ///< Null for an aggregate; may be void for a result.
  bool isSigned = false;
  uint64_t size = 0;
  llvm::Align alignment;
  /// The scalars in an aggregate. Those of a union overlap, and a bit-field counts as its bytes.
  llvm::SmallVector<Leaf, 2> leaves;
};

/// How one argument or result travels.
struct Passing {
  enum class Way : uint8_t {
    Scalar,
    InParts,  ///< An aggregate, cut into scalars. There are none if it is empty.
    InMemory, ///< A copy on the stack, or for a result a hidden pointer.
  };

  Way way = Way::Scalar;
  uint64_t size = 0;
  llvm::Align alignment;
  llvm::Attribute::AttrKind extension = llvm::Attribute::None;
  llvm::SmallVector<AbiType::Leaf, 2> parts; ///< A scalar is its own only part.
};

struct Signature {
  llvm::FunctionType* type = nullptr;
  llvm::AttributeList attributes;
  Passing result;
  llvm::SmallVector<Passing, 4> arguments;
};

/// For a variadic call `arguments` has them all, and `fixedCount` says how many the prototype names.
Signature makeSignature(llvm::LLVMContext& context, const AbiType& result, llvm::ArrayRef<AbiType> arguments,
                        std::optional<size_t> fixedCount);

/// A scalar itself, or the address of an aggregate.
struct Operand {
  llvm::Value* value = nullptr;
  llvm::Align alignment;

  Operand(llvm::Value* scalar = nullptr) : value(scalar) {}
  Operand(Address aggregate) : value(aggregate.pointer), alignment(aggregate.alignment) {}
  Address address() const { return {value, alignment}; }
};

/// An aggregate result goes to `result`, which nothing else may be able to reach during the call.
llvm::CallInst* emitCall(FunctionBuilder& builder, const Signature& signature, llvm::Value* callee,
                         llvm::ArrayRef<Operand> arguments, Address result);

/// What the function being built was given. An aggregate is its own to change.
struct Received {
  Address result; ///< Where to build an aggregate result.
  llvm::SmallVector<Operand, 8> parameters;
};
Received receiveParameters(FunctionBuilder& builder, const Signature& signature);

/// `value` is Received::result for an aggregate.
void emitReturn(FunctionBuilder& builder, const Signature& signature, Operand value);

/// Steps a va_list over one argument, and returns where that can be read.
Address emitVaArg(FunctionBuilder& builder, llvm::Value* list, const AbiType& type);

} // namespace trefoil::ir
