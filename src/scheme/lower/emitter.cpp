#include "scheme/lower/emitter.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/MDBuilder.h>

namespace trefoil::scheme {

using datum::Tag;
using datum::WordSize;
using llvm::BasicBlock;
using llvm::Value;

ModuleParts::ModuleParts(llvm::Module& module, const Compilation& compilation, llvm::StringRef unit,
                         llvm::StringRef name, VariableStorage storage)
    : module(module), storage(storage), statics(module, unit),
      sites(module.getContext(), compilation.sources, name) {
  llvm::LLVMContext& context = module.getContext();
  if (compilation.code.debugInfo) debugInfo.emplace(module, compilation);
  llvm::MDBuilder metadata(context);
  static constexpr const char* Names[] = {"car",      "cdr",  "element", "field", "cell",
                                          "captured", "byte", "header",  "slot",  "machine"};
  llvm::MDNode* root = metadata.createTBAARoot("Scheme");
  for (const auto [region, regionName] : llvm::zip_equal(regions, Names)) {
    llvm::MDNode* type = metadata.createTBAAScalarTypeNode(regionName, root);
    region = metadata.createTBAAStructTagNode(type, type, 0);
  }
  likely = metadata.createLikelyBranchWeights();
  resultType = llvm::StructType::get(llvm::Type::getInt64Ty(context), llvm::PointerType::getUnqual(context));
}

Emitter::Emitter(llvm::Function& function, ModuleParts& parts)
    : FunctionBuilder(function), parts(parts), variables(*this, parts.storage),
      allocationPointer_(variables.add(getPtrTy(), "free")) {}

void Emitter::setSite(const cps::Site* site, llvm::StringRef primitive) {
  site_ = site;
  primitive_ = primitive;
  if (parts.debugInfo) SetCurrentDebugLocation(parts.debugInfo->locationOf(site));
}

void Emitter::splitOn(Value* condition, BasicBlock* otherwise, llvm::MDNode* weights) {
  if (condition == getTrue()) return;
  // Right after this block, so that the usual path is straight even without the optimiser.
  BasicBlock* next = BasicBlock::Create(Context, "", &function(), BB->getNextNode());
  CreateCondBr(condition, next, otherwise, weights);
  SetInsertPoint(next);
}

void Emitter::leaveUnless(Value* condition, BasicBlock* otherwise) {
  splitOn(condition, otherwise, parts.likely);
}

void Emitter::unless(Value* condition, llvm::function_ref<void()> write) {
  if (condition == getTrue()) return;
  BasicBlock* rare = newBlock("rare");
  leaveUnless(condition, rare);
  BasicBlock* next = GetInsertBlock();
  SetInsertPoint(rare);
  write();
  if (isReachable()) CreateBr(next);
  SetInsertPoint(next);
}

Value* Emitter::mostly(Value* condition, llvm::function_ref<Value*()> usual,
                       llvm::function_ref<Value*()> rare) {
  if (condition == getTrue()) return usual();
  BasicBlock* otherwise = newBlock("rare");
  ir::Join join(*this, "either");
  leaveUnless(condition, otherwise);
  Value* value = usual();
  join.add(value);
  SetInsertPoint(otherwise);
  join.add(rare());
  return join.finish(value->getType());
}

Value* Emitter::andThen(Value* first, llvm::function_ref<Value*()> second) {
  if (first == getTrue()) return second();
  BasicBlock* otherwise = newBlock("no");
  ir::Join join(*this, "tested");
  splitOn(first, otherwise);
  join.add(second());
  SetInsertPoint(otherwise);
  join.add(getFalse());
  return join.finish(getInt1Ty());
}

BasicBlock* Emitter::faultBlock(datum::Fault fault, Value* value, Value* detail) {
  // The pointer is read here, since Variables takes each block to be written in one go.
  Value* pointer = allocationPointer();
  BasicBlock* here = GetInsertBlock();
  BasicBlock* block = newBlock("fault");
  SetInsertPoint(block);
  callToLeave("trefoilFault", {value, detail ? detail : llvm::PoisonValue::get(getInt64Ty()),
                               getInt32(static_cast<uint32_t>(fault)), pointer});
  SetInsertPoint(here);
  return block;
}

void Emitter::raise(datum::Fault fault, Value* value, Value* detail) {
  CreateBr(faultBlock(fault, value, detail));
  endBlock();
}

void Emitter::poll() {
  if (!parts.pollsForStop) return;
  Value* request =
      CreateLoad(getInt8Ty(), machineField(offsetof(datum::Machine, stopRequest)), /*isVolatile=*/true);
  unless(CreateIsNull(request), [&] { callToLeave("trefoilStop", {allocationPointer()}); });
}

Value* Emitter::hasBits(Value* word, uint64_t mask, uint64_t bits) {
  return CreateICmpEQ(CreateAnd(word, mask), getInt64(bits));
}

Value* Emitter::rotateLeft(Value* word, int bits) {
  return CreateIntrinsic(llvm::Intrinsic::fshl, {getInt64Ty()}, {word, word, getInt64(bits & 63)});
}

Value* Emitter::addressOf(Value* object, Tag tag, size_t index) {
  return CreatePtrAdd(CreateIntToPtr(object, getPtrTy()),
                      getInt64(index * WordSize - static_cast<uint64_t>(tag)));
}

Value* Emitter::load(Value* address, Region region, llvm::Type* type) {
  llvm::LoadInst* load = CreateLoad(type ? type : getInt64Ty(), address);
  load->setMetadata(llvm::LLVMContext::MD_tbaa, parts.regions[static_cast<size_t>(region)]);
  return load;
}

void Emitter::store(Value* value, Value* address, Region region) {
  CreateStore(value, address)
      ->setMetadata(llvm::LLVMContext::MD_tbaa, parts.regions[static_cast<size_t>(region)]);
}

Value* Emitter::hasKind(Value* object, datum::Kind kind) {
  return andThen(hasTag(object, Tag::Object),
                 [&] { return hasBits(headerOf(object, Tag::Object), 0xff, static_cast<uint64_t>(kind)); });
}

Value* Emitter::machineField(size_t offset) {
  return CreatePtrAdd(parts.statics.external("trefoilMachine"), getInt64(offset));
}

void Emitter::writeBarrier(Value* value, Value* address) {
  if (llvm::isa<llvm::Constant>(value)) return;
  BasicBlock* done = BasicBlock::Create(Context, "stored", &function(), BB->getNextNode());
  splitOn(hasBits(value, 1, 1), done);
  splitOn(CreateICmpUGE(CreateXor(value, CreatePtrToInt(address, getInt64Ty())), getInt64(datum::BlockSize)),
          done);
  Value* block = CreateAnd(CreateLShr(value, datum::BlockShift), datum::MaxBlockCount - 1);
  Value* state = load(CreatePtrAdd(machineField(offsetof(datum::Machine, blockStates)), block),
                      Region::Machine, getInt8Ty());
  unless(CreateIsNull(CreateAnd(state, datum::YoungBit)), [&] {
    callPreserving("trefoilRemember", getVoidTy(), {address})
        ->setMemoryEffects(llvm::MemoryEffects::readOnly() | llvm::MemoryEffects::inaccessibleMemOnly());
  });
  CreateBr(done);
  SetInsertPoint(done);
}

llvm::CallInst* Emitter::emptyAssembly(Value* operand, bool hasResult) {
  auto* type = llvm::FunctionType::get(hasResult ? getInt64Ty() : getVoidTy(), {getInt64Ty()}, false);
  llvm::CallInst* call =
      CreateCall(llvm::InlineAsm::get(type, "", hasResult ? "=r,0" : "r", true), {operand});
  call->setMemoryEffects(llvm::MemoryEffects::inaccessibleMemOnly());
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::WillReturn);
  return call;
}

