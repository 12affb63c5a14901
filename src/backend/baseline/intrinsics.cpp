#include "backend/baseline/selectors.h"
#include "backend/startup.h"

#include <llvm/Analysis/MemoryBuiltins.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InlineAsm.h>

namespace trefoil::baseline {
namespace {

using enum Reg;
using llvm::CallInst;
namespace id = llvm::Intrinsic;

constexpr uint64_t ListSize = 24;

uint64_t constantAt(const CallInst& call, unsigned index) {
  return llvm::cast<llvm::ConstantInt>(call.getArgOperand(index))->getZExtValue();
}

Place pointedTo(Emitter& out, const CallInst& call, unsigned index, Reg scratch) {
  const Source source = out.sourceOf(*call.getArgOperand(index));
  if (source.kind == Source::Kind::Address && source.place.kind == Place::Kind::Memory) return source.place;
  return {out.inRegister(*call.getArgOperand(index), scratch), 0};
}

void selectBytes(Emitter& out, const CallInst& call, llvm::StringRef function) {
  if (clobbersOf(call, out.unit) == Clobbers::Nothing) {
    const Place to = pointedTo(out, call, 0, R11);
    if (call.getIntrinsicID() == id::memset)
      return fillBytes(out, to, constantAt(call, 1), constantAt(call, 2));
    return copyBytes(out, to, pointedTo(out, call, 1, Rdx), constantAt(call, 2));
  }
  Moves moves;
  for (const unsigned index : {0, 1, 2})
    out.addMove(moves, integerArgumentsOfC()[index], *call.getArgOperand(index));
  out.move(moves);
  out.extend(Rdx, Rdx, bitsOf(*call.getArgOperand(2)), false);
  out.rawWithFixup({0xe8}, out.unit.libraryFunction(function), llvm::ELF::R_X86_64_PLT32);
}

void selectListStart(Emitter& out, const CallInst& call) {
  const llvm::Function& function = *call.getFunction();
  ArgumentPlacer placer(function.getCallingConv(), out.unit.layout, {Rbp, 16});
  for (const llvm::Argument& argument : function.args())
    placer.next(*argument.getType(), argument.getAttributes());
  const Place list = pointedTo(out, call, 0, R11);
  out.withImmediate(Op::Store, 4, list, static_cast<int32_t>(8 * placer.integerCount));
  out.withImmediate(Op::Store, 4, list + 4,
                    static_cast<int32_t>(8 * IntegerArgumentCount + 16 * placer.vectorCount));
  out.move(list + 8, {Source::Kind::Address, {Rbp, static_cast<int32_t>(16 + placer.stackSize)}});
  out.move(list + 16, {Source::Kind::Address, {Rbp, out.liveness.savedArguments}});
}

/// The linker knows both sequences byte for byte, and replaces them with quicker ones where it can.
void selectThreadLocal(Emitter& out, const CallInst& call) {
  using namespace llvm::ELF;
  const SymbolId symbol = out.unit.symbolOf(*llvm::cast<llvm::GlobalValue>(call.getArgOperand(0)));
  if (out.unit.options.forJit) {
    out.emit(Op::Load, 8, Rdi, Place(Place::Kind::GotEntry, symbol));
    out.rawWithFixup({0xe8}, out.unit.libraryFunction("__emutls_get_address"), R_X86_64_PLT32);
  } else if (clobbersOf(call, out.unit) == Clobbers::Nothing) {
    out.raw({0x64, 0x48, 0x8b, 0x04, 0x25, 0, 0, 0, 0}); // mov rax, fs:0
    out.emit(Op::Add, 8, Rax, Place(Place::Kind::ThreadOffset, symbol));
  } else {
    out.rawWithFixup({0x66, 0x48, 0x8d, 0x3d}, symbol, R_X86_64_TLSGD);
    out.rawWithFixup({0x66, 0x66, 0x48, 0xe8}, out.unit.libraryFunction("__tls_get_addr"), R_X86_64_PLT32);
  }
  out.setResult(call, Rax);
}

void selectChecked(Emitter& out, const CallInst& call, Op op, Flag overflow) {
  const llvm::Value& left = *call.getArgOperand(0);
  if (bitsOf(left) != 8 * sizeFor(left)) return out.unit.giveUp();
  if (call.getIntrinsicID() == id::umul_with_overflow) {
    out.move(Rax, out.sourceOf(left));
    out.emit(Op::Unary, sizeFor(left), MulUnsigned, out.placeOf(*call.getArgOperand(1), Rcx));
  } else {
    combine(out, op, Rax, left, *call.getArgOperand(1));
  }
  out.emit(Op::SetIf + overflow, 1, 0, Rcx);
  out.setResult(call, Rax, 0);
  out.setResult(call, Rcx, 1);
}

/// Of rax. Neighbouring groups of bits are added up until each byte holds its own count.
void countOnes(Emitter& out) {
  constexpr uint64_t Bytes = 0x0101'0101'0101'0101;
  for (const auto& [width, mask] : {std::pair{1, 0x55U}, {2, 0x33U}, {4, 0x0fU}}) {
    out.loadImmediate(Rdx, mask * Bytes);
    out.move(Rcx, Rax);
    out.shift(ShiftRight, 8, Rcx, width);
    out.emit(Op::And, 8, Rax, Rdx);
    out.emit(Op::And, 8, Rcx, Rdx);
    out.emit(Op::Add, 8, Rax, Rcx);
  }
  out.loadImmediate(Rdx, Bytes);
  out.emit(Op::Mul, 8, Rax, Rdx);
  out.shift(ShiftRight, 8, Rax, 56);
}

void selectBits(Emitter& out, const CallInst& call) {
  const llvm::Value& value = *call.getArgOperand(0);
  const auto bits = static_cast<int32_t>(bitsOf(value));
  out.loadExtended(Rax, value, call.getIntrinsicID() == id::abs);
  switch (call.getIntrinsicID()) {
  case id::ctpop: countOnes(out); break;
  case id::bswap:
    out.swapBytes(Rax, 8);
    if (bits != 64) out.shift(ShiftRight, 8, Rax, 64 - bits);
    break;
  case id::abs:
    out.move(Rcx, Rax);
    out.emit(Op::Unary, 8, Negate, Rax);
    out.emit(Op::MoveIf + Flag::Sign, 8, Rax, Rcx);
    break;
  default: {
    const bool isLeading = call.getIntrinsicID() == id::ctlz;
    out.loadImmediate(Rcx, isLeading ? -1 : bits);
    out.emit(isLeading ? Op::HighestBit : Op::LowestBit, 8, Rax, Rax);
    out.emit(Op::MoveIf + Flag::Equal, 8, Rax, Rcx);
    if (!isLeading) break;
    out.emit(Op::Unary, 8, Negate, Rax);
    out.withImmediate(Op::Add, 8, Rax, bits - 1);
  }
  }
  out.setResult(call, Rax);
}

void selectObjectSize(Emitter& out, const CallInst& call) {
  const bool wantsLeast = constantAt(call, 1) != 0;
  llvm::ObjectSizeOpts options;
  options.EvalMode = wantsLeast ? llvm::ObjectSizeOpts::Mode::Min : llvm::ObjectSizeOpts::Mode::Max;
  options.NullIsUnknownSize = constantAt(call, 2) != 0;
  uint64_t size = 0;
  prepareLlvm();
  if (!llvm::getObjectSize(call.getArgOperand(0), size, out.unit.layout, nullptr, options))
    size = wantsLeast ? 0 : UINT64_MAX;
  out.setResult(call, Source::immediate(static_cast<int64_t>(size)));
}

void selectRotation(Emitter& out, const CallInst& call) {
  const std::optional<int32_t> count = Emitter::immediateOf(*call.getArgOperand(2));
  if (!count || call.getArgOperand(0) != call.getArgOperand(1) || bitsOf(call) != 8 * sizeFor(call))
    return out.unit.giveUp();
  const Reg to = out.targetOf(call, Rax);
  out.move(to, out.sourceOf(*call.getArgOperand(0)));
  out.shift(RotateLeft, sizeFor(call), to, *count & 63);
  out.setResult(call, to);
}

} // namespace

void selectIntrinsic(Emitter& out, const CallInst& call) {
  switch (call.getIntrinsicID()) {
  case id::lifetime_start:
  case id::lifetime_end:
  case id::experimental_noalias_scope_decl:
  case id::assume:
  case id::prefetch:
  case id::vaend: return;
  case id::expect: return out.setResult(call, out.sourceOf(*call.getArgOperand(0)));
  case id::is_constant:
    return out.setResult(call, Source::immediate(llvm::isa<llvm::ConstantData>(call.getArgOperand(0))));
  case id::objectsize: return selectObjectSize(out, call);
  case id::trap: return out.raw({0x0f, 0x0b}); // ud2
  case id::memcpy: return selectBytes(out, call, "memcpy");
  case id::memmove: return selectBytes(out, call, "memmove");
  case id::memset: return selectBytes(out, call, "memset");
  case id::vastart: return selectListStart(out, call);
  case id::vacopy: {
    const Place to = pointedTo(out, call, 0, R11);
    return copyBytes(out, to, pointedTo(out, call, 1, Rdx), ListSize);
  }
  case id::stacksave: return out.setResult(call, Rsp);
  case id::stackrestore: return out.move(Rsp, out.sourceOf(*call.getArgOperand(0)));
  case id::frameaddress: return constantAt(call, 0) == 0 ? out.setResult(call, Rbp) : out.unit.giveUp();
  case id::returnaddress:
    return constantAt(call, 0) == 0 ? out.setResult(call, Place(Rbp, 8)) : out.unit.giveUp();
  case id::threadlocal_address: return selectThreadLocal(out, call);
  case id::ptrmask:
    combine(out, Op::And, Rax, *call.getArgOperand(0), *call.getArgOperand(1));
    return out.setResult(call, Rax);
  case id::sadd_with_overflow: return selectChecked(out, call, Op::Add, Flag::Overflow);
  case id::uadd_with_overflow: return selectChecked(out, call, Op::Add, Flag::Below);
  case id::ssub_with_overflow: return selectChecked(out, call, Op::Sub, Flag::Overflow);
  case id::usub_with_overflow: return selectChecked(out, call, Op::Sub, Flag::Below);
  case id::smul_with_overflow:
  case id::umul_with_overflow: return selectChecked(out, call, Op::Mul, Flag::Overflow);
  case id::ctpop:
  case id::ctlz:
  case id::cttz:
  case id::bswap:
  case id::abs: return selectBits(out, call);
  case id::fshl: return selectRotation(out, call);
  case id::is_fpclass: return selectClassTest(out, call);
  case id::fabs:
  case id::copysign:
  case id::sqrt:
  case id::fmuladd: return selectFloatIntrinsic(out, call);
  default: return out.unit.giveUp();
  }
}

/// Only the empty statements that keep a value alive, hide where it came from, or order accesses to memory.
void selectInlineAssembly(Emitter& out, const CallInst& call) {
  const auto& assembly = *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
  llvm::StringRef constraints = assembly.getConstraintString();
  if (constraints.consume_back("~{dirflag},~{fpsr},~{flags}")) constraints.consume_back(",");
  if (!assembly.getAsmString().empty()) return out.unit.giveUp();
  if (constraints == "=r,0") return out.setResult(call, out.sourceOf(*call.getArgOperand(0)));
  if (!llvm::is_contained({"", "r", "~{memory}"}, constraints)) out.unit.giveUp();
}

} // namespace trefoil::baseline
