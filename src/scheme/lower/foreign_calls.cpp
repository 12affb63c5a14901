// Fixnums, flonums and booleans are converted in line, and all else by runtime/scheme/foreign/calls.cpp.

#include "scheme/lower/foreign_calls.h"

#include "datum/foreign_type.h"
#include "ir/abi/variadic.h"

namespace trefoil::scheme {
namespace {

using datum::Tag;
using datum::VariadicArguments;
using foreign::Declaration;
using foreign::Type;
using llvm::Value;
using Kind = Type::Kind;

Value* declareFunction(Emitter& out, llvm::StringRef symbol, llvm::FunctionType* type,
                       llvm::AttributeList attributes = {}) {
  out.parts.foreign->types.reserve(symbol);
  // A call through the table of addresses saves the jump of a stub.
  return out.parts.module
      .getOrInsertFunction(symbol, type,
                           attributes.addFnAttribute(out.getContext(), llvm::Attribute::NonLazyBind))
      .getCallee();
}

Value* addressOf(Emitter& out, const Declaration& variable) {
  if (variable.kind == Declaration::Kind::Function) {
    const ir::Signature signature = out.parts.foreign->types.signatureOf(*variable.type);
    return declareFunction(out, variable.symbol, signature.type,
                           variable.type->isVariadic ? llvm::AttributeList() : signature.attributes);
  }
  if (variable.place == Declaration::Place::ResultOfCall) {
    auto* type = llvm::FunctionType::get(out.getPtrTy(), false);
    return out.CreateCall(type, declareFunction(out, variable.symbol, type));
  }
  out.parts.foreign->types.reserve(variable.symbol);
  llvm::GlobalVariable* global =
      out.parts.module.getOrInsertGlobal(variable.symbol, llvm::ArrayType::get(out.getInt8Ty(), 0));
  if (variable.place == Declaration::Place::Static) return global;
  global->setThreadLocal(true);
  return out.CreateThreadLocalAddress(global);
}

class CallLowering {
public:
  CallLowering(Emitter& out, const Declaration& callee)
      : out_(out), types_(out.parts.foreign->types), callee_(callee), type_(*callee.type) {}

  Held lower(llvm::ArrayRef<Input> inputs) {
    // What may allocate comes before any address is taken.
    llvm::SmallVector<Value*> converted;
    for (const auto [parameter, input] : llvm::zip(type_.parameters, inputs))
      converted.push_back(convert(*parameter, input));
    const Type& result = *type_.element;
    Value* record = nullptr;
    if (result.is(Kind::Record))
      record = out_.callRuntime("trefoilCNew", {types_.valueOf(result), out_.word(datum::Value::fixnum(1))});
    const ir::FreeRegisters free = type_.isVariadic ? spread(inputs.back()) : ir::FreeRegisters{};

    for (const auto [parameter, value] : llvm::zip(type_.parameters, converted))
      arguments_.push_back(operandFor(*parameter, value));
    if (type_.isVariadic) addVariadic(free);
    const ir::Signature signature = types_.signatureOf(type_, further_);
    Value* scalar =
        call(signature,
             record ? ir::Address{placeOf(result, record), llvm::Align(result.alignment)} : ir::Address());
    if (record)
      for (Value* holder : holders_) out_.callRuntime("trefoilShareWithFields", {record, holder});
    const Held held = record ? Held{record} : receive(result, scalar);
    for (Value* holder : holders_) out_.holdUntilHere(holder);
    return held;
  }

private:
  Value* ask(llvm::StringRef entry, const Type& type, Value* word) {
    return out_.callRuntime(entry, {types_.valueOf(type), word});
  }
  Value* placeOf(const Type& type, Value* record) {
    return out_.CreateIntToPtr(ask("trefoilToRecord", type, record), out_.getPtrTy());
  }

  void refuseUnless(Value* condition, const Type& type, Value* word) {
    out_.unless(condition, [&] {
      out_.callRuntime("trefoilRefuseInteger", {types_.valueOf(type), word}, /*returns=*/false);
    });
  }

