#pragma once

// The operations of the Scheme machine, as LLVM instructions: tags, memory, allocation, checks, and calls of
// the runtime. runtime/scheme/control/entries.h describes the other side.

#include "datum/machine.h"
#include "ir/variables.h"
#include "scheme/lower/debug_info.h"
#include "scheme/lower/sites.h"
#include "scheme/lower/statics.h"

namespace trefoil::scheme {

/// Memory of one region is never reached as another, which lets LLVM keep loads across stores.
enum class Region : uint8_t { Car, Cdr, Element, Field, Cell, Captured, Byte, Header, Slot, Machine, Count };

struct ForeignParts;

/// What all functions of a module share.
struct ModuleParts {
  ModuleParts(llvm::Module& module, const Compilation& compilation, llvm::StringRef unit,
              llvm::StringRef name, VariableStorage storage);

  llvm::Module& module;
  const VariableStorage storage;
  Statics statics;
  SiteTable sites;
  std::optional<SchemeDebugInfo> debugInfo;
  std::array<llvm::MDNode*, static_cast<size_t>(Region::Count)> regions;
  llvm::MDNode* likely;
  /// What every procedure returns: its value and the allocation pointer.
  llvm::StructType* resultType;
  bool pollsForStop = false;
  ForeignParts* foreign = nullptr;
};

class Emitter : public ir::FunctionBuilder {
public:
  Emitter(llvm::Function& function, ModuleParts& parts);

  ModuleParts& parts;
  ir::Variables variables;

  /// Says whose the calls that follow are.
  void setSite(const cps::Site* site, llvm::StringRef primitive = "");
  void recordCall(llvm::CallInst& call) { parts.sites.record(call, site_, primitive_); }

  // Control.

  llvm::BasicBlock* newBlock(llvm::StringRef name) {
    return llvm::BasicBlock::Create(Context, name, &function());
  }
  /// Goes on in a new block if the condition holds, as it nearly always will.
  void leaveUnless(llvm::Value* condition, llvm::BasicBlock* otherwise);
  /// The same, without saying which is likely.
  void splitOn(llvm::Value* condition, llvm::BasicBlock* otherwise, llvm::MDNode* weights = nullptr);
  /// Writes code that runs only in the rare case that the condition is false.
  void unless(llvm::Value* condition, llvm::function_ref<void()> write);
  /// What `usual` gives if the condition holds, as it nearly always will, and otherwise what `rare` writes.
  llvm::Value* mostly(llvm::Value* condition, llvm::function_ref<llvm::Value*()> usual,
                      llvm::function_ref<llvm::Value*()> rare);
  llvm::Value* mostly(llvm::Value* condition, llvm::Value* usual, llvm::function_ref<llvm::Value*()> rare) {
    return mostly(condition, [&] { return usual; }, rare);
  }
  /// False if `first` is, and otherwise what `second` writes.
  llvm::Value* andThen(llvm::Value* first, llvm::function_ref<llvm::Value*()> second);
  /// A block that raises an error.
  llvm::BasicBlock* faultBlock(datum::Fault fault, llvm::Value* value, llvm::Value* detail = nullptr);
  void raise(datum::Fault fault, llvm::Value* value, llvm::Value* detail);
  void poll();

  // Words.

  llvm::ConstantInt* word(datum::Value value) { return getInt64(value.bits); }
  llvm::Value* hasBits(llvm::Value* word, uint64_t mask, uint64_t bits);
  llvm::Value* hasTag(llvm::Value* word, datum::Tag tag) {
    return hasBits(word, datum::TagMask, static_cast<uint64_t>(tag));
  }
  llvm::Value* untagged(llvm::Value* fixnum) { return CreateAShr(fixnum, datum::TagBits); }
  llvm::Value* fixnum(llvm::Value* number) { return CreateShl(number, datum::TagBits); }
  llvm::Value* rotateLeft(llvm::Value* word, int bits);

  // Memory.

  /// Of a word of an object, where the first is 0.
  llvm::Value* addressOf(llvm::Value* object, datum::Tag tag, size_t index);
  llvm::Value* load(llvm::Value* address, Region region, llvm::Type* type = nullptr);
  void store(llvm::Value* value, llvm::Value* address, Region region);
  llvm::Value* headerOf(llvm::Value* object, datum::Tag tag) {
    return load(addressOf(object, tag, 0), Region::Header);
  }
  llvm::Value* hasKind(llvm::Value* object, datum::Kind kind);
  llvm::Value* machineField(size_t offset);
  /// To follow the store of a value that may be a pointer.
  void writeBarrier(llvm::Value* value, llvm::Value* address);
  /// To follow an access at a computed offset, after which LLVM might keep only a pointer outside the object.
  void keepAlive(llvm::Value* object);
  /// The same at any level of optimisation, for an object that C has been using.
  void holdUntilHere(llvm::Value* object) { emptyAssembly(object, false); }

  // The heap.

  llvm::Value* allocationPointer() { return variables.read(allocationPointer_); }
  void setAllocationPointer(llvm::Value* pointer) { variables.write(allocationPointer_, pointer); }
  /// Room for these words, which are stored into it.
  llvm::Value* allocate(llvm::ArrayRef<llvm::Value*> words);
  /// The value for an object that has just been filled in.
  llvm::Value* valueAt(llvm::Value* address, datum::Tag tag);
  llvm::Value* makeObject(datum::Kind kind, datum::Tag tag, llvm::ArrayRef<llvm::Value*> fields);
  llvm::Value* makeList(llvm::ArrayRef<llvm::Value*> elements, llvm::Value* tail);

  // The runtime.

  llvm::Function* declare(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments);
  llvm::Value* callRuntime(llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments, bool returns = true);
  /// For rare cases: the call takes longer, but code around it can keep its values in registers.
  llvm::Value* callSlowly(const llvm::Twine& name, llvm::ArrayRef<llvm::Value*> arguments);
  /// The same, for a result that is still to be received.
  llvm::CallInst* callSlowly(const llvm::Twine& name, llvm::ArrayRef<llvm::Value*> arguments,
                             llvm::Type* result);
  /// Takes the allocation pointer from what a call returned, and gives the other half.
  llvm::Value* receive(llvm::Value* result);

private:
  llvm::CallInst* callPreserving(llvm::StringRef name, llvm::Type* result,
                                 llvm::ArrayRef<llvm::Value*> arguments);
  void callToLeave(llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments);
  llvm::CallInst* emptyAssembly(llvm::Value* operand, bool hasResult);

  const ir::Variables::Id allocationPointer_;
  const cps::Site* site_ = nullptr;
  llvm::StringRef primitive_;
};

} // namespace trefoil::scheme