void Emitter::keepAlive(Value* object) {
  if (parts.storage == VariableStorage::Ssa && !llvm::isa<llvm::Constant>(object))
    emptyAssembly(object, false);
}

Value* Emitter::allocate(llvm::ArrayRef<Value*> words) {
  const size_t size = words.size() * WordSize;
  Value* start = nullptr;
  if (size >= datum::MaxInlineAllocation) {
    start = CreateIntToPtr(callRuntime("trefoilAllocate", {getInt64(size)}), getPtrTy());
  } else {
    Value* end = CreatePtrToInt(CreatePtrAdd(allocationPointer(), getInt64(size)), getInt64Ty());
    unless(CreateIsNotNull(CreateAnd(end, datum::RoomMask)), [&] {
      llvm::CallInst* refill =
          callPreserving("trefoilRefill", parts.resultType, {getInt64(size), allocationPointer()});
      recordCall(*refill);
      setAllocationPointer(CreateIntToPtr(CreateExtractValue(refill, 0), getPtrTy()));
    });
    start = allocationPointer();
    setAllocationPointer(CreatePtrAdd(start, getInt64(size)));
  }
  for (const auto [index, word] : llvm::enumerate(words))
    CreateStore(word, CreatePtrAdd(start, getInt64(index * WordSize)));
  return start;
}

