#pragma once

// The C calling convention, for any language that has to speak it. A target's file decides how each value
// travels; calls.cpp writes the IR that follows from that.

#include "ir/function_builder.h"
#include "target/target.h"

namespace trefoil::ir {

/// What a calling convention needs to know about a type.
struct AbiType {
  /// No convention looks inside an aggregate that is larger than this.
  static constexpr uint64_t MaxInspectedSize = 64;

  struct Leaf {
    uint64_t offset;
    llvm::Type* type;
    bool mayBeUnaligned = false; ///< Without that forcing the aggregate into memory.

    bool isAligned() const;
  };

  /// The type of a value that the front end holds in one piece: a number, a pointer, a vector, or void for a
  /// result. Null for one that it holds in memory.
  llvm::Type* scalar = nullptr;
  bool isSigned = false;
  uint64_t size = 0;
  llvm::Align alignment;
  /// The numbers, pointers and vectors in an aggregate or a complex number. Those of a union overlap, and a
  /// bit-field counts as its bytes.
  llvm::SmallVector<Leaf, 2> leaves;
  llvm::Align memberAlignment; ///< The strictest among an aggregate's own members.
  bool hasGaps = false;        ///< It or a part of it has padding, or is an array without elements.
  bool isComplex = false;      ///< It has two leaves, whether or not it is held in one piece.

  bool isComposite() const { return !scalar || isComplex; }
};

/// How one argument or result travels.
struct Passing {
  enum class Way : uint8_t {
    Scalar,
    InParts,   ///< Its bytes, read as other types. There are none if it is empty.
    InMemory,  ///< A copy on the stack, or for a result a hidden pointer.
    ByAddress, ///< A pointer to a copy that the caller makes.
  };

  Way way = Way::Scalar;
  llvm::Attribute::AttrKind extension = llvm::Attribute::None;
  llvm::MaybeAlign slotAlignment; ///< Of parts that go on the stack, if that is not their type's.
  /// A scalar is its own only part. The last part may reach beyond `size`.
  llvm::SmallVector<AbiType::Leaf, 2> parts;
  // As in the AbiType.
  llvm::Type* scalar;
  bool isSigned;
  uint64_t size;
  llvm::Align alignment;

  Passing(Way how = Way::Scalar, const AbiType& type = {}, llvm::ArrayRef<AbiType::Leaf> pieces = {})
      : way(how), parts(pieces), scalar(type.scalar), isSigned(type.isSigned), size(type.size),
        alignment(type.alignment) {}
  bool usesMemory() const { return way == Way::InMemory || way == Way::ByAddress; }
};

struct Signature {
  llvm::FunctionType* type = nullptr;
  llvm::AttributeList attributes;
  llvm::CallingConv::ID convention = llvm::CallingConv::C;
  Passing result;
  llvm::SmallVector<Passing, 4> arguments;

  bool usesMemory() const {
    return result.usesMemory() || llvm::any_of(arguments, std::mem_fn(&Passing::usesMemory));
  }
};

/// What decides how values travel.
struct Convention {
  enum class Kind : uint8_t { SystemV, Microsoft, Aapcs64 };

  Kind kind = Kind::SystemV;
  unsigned vectorRegisterSize = 16;

  /// The target's usual one.
  static Convention of(const Target& target);
};

/// For a variadic call `arguments` has them all, and `fixedCount` says how many the prototype names.
Signature makeSignature(llvm::LLVMContext& context, const AbiType& result, llvm::ArrayRef<AbiType> arguments,
                        std::optional<size_t> fixedCount, Convention convention);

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

/// Ends the function with a call that reuses its frame. `signature` is its own, and does not use memory.
void emitTailCall(FunctionBuilder& builder, const Signature& signature, llvm::Value* callee,
                  llvm::ArrayRef<Operand> arguments);

/// What the call that emitCall has just made gives, if that is a scalar.
llvm::Value* scalarResult(FunctionBuilder& builder, const Signature& signature, llvm::CallInst* call);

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