  /// A number in its C form, or what holds the memory.
  Value* convert(const Type& type, const Input& input) {
    if (type.is(Kind::Real)) return out_.CreateFPCast(toDouble(type, input), types_.forCalls(type).scalar);
    Value* word = toWord(out_, input.held);
    if (type.is(Kind::Integer)) return toInteger(type, word);
    if (type.is(Kind::Bool)) {
      refuseUnless(out_.hasBits(word, ~(datum::True.bits ^ datum::False.bits), datum::False.bits), type,
                   word);
      return out_.CreateICmpEQ(word, out_.word(datum::True));
    }
    holders_.push_back(type.is(Kind::Pointer) ? ask("trefoilToHolder", type, word) : word);
    return holders_.back();
  }

  Value* toInteger(const Type& type, Value* word) {
    llvm::Type* scalar = out_.getIntNTy(8 * type.size);
    if (type.size == datum::WordSize) {
      Value* fits = out_.hasBits(word, datum::TagMask | (type.isSigned ? 0 : uint64_t{1} << 63), 0);
      return out_.mostly(fits, out_.untagged(word), [&] { return ask("trefoilToInteger", type, word); });
    }
    // Moved up by the least value, a fixnum in range has no bits but these.
    const uint64_t count = uint64_t{1} << 8 * type.size;
    Value* moved = out_.CreateAdd(word, out_.getInt64(type.isSigned ? count / 2 << datum::TagBits : 0));
    Value* fits = out_.hasBits(moved, ~((count - 1) << datum::TagBits), 0);
    Value* number = out_.untagged(word);
    if (type.isCharacter)
      number = out_.mostly(fits, number, [&] { return ask("trefoilToInteger", type, word); });
    else
      refuseUnless(fits, type, word);
    return out_.CreateTrunc(number, scalar);
  }

  Value* toDouble(const Type& type, const Input& input) {
    if (input.type.is(cps::type::Flonum)) return toReal(out_, input.held);
    const auto fromWord = [&](Value* word) {
      return out_.mostly(
          out_.hasTag(word, Tag::Fixnum), out_.CreateSIToFP(out_.untagged(word), out_.getDoubleTy()),
          [&] { return out_.CreateBitCast(ask("trefoilToReal", type, word), out_.getDoubleTy()); });
    };
    if (!input.type.mayBe(cps::type::Flonum)) return fromWord(toWord(out_, input.held));
    const Held both = toLikelyFlonum(out_, input.held);
    return out_.mostly(out_.CreateFCmpORD(both.real, both.real), both.real,
                       [&] { return fromWord(both.word); });
  }

  ir::Operand operandFor(const Type& type, Value* converted) {
    if (type.is(Kind::Record)) return ir::Address{placeOf(type, converted), llvm::Align(1)};
    if (!type.is(Kind::Pointer)) return converted;
    return out_.CreateIntToPtr(out_.callRuntime("trefoilAddressIn", {converted}), out_.getPtrTy());
  }

  ir::FreeRegisters spread(const Input& list) {
    const ir::FreeRegisters free = ir::registersAfter(
        llvm::map_to_vector(type_.parameters, [&](const Type* each) { return types_.forCalls(*each); }),
        types_.convention());
    Value* rest =
        out_.callRuntime("trefoilSpreadVariadic",
                         {toWord(out_, list.held), out_.getInt64(free.integers), out_.getInt64(free.reals)});
    holders_.push_back(rest);
    return free;
  }

  void addVariadic(ir::FreeRegisters free) {
    const auto add = [&](llvm::Type* type, size_t offset, size_t count) {
      for (size_t index = 0; index < count; ++index) {
        Value* place = out_.CreatePtrAdd(out_.parts.statics.external("trefoilVariadic"),
                                         out_.getInt64(offset + index * datum::WordSize));
        arguments_.emplace_back(out_.CreateLoad(type, place));
        further_.push_back({type, false, datum::WordSize, llvm::Align(datum::WordSize)});
      }
    };
    add(out_.getInt64Ty(), offsetof(VariadicArguments, integers), free.integers);
    add(out_.getDoubleTy(), offsetof(VariadicArguments, reals), free.reals);
    add(out_.getInt64Ty(), offsetof(VariadicArguments, stack), VariadicArguments::StackWordCount);
  }