/// LLVM must not know how the value relates to the allocation pointer, or it might keep only that.
Value* Emitter::valueAt(Value* address, Tag tag) {
  Value* value = CreatePtrToInt(CreatePtrAdd(address, getInt64(static_cast<uint64_t>(tag))), getInt64Ty());
  return parts.storage == VariableStorage::Ssa ? emptyAssembly(value, true) : value;
}

Value* Emitter::makeObject(datum::Kind kind, Tag tag, llvm::ArrayRef<Value*> fields) {
  llvm::SmallVector<Value*, 8> words{getInt64(datum::Header::of(kind, fields.size()).bits)};
  llvm::append_range(words, fields);
  return valueAt(allocate(words), tag);
}

/// As many pairs at once as one allocation can hold.
Value* Emitter::makeList(llvm::ArrayRef<Value*> elements, Value* tail) {
  constexpr size_t PairSize = 2 * size_t{WordSize};
  for (constexpr size_t Most = datum::MaxInlineAllocation / PairSize - 1; !elements.empty();) {
    const llvm::ArrayRef<Value*> part = elements.take_back(Most);
    elements = elements.drop_back(part.size());
    llvm::SmallVector<Value*, 8> words;
    for (Value* element : part) words.append({element, tail});
    Value* start = allocate(words);
    for (size_t next = PairSize; next < part.size() * PairSize; next += PairSize) {
      Value* pair = CreatePtrAdd(start, getInt64(next + static_cast<uint64_t>(Tag::Pair)));
      CreateStore(pair, CreatePtrAdd(start, getInt64(next - WordSize)));
    }
    tail = valueAt(start, Tag::Pair);
  }
  return tail;
}

llvm::Function* Emitter::declare(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<Value*> arguments) {
  if (llvm::Function* known = parts.module.getFunction(name)) return known;
  const auto types =
      llvm::map_to_vector<4>(arguments, [](const Value* argument) { return argument->getType(); });
  auto* declared = llvm::Function::Create(llvm::FunctionType::get(result, types, false),
                                          llvm::GlobalValue::ExternalLinkage, name, parts.module);
  declared->setDoesNotThrow();
  return declared;
}

void Emitter::callToLeave(llvm::StringRef name, llvm::ArrayRef<Value*> arguments) {
  llvm::CallInst* call = CreateCall(declare(name, getVoidTy(), arguments), arguments);
  call->setDoesNotReturn();
  call->addFnAttr(llvm::Attribute::Cold);
  recordCall(*call);
  CreateUnreachable();
  endBlock();
}

Value* Emitter::callRuntime(llvm::StringRef name, llvm::ArrayRef<Value*> arguments, bool returns) {
  Value* place = machineField(offsetof(datum::Machine, allocationPointer));
  store(allocationPointer(), place, Region::Machine);
  if (!returns) {
    callToLeave(name, arguments);
    return nullptr;
  }
  llvm::CallInst* call = CreateCall(declare(name, getInt64Ty(), arguments), arguments);
  recordCall(*call);
  setAllocationPointer(load(place, Region::Machine, getPtrTy()));
  return call;
}

llvm::CallInst* Emitter::callPreserving(llvm::StringRef name, llvm::Type* result,
                                        llvm::ArrayRef<Value*> arguments) {
  llvm::Function* callee = declare(name, result, arguments);
  callee->setCallingConv(llvm::CallingConv::PreserveMost);
  llvm::CallInst* call = CreateCall(callee, arguments);
  call->setCallingConv(llvm::CallingConv::PreserveMost);
  call->setTailCallKind(llvm::CallInst::TCK_NoTail);
  return call;
}

llvm::CallInst* Emitter::callSlowly(const llvm::Twine& name, llvm::ArrayRef<Value*> arguments,
                                    llvm::Type* result) {
  llvm::SmallVector<Value*, 5> all(arguments);
  all.push_back(allocationPointer());
  llvm::CallInst* call = callPreserving((name + "Slowly").str(), result, all);
  recordCall(*call);
  return call;
}

Value* Emitter::callSlowly(const llvm::Twine& name, llvm::ArrayRef<Value*> arguments) {
  return receive(callSlowly(name, arguments, parts.resultType));
}

Value* Emitter::receive(Value* result) {
  setAllocationPointer(CreateExtractValue(result, 1));
  return CreateExtractValue(result, 0);
}

} // namespace trefoil::scheme
