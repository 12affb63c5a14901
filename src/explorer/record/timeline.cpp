#include "explorer/record/timeline.h"

#include "explorer/record/ir_text.h"

#include <llvm/Analysis/LazyCallGraph.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Support/FormatVariadic.h>

namespace trefoil::explorer {
namespace {

/// Listing a function after each pass over each of its loops takes quadratic time. In a function with more
/// lines than this, a group of loop passes is one step.
constexpr size_t MaxLinesForEachLoop = 2000;

/// What the text of an instruction shows besides its operands.
llvm::hash_code detailsOf(const llvm::Instruction& instruction) {
  if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
    return llvm::hash_combine(call->getAttributes().getRawPointer(), call->getTailCallKind(),
                              call->getCallingConv());
  if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
    return llvm::hash_combine_range(phi->block_begin(), phi->block_end());
  if (const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&instruction)) return comparison->getPredicate();
  if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) return slot->getAlign().value();
  if (const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&instruction))
    return llvm::hash_combine_range(
        llvm::map_range(choice->cases(), [](auto way) { return way.getCaseValue(); }));
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
    return llvm::getLoadStoreAlignment(&instruction).value();
  return 0;
}

/// Changes when the function's text does, and is far quicker to get. A pass's own report will not do: one
/// that only adds an alignment or a flag says that it has preserved everything.
uint64_t fingerprintOf(const llvm::Function& function) {
  llvm::hash_code hash =
      llvm::hash_combine(&function, function.getAttributes().getRawPointer(), function.getLinkage(),
                         function.getCallingConv(), function.getUnnamedAddr());
  for (const llvm::Instruction& instruction : llvm::instructions(function))
    hash = llvm::hash_combine(
        hash, &instruction, instruction.getParent(), instruction.getOpcode(),
        instruction.getRawSubclassOptionalData(), detailsOf(instruction),
        llvm::hash_combine_range(instruction.value_op_begin(), instruction.value_op_end()));
  return hash;
}

/// The inliner empties a function whose last call it has inlined, and leaves it to be erased later.
bool isDead(const llvm::Function& function) {
  return function.isDeclaration() ||
         (function.isDefTriviallyDead() && llvm::isa<llvm::UnreachableInst>(function.front().front()));
}

/// The numbers of unnamed values shift whenever an earlier one goes, which would bury what a pass did.
void nameValues(llvm::Function& function, unsigned& count) {
  const auto name = [&](llvm::Value& value, const char* prefix) {
    if (!value.hasName() && !value.getType()->isVoidTy()) value.setName(prefix + llvm::Twine(++count));
  };
  for (llvm::Argument& argument : function.args()) name(argument, "a");
  for (llvm::BasicBlock& block : function) {
    name(block, "b");
    for (llvm::Instruction& instruction : block) name(instruction, "t");
  }
}

} // namespace

void Timeline::Followed::deleted() {
  owner.suspects_.push_back(this);
  CallbackVH::deleted();
}

Timeline::Followed* Timeline::follow(llvm::Function& function) {
  if (function.isDeclaration()) return nullptr;
  const auto [entry, isNew] = bySymbol_.try_emplace(function.getName());
  if (isNew && subject_.isOwn(function)) entry->second = &followed_.emplace_back(*this, function.getName());
  return entry->second;
}

void Timeline::begin(llvm::Module& module) {
  module_ = &module;
  slots_.emplace(&module, /*ShouldInitializeAllMetadata=*/false);
  for (llvm::GlobalValue& global : module.global_values())
    if (!global.hasName()) global.setName("unnamed");
  for (llvm::Function& function : module) {
    Followed* followed = follow(function);
    if (!followed) continue;
    update(*followed, &function);
    followed->history.first = followed->lines;
  }
  running_.push_back({.isModuleWide = true, .start = Clock::now()});
}