  Value* call(const ir::Signature& signature, ir::Address record) {
    // Any function may lead back into Scheme: in a host, even into another program with the same heap.
    Value* place = out_.machineField(offsetof(datum::Machine, allocationPointer));
    out_.store(out_.allocationPointer(), place, Region::Machine);
    Value* callee = declareFunction(out_, callee_.symbol, signature.type,
                                    type_.isVariadic ? llvm::AttributeList() : signature.attributes);
    llvm::CallInst* instruction = ir::emitCall(out_, signature, callee, arguments_, record);
    instruction->setTailCallKind(llvm::CallInst::TCK_NoTail);
    if (type_.isVariadic) instruction->addFnAttr(llvm::Attribute::NoBuiltin);
    out_.recordCall(*instruction);
    out_.setAllocationPointer(out_.load(place, Region::Machine, out_.getPtrTy()));
    return ir::scalarResult(out_, signature, instruction);
  }

  Held receive(const Type& type, Value* scalar) {
    switch (type.kind) {
    case Kind::Bool: return {.truth = scalar};
    case Kind::Real: return {.real = out_.CreateFPCast(scalar, out_.getDoubleTy())};
    case Kind::Integer:
      return {fromInteger(type, out_.CreateIntCast(scalar, out_.getInt64Ty(), type.isSigned))};
    case Kind::Pointer: return {fromPointer(type, scalar)};
    default: return {out_.word(datum::Unspecified)};
    }
  }

  Value* fromInteger(const Type& type, Value* number) {
    Value* word = out_.fixnum(number);
    if (type.size < datum::WordSize) return word;
    Value* fits = type.isSigned ? out_.CreateICmpEQ(out_.untagged(word), number)
                                : out_.CreateICmpULE(number, out_.getInt64(datum::MaxFixnum));
    return out_.mostly(fits, word, [&] { return ask("trefoilFromInteger", type, number); });
  }

  Value* fromPointer(const Type& type, Value* address) {
    Value* value = out_.callRuntime("trefoilFromPointer", {types_.valueOfResult(type), address});
    if (ForeignTypes::isText(type)) return value;
    for (Value* holder : holders_) value = out_.callRuntime("trefoilShareStorage", {value, holder});
    return value;
  }

  Emitter& out_;
  ForeignTypes& types_;
  const Declaration& callee_;
  const Type& type_;
  llvm::SmallVector<ir::Operand> arguments_;
  llvm::SmallVector<ir::AbiType> further_; ///< The types of the variadic ones among them.
  llvm::SmallVector<Value*> holders_;      ///< They stay alive, and in place, until C has returned.
};

} // namespace

ForeignParts::ForeignParts(const ForeignUses& uses, ModuleParts& parts, const Compilation& compilation)
    : uses(uses), types(parts.module, parts.statics, compilation) {}

Held lowerForeign(Emitter& out, Primitive primitive, llvm::ArrayRef<Input> inputs) {
  ForeignParts& parts = *out.parts.foreign;
  const size_t index = inputs.front().source->word().asFixnum();
  if (primitive == Primitive::ForeignType) return {parts.types.valueOf(parts.uses.types[index])};
  const Declaration& symbol = parts.uses.symbols[index];
  if (primitive != Primitive::ForeignVariable) return CallLowering(out, symbol).lower(inputs.drop_front());
  return {out.callRuntime("trefoilPointerTo", {parts.types.valueOf(*symbol.type), addressOf(out, symbol),
                                               out.word(datum::Value::boolean(symbol.isReadOnly))})};
}

} // namespace trefoil::scheme
