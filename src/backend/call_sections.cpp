// Attributes do not reach machine instructions, so the attribute's value travels as metadata. For x86-64 LLVM
// carries `!heapallocsite` to exactly the call instruction, whatever the node holds. For other processors it
// does not, and the call is followed by a marker: an empty `asm`, whose `!srcloc` holds the value.

#include "backend/call_sections.h"

#include "backend/dead_slots.h"
#include "target/call_entry.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/AsmPrinterHandler.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/Target/TargetLoweringObjectFile.h>

namespace trefoil {
namespace {

/// Null for metadata of the usual kinds, which hold types or numbers.
const llvm::MDString* entryIn(const llvm::MDNode* node) {
  return llvm::isa_and_nonnull<llvm::MDTuple>(node) && node->getNumOperands() == 1
             ? llvm::dyn_cast_or_null<llvm::MDString>(node->getOperand(0))
             : nullptr;
}

const llvm::MDString* entryInMarker(const llvm::MachineInstr& instruction) {
  if (!instruction.isInlineAsm()) return nullptr;
  for (const llvm::MachineOperand& operand : instruction.operands())
    if (operand.isMetadata()) return entryIn(operand.getMetadata());
  return nullptr;
}

/// One that LLVM makes itself, such as that of fmod. It may be scheduled between another call and its marker.
bool isLibraryCall(const llvm::MachineInstr& call) { return call.getOperand(0).isSymbol(); }

const llvm::MDString* entryOf(const llvm::MachineInstr& call) {
  if (call.getHeapAllocMarker()) return entryIn(call.getHeapAllocMarker());
  if (isLibraryCall(call)) return nullptr;
  for (const llvm::MachineInstr* next = call.getNextNode(); next; next = next->getNextNode()) {
    if (next->isCall() && !isLibraryCall(*next)) break;
    if (const llvm::MDString* entry = entryInMarker(*next)) return entry;
  }
  return nullptr;
}

void attachEntry(llvm::CallInst& call) {
  llvm::LLVMContext& context = call.getContext();
  const llvm::StringRef value = call.getAttributes().getFnAttr(CallEntryAttribute).getValueAsString();
  llvm::MDNode* entry = llvm::MDTuple::get(context, llvm::MDString::get(context, value));
  if (call.getModule()->getTargetTriple().isX86()) return call.setMetadata("heapallocsite", entry);
  if (call.isMustTailCall()) return;
  // The code generator's own passes would delete a marker that cannot be reached.
  call.removeFnAttr(llvm::Attribute::NoReturn);
  if (llvm::Function* callee = call.getCalledFunction()) callee->removeFnAttr(llvm::Attribute::NoReturn);
  auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(context), false);
  llvm::CallInst* marker = llvm::CallInst::Create(llvm::InlineAsm::get(type, "", "", /*hasSideEffects=*/true),
                                                  "", std::next(call.getIterator()));
  marker->setCannotMerge();
  marker->setMetadata("srcloc", entry);
}

class CallSectionWriter final : public llvm::AsmPrinterHandler {
public:
  explicit CallSectionWriter(llvm::AsmPrinter& printer) : printer_(printer) {}

  void beginFunction(const llvm::MachineFunction* /*function*/) override {}
  void endModule() override {}

  void beginInstruction(const llvm::MachineInstr* instruction) override { current_ = instruction; }

  void endInstruction() override {
    if (current_->isCall() && !current_->isReturn() && entryOf(*current_))
      calls_.emplace_back(emitLabel(), current_);
  }

  void endFunction(const llvm::MachineFunction* function) override {
    if (calls_.empty()) return;
    const auto deadSlots = findDeadSlots(*function);
    llvm::MCStreamer& out = *printer_.OutStreamer;
    out.pushSection();
    for (const auto& [label, call] : std::exchange(calls_, {})) {
      const CallEntry entry(entryOf(*call)->getString());
      out.switchSection(printer_.getObjFileLowering().getPCSection(entry.section, function->getSection()));
      printer_.emitLabelDifference(label, emitLabel(), sizeof(int32_t));
      out.emitInt64(deadSlots.lookup(call));
      for (const uint32_t number : entry.numbers) out.emitInt32(number);
    }
    out.popSection();
  }

private:
  llvm::MCSymbol* emitLabel() {
    llvm::MCSymbol* label = printer_.OutContext.createTempSymbol();
    printer_.OutStreamer->emitLabel(label);
    return label;
  }

  llvm::AsmPrinter& printer_;
  const llvm::MachineInstr* current_ = nullptr;
  std::vector<std::pair<llvm::MCSymbol*, const llvm::MachineInstr*>> calls_;
};

} // namespace

void prepareCallSections(llvm::Module& module, llvm::AsmPrinter& printer) {
  if (!module.getTargetTriple().isOSBinFormatELF()) return;
  bool hasAny = false;
  for (llvm::Function& function : module)
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (!call || !call->getAttributes().hasFnAttr(CallEntryAttribute)) continue;
      attachEntry(*call);
      hasAny = true;
    }
  if (hasAny) printer.addAsmPrinterHandler(std::make_unique<CallSectionWriter>(printer));
}

} // namespace trefoil
