// A frame is, from rbp down: variables, slots, and saved registers. Room for arguments is made around each
// call.

#include "backend/baseline/selectors.h"
#include "target/call_entry.h"

#include <llvm/IR/Constants.h>

namespace trefoil::baseline {
namespace {

using enum Reg;
using llvm::Attribute;
namespace conventions = llvm::CallingConv;

/// Is no argument's register in any convention, and only preserve_most keeps it.
constexpr Reg CalleeRegister = R10;

constexpr int32_t CanaryOffset = -8;

void loadCanary(Emitter& out) { out.raw({0x64, 0x4c, 0x8b, 0x1c, 0x25, 0x28, 0, 0, 0}); } // mov r11, fs:0x28

void leaveFrame(Emitter& out) {
  if (out.liveness.hasCanary) {
    loadCanary(out);
    out.emit(Op::Sub, 8, R11, Place(Rbp, CanaryOffset));
    out.raw({0x74, 5}); // Over the call, if they are equal.
    out.rawWithFixup({0xe8}, out.unit.libraryFunction("__stack_chk_fail"), llvm::ELF::R_X86_64_PLT32);
  }
  for (const auto& [reg, offset] : out.frame.saved) out.move(reg, Place(Rbp, offset));
  out.raw({0xc9}); // leave
}

/// The ABI has callers widen small integers, and LLVM's attributes say how.
void widen(Emitter& out, Place place, const llvm::Value& value, llvm::AttributeSet attributes) {
  if (bitsOf(value) >= 32) return;
  const bool isSigned = attributes.hasAttribute(Attribute::SExt);
  if (!isSigned && !attributes.hasAttribute(Attribute::ZExt)) return;
  const Reg reg = place.isRegister() ? place.base : Rax;
  out.extend(reg, place, bitsOf(value), isSigned);
  out.move(place, reg);
}

class CallWriter {
public:
  CallWriter(Emitter& out, const llvm::CallInst& call)
      : out_(out), call_(call), placer_(call.getCallingConv(), out.unit.layout, {Rsp, 0}),
        direct_(llvm::dyn_cast<llvm::Function>(call.getCalledOperand())),
        preservesMost_(call.getCallingConv() == conventions::PreserveMost) {}

  void write() {
    for (const auto [index, argument] : llvm::enumerate(call_.args()))
      places_.push_back(placer_.next(*argument->getType(), attributesOf(index)));
    const auto stackSize = static_cast<int32_t>(llvm::alignTo(placer_.stackSize, 16));
    const bool isHardTailCall =
        call_.isMustTailCall() && (stackSize != 0 || call_.getFunctionType()->isVarArg());
    if (!placer_.isSupported || call_.hasOperandBundles() || isHardTailCall || (preservesMost_ && !direct_))
      return out_.unit.giveUp();

    if (preservesMost_) out_.raw({0x57, 0x56}); // push rdi; push rsi
    if (stackSize != 0) out_.withImmediate(Op::Sub, 8, Rsp, stackSize);
    passArguments();
    if (call_.getFunctionType()->isVarArg()) out_.loadImmediate(Rax, placer_.vectorCount);
    if (call_.isMustTailCall()) leaveFrame(out_);
    transfer();
    if (call_.isMustTailCall()) return;
    if (call_.getAttributes().hasFnAttr(CallEntryAttribute))
      out_.returnAddresses.emplace_back(&call_, out_.position());
    if (stackSize != 0) out_.withImmediate(Op::Add, 8, Rsp, stackSize);
    if (preservesMost_) out_.raw({0x5e, 0x5f}); // pop rsi; pop rdi
    takeResult();
  }

private:
  llvm::AttributeSet attributesOf(unsigned index) const { return call_.getAttributes().getParamAttrs(index); }

  void passArguments() {
    Moves moves;
    for (const auto [index, argument, place] : llvm::enumerate(call_.args(), places_)) {
      llvm::Type* copied = place.isRegister() ? nullptr : attributesOf(index).getByValType();
      if (copied)
        copyBytes(out_, place, {out_.inRegister(*argument, Rdx), 0},
                  out_.unit.layout.getTypeAllocSize(copied));
      else if (place.isRegister())
        out_.addMove(moves, place, *argument);
      else
        passOnStack(place, *argument);
    }
    if (!direct_) out_.addMove(moves, CalleeRegister, *call_.getCalledOperand());
    out_.move(moves);
    for (const auto [index, argument, place] : llvm::enumerate(call_.args(), places_))
      if (argument->getType()->isIntegerTy()) widen(out_, place, *argument, attributesOf(index));
  }

  void passOnStack(Place place, const llvm::Value& argument) {
    Moves moves;
    out_.addMove(moves, place, argument);
    out_.move(moves);
  }

  void transfer() {
    const bool isJump = call_.isMustTailCall();
    if (direct_)
      out_.rawWithFixup({isJump ? uint8_t{0xe9} : uint8_t{0xe8}}, out_.unit.symbolOf(*direct_),
                        llvm::ELF::R_X86_64_PLT32);
    else
      out_.emit(Op::Indirect, 4, isJump ? 4 : 2, CalleeRegister);
  }

