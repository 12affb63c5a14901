#include "explorer/record/machine_steps.h"

#include "explorer/record/diff.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/PassInfo.h>
#include <llvm/PassRegistry.h>

namespace trefoil::explorer {
namespace {

/// Drops each stretch from `open` to the next `close`, or just `open` if there is no `close`.
void drop(std::string& text, llvm::StringRef open, llvm::StringRef close = "") {
  for (size_t begin = text.find(open); begin != std::string::npos; begin = text.find(open, begin)) {
    const size_t end = text.find(close, begin + open.size());
    text.erase(begin, end == std::string::npos ? end : end + close.size() - begin);
  }
}

/// Leaves out what only the code generator's own passes care about.
std::string textOf(const llvm::MachineInstr& instruction, llvm::ModuleSlotTracker& slots) {
  std::string text = "  ";
  llvm::raw_string_ostream out(text);
  instruction.print(out, slots, /*IsStandalone=*/false, /*SkipOpers=*/false, /*SkipDebugLoc=*/true,
                    /*AddNewLine=*/false, instruction.getMF()->getSubtarget().getInstrInfo());
  drop(text, " :: (", "\n");
  drop(text, ", debug-instr-number ", "\n");
  drop(text, ", <regmask", ">");
  drop(text, "(tied-def ", ")");
  drop(text, "renamable ");
  return text;
}

std::vector<Line> listCode(const llvm::MachineFunction& function, OriginId origin,
                           llvm::ModuleSlotTracker& slots) {
  slots.incorporateFunction(function.getFunction());
  std::vector<Line> lines{{function.getName().str() + ":", origin}};
  for (const llvm::MachineBasicBlock& block : function) {
    const std::string name = block.getBasicBlock() ? "  ; " + block.getName().str() : "";
    lines.push_back({"bb." + std::to_string(block.getNumber()) + ":" + name});
    for (const llvm::MachineInstr& instruction : block.instrs()) {
      const llvm::DebugLoc& location = instruction.getDebugLoc();
      if (!instruction.isDebugInstr())
        lines.push_back(
            {textOf(instruction, slots), originOfLine(location ? location.getLine() : 0, origin)});
    }
  }
  return lines;
}

void markMoved(llvm::ArrayRef<Line> before, std::vector<Line>& after) {
  ptrdiff_t shift = 0;
  for (const Edit& edit : diff(before, after)) {
    for (Line& line : llvm::MutableArrayRef(after).slice(edit.at + shift, edit.added.size()))
      line.kind = Line::Kind::Moved;
    shift += std::ssize(edit.added) - edit.removed;
  }
}

} // namespace

class MachineSteps::Snapshot final : public llvm::MachineFunctionPass {
public:
  Snapshot(MachineSteps& steps, MachineStep step)
      : MachineFunctionPass(const_cast<char&>(Id)), steps_(steps), step_(step) {}

  llvm::StringRef getPassName() const override { return "Explorer's snapshot"; }

  void getAnalysisUsage(llvm::AnalysisUsage& usage) const override {
    usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(llvm::MachineFunction& function) override {
    const auto own = steps_.own_.find(function.getName());
    if (own == steps_.own_.end()) return false;
    if (!slots_) slots_.emplace(function.getFunction().getParent(), /*ShouldInitializeAllMetadata=*/false);
    // A target may allocate its kinds of register one after the other. The last snapshot has them all.
    steps_.functions_[own->first()][static_cast<size_t>(step_)] = listCode(function, own->second, *slots_);
    return false;
  }

private:
  /// LLVM knows a kind of pass by this address, and never writes to it.
  static constexpr char Id = 0;

  MachineSteps& steps_;
  MachineStep step_;
  std::optional<llvm::ModuleSlotTracker> slots_;
};

class MachineSteps::Manager final : public llvm::legacy::PassManager {
public:
  explicit Manager(MachineSteps& steps) : steps_(steps) {}

  void add(llvm::Pass* pass) override {
    const llvm::PassInfo* info = llvm::PassRegistry::getPassRegistry()->getPassInfo(pass->getPassID());
    const llvm::StringRef name = info ? info->getPassArgument() : "";
    if (name == "machine-scheduler") record(MachineStep::Unscheduled);
    PassManager::add(pass);
    if (name == "finalize-isel") record(MachineStep::Selected);
    if (name == "machine-scheduler") record(MachineStep::Scheduled);
    if (name == "virtregrewriter" || name == "regallocfast") record(MachineStep::Allocated);
  }

private:
  void record(MachineStep step) { PassManager::add(new Snapshot(steps_, step)); }

  MachineSteps& steps_;
};

std::unique_ptr<llvm::legacy::PassManager> MachineSteps::makePasses() {
  return std::make_unique<Manager>(*this);
}

Listing MachineSteps::list(MachineStep step) const {
  Listing listing;
  for (const auto& [symbol, steps] : functions_) {
    std::vector<Line> lines = steps[static_cast<size_t>(step)];
    if (step == MachineStep::Scheduled)
      markMoved(steps[static_cast<size_t>(MachineStep::Unscheduled)], lines);
    if (!lines.empty()) listing.addFunction(symbol, std::move(lines), /*isOwn=*/true);
  }
  return listing;
}

} // namespace trefoil::explorer