void Timeline::watch(llvm::PassInstrumentationCallbacks& callbacks) {
  const auto leave = [this, &callbacks](llvm::StringRef type, auto&&...) {
    const llvm::StringRef name = callbacks.getPassNameForClassName(type);
    leavePass(type == "FunctionToLoopPassAdaptor" ? "loop passes" : name.empty() ? type : name);
  };
  callbacks.registerBeforeNonSkippedPassCallback(
      [this](llvm::StringRef, const llvm::Any& unit) { enterPass(unit); });
  callbacks.registerAfterPassCallback(leave);
  callbacks.registerAfterPassInvalidatedCallback(leave);
}

void Timeline::enterPass(const llvm::Any& unit) {
  RunningPass pass;
  const auto add = [&](const llvm::Function& function, size_t maxLines = SIZE_MAX) {
    Followed* followed = bySymbol_.lookup(function.getName());
    if (followed && followed->lines.size() <= maxLines) pass.functions.push_back(followed);
  };
  if (const auto* function = llvm::any_cast<const llvm::Function*>(&unit))
    add(**function);
  else if (const auto* loop = llvm::any_cast<const llvm::Loop*>(&unit))
    add(*(*loop)->getHeader()->getParent(), MaxLinesForEachLoop);
  else if (const auto* cycle = llvm::any_cast<const llvm::LazyCallGraph::SCC*>(&unit))
    for (const llvm::LazyCallGraph::Node& node : **cycle) add(node.getFunction());
  else
    pass.isModuleWide = true;
  pass.start = Clock::now();
  running_.push_back(std::move(pass));
}

void Timeline::leavePass(llvm::StringRef name) {
  RunningPass pass = std::move(running_.back());
  running_.pop_back();
  const Change heading{name.str(), Clock::now() - pass.start, pass.isModuleWide};
  if (pass.isModuleWide)
    for (llvm::Function& function : *module_)
      if (Followed* followed = follow(function)) pass.functions.push_back(followed);
  check(std::move(pass.functions), heading);
}

void Timeline::finish() {
  const Instrumentation& checks = subject_.request.code.instrumentation;
  leavePass(checks.checksAddresses || checks.hasCoverage() ? "instrumentation" : "always-inline");
  slots_.reset();
}

void Timeline::check(std::vector<Followed*> functions, const Change& heading) {
  llvm::append_range(functions, std::exchange(suspects_, {}));
  for (size_t i = 0; i < functions.size(); ++i) {
    Followed& followed = *functions[i];
    llvm::Function* function = module_->getFunction(followed.history.symbol);
    if (function && isDead(*function)) function = nullptr;
    // A pass that gives a function other parameters rewrites the calls too.
    if (function && function != followed.function)
      for (llvm::User* user : function->users())
        if (auto* call = llvm::dyn_cast<llvm::Instruction>(user))
          if (Followed* caller = follow(*call->getFunction())) functions.push_back(caller);
    if (std::vector<Edit> edits = update(followed, function); !edits.empty())
      followed.history.changes.emplace_back(heading).edits = std::move(edits);
  }
}

/// `function` is null if it is gone.
std::vector<Edit> Timeline::update(Followed& followed, llvm::Function* function) {
  followed.function = function;
  followed.setValPtr(function ? &function->getEntryBlock() : nullptr);
  const uint64_t fingerprint = function ? fingerprintOf(*function) : 0;
  if (std::exchange(followed.fingerprint, fingerprint) == fingerprint) return {};
  if (function) nameValues(*function, followed.nameCount);
  const std::vector<Line> before = std::exchange(
      followed.lines, function ? listFunction(*function, *slots_, subject_) : std::vector<Line>());
  return diff(before, followed.lines);
}

std::string durationText(std::chrono::nanoseconds time) {
  const double microseconds = std::chrono::duration<double, std::micro>(time).count();
  return microseconds < 1000 ? llvm::formatv("{0:F0} µs", microseconds).str()
                             : llvm::formatv("{0:F1} ms", microseconds / 1000).str();
}

} // namespace trefoil::explorer