  /// The registers of results are nobody's home, so the order does not matter.
  void takeResult() {
    llvm::Type* type = call_.getType();
    const auto registers = resultRegisters(partsOf(type));
    if (registers.size() != partsOf(type).size()) return out_.unit.giveUp();
    for (const auto [part, reg] : llvm::enumerate(registers)) {
      if (reg != None)
        out_.setResult(call_, reg, part);
      else if (type->isStructTy())
        out_.unit.giveUp();
      else
        popLongDouble(out_, call_);
    }
  }

  Emitter& out_;
  const llvm::CallInst& call_;
  ArgumentPlacer placer_;
  const llvm::Function* direct_;
  const bool preservesMost_;
  llvm::SmallVector<Place, 12> places_;
};

Source partOf(Emitter& out, const llvm::Value& whole, unsigned part) {
  if (!whole.getType()->isStructTy()) return out.sourceOf(whole);
  if (const auto* constant = llvm::dyn_cast<llvm::Constant>(&whole))
    return out.sourceOf(*constant->getAggregateElement(part));
  const auto* insertion = llvm::dyn_cast<llvm::InsertValueInst>(&whole);
  if (!insertion) return Emitter::sourceOf((&out.liveness.lifeOf(whole))[part]);
  return *insertion->idx_begin() == part ? out.sourceOf(*insertion->getInsertedValueOperand())
                                         : partOf(out, *insertion->getAggregateOperand(), part);
}

void passResult(Emitter& out, const llvm::Value& value, const llvm::Function& function) {
  llvm::Type* type = value.getType();
  if (type->isX86_FP80Ty()) return pushLongDouble(out, value);
  const auto registers = resultRegisters(partsOf(type));
  if (registers.size() != partsOf(type).size() || llvm::is_contained(registers, None))
    return out.unit.giveUp();
  // A move to a vector register may take rax.
  for (const bool wantsVector : {true, false})
    for (const auto [part, reg] : llvm::enumerate(registers))
      if (isVector(reg) == wantsVector) out.move(reg, partOf(out, value, part));
  if (type->isIntegerTy()) widen(out, Rax, value, function.getAttributes().getRetAttrs());
}

void saveRegisterArguments(Emitter& out) {
  const Place area(Rbp, out.liveness.savedArguments);
  for (const auto [index, reg] : llvm::enumerate(integerArgumentsOfC()))
    out.move(area + static_cast<int64_t>(8 * index), reg);
  for (unsigned index = 0; index < VectorArgumentCount; ++index)
    out.emit(Op::StoreVector, 4, xmm(index), area + (8 * IntegerArgumentCount + 16 * index));
}

} // namespace

void writePrologue(Emitter& out, const llvm::Function& function) {
  constexpr int32_t PageSize = 4096;
  const auto size = static_cast<int32_t>(out.frame.size);
  out.raw({0x55, 0x48, 0x89, 0xe5}); // push rbp; mov rbp, rsp
  if (size != 0) out.withImmediate(Op::Sub, 8, Rsp, size);
  if (size > PageSize && function.hasFnAttribute("probe-stack"))
    for (int32_t depth = PageSize; depth < size; depth += PageSize)
      out.withImmediate(Op::Or, 1, {Rbp, -depth}, 0);
  for (const auto& [reg, offset] : out.frame.saved) out.move(Place(Rbp, offset), reg);
  out.prologueSize = out.position();
  if (out.liveness.hasCanary) {
    loadCanary(out);
    out.move(Place(Rbp, CanaryOffset), R11);
  }
  if (function.isVarArg()) saveRegisterArguments(out);

  ArgumentPlacer placer(function.getCallingConv(), out.unit.layout, {Rbp, 16});
  Moves moves;
  for (const llvm::Argument& argument : function.args()) {
    const Place from = placer.next(*argument.getType(), argument.getAttributes());
    const Source home = out.sourceOf(argument);
    if (home.kind != Source::Kind::Place) continue;
    moves.push_back({home.place, from});
    if (argument.getType()->isX86_FP80Ty()) moves.push_back({home.place + 8, from + 8});
  }
  out.move(moves);
}

void selectCall(Emitter& out, const llvm::CallInst& call) {
  if (call.isInlineAsm()) return selectInlineAssembly(out, call);
  if (call.getIntrinsicID() != llvm::Intrinsic::not_intrinsic) return selectIntrinsic(out, call);
  // LLVM reports a call of the last two.
  if (const llvm::Function* callee = call.getCalledFunction();
      callee && (callee->isIntrinsic() || callee->hasFnAttribute("dontcall-error") ||
                 callee->hasFnAttribute("dontcall-warn")))
    return out.unit.giveUp();
  CallWriter(out, call).write();
}

void selectReturn(Emitter& out, const llvm::ReturnInst& exit) {
  if (exit.getParent()->getTerminatingMustTailCall()) return;
  const llvm::Function& function = *exit.getFunction();
  if (const llvm::Value* value = exit.getReturnValue())
    passResult(out, *value, function);
  else if (const llvm::Argument* result = hiddenResultOf(function))
    out.move(Rax, out.sourceOf(*result));
  leaveFrame(out);
  out.raw({0xc3}); // ret
}

} // namespace trefoil::baseline
