#include "scheme/lower/convention.h"

#include "ir/module_setup.h"
#include "scheme/compile.h"

namespace trefoil::scheme {
namespace {

using datum::RegisterArgumentCount;
using llvm::Value;

/// The allocation pointer, the closure and the number of arguments come first.
constexpr unsigned FirstArgument = 3;

std::string suffixFor(Arity arity) {
  return "/" + std::to_string(arity.required) + (arity.hasRest ? "+" : "");
}

Value* argumentBuffer(Emitter& out) {
  return out.load(out.machineField(offsetof(datum::Machine, arguments)), Region::Machine, out.getPtrTy());
}

Value* placeIn(Emitter& out, Value* buffer, size_t index) {
  return out.CreatePtrAdd(buffer, out.getInt64(index * datum::WordSize));
}

} // namespace

Convention::Convention(ModuleParts& parts, const Compilation& compilation)
    : parts_(parts), attributes_(parts.module.getContext(),
                                 ir::definitionAttributes(parts.module.getContext(), compilation)) {
  llvm::SmallVector<llvm::Type*> parameters(FirstArgument + RegisterArgumentCount,
                                            parts.resultType->getElementType(0));
  parameters.front() = parts.resultType->getElementType(1);
  type_ = llvm::FunctionType::get(parts.resultType, parameters, false);
  attributes_.addAttribute("frame-pointer", "all").addAttribute("probe-stack", "inline-asm");
  // On AArch64 it would move uses of the frame into shared routines, where dead slots cannot be seen.
  attributes_.removeAttribute(llvm::Attribute::MinSize);
  // Inlining has been done, by passes that keep backtraces right. And vectorising stores costs more than it
  // saves.
  attributes_.addAttribute(llvm::Attribute::NoInline).addAttribute(llvm::Attribute::NoImplicitFloat);
}

llvm::Function* Convention::declare(const llvm::Twine& symbol) {
  auto* function =
      llvm::cast<llvm::Function>(parts_.module.getOrInsertFunction(symbol.str(), type_).getCallee());
  function->setCallingConv(llvm::CallingConv::PreserveNone);
  function->setDoesNotThrow();
  return function;
}

llvm::Function* Convention::define(const cps::Procedure& procedure, const llvm::Twine& suffix,
                                   bool isExported) {
  auto* function = llvm::Function::Create(type_, llvm::GlobalValue::InternalLinkage,
                                          SymbolPrefix + procedure.self->name + suffix, parts_.module);
  if (isExported) exportAs(*function, procedure.exported->symbol + suffix);
  function->setCallingConv(llvm::CallingConv::PreserveNone);
  function->addFnAttrs(attributes_);
  function->getArg(0)->setName("free");
  function->getArg(1)->setName("self");
  function->getArg(2)->setName("count");
  return function;
}

llvm::Function* Convention::clauseOf(const cps::Function& function) {
  llvm::Function*& made = functions_[&function];
  return made
             ? made
             : made = define(*function.owner, suffixFor(function.arity), function.owner->exported != nullptr);
}

llvm::Function* Convention::clauseOf(const Export& imported, uint32_t clause) {
  parts_.statics.use(imported.unit);
  return declare(imported.symbol + suffixFor(imported.clauses[clause]));
}

llvm::Function* Convention::entryOf(const cps::Procedure& procedure) {
  llvm::Function*& made = functions_[&procedure];
  return made ? made : made = define(procedure, "", false);
}

llvm::CallInst* Convention::makeCall(Emitter& out, const Call& call) {
  const size_t count = call.arguments.size();
  if (count > datum::FixedArgumentRoom) out.callRuntime("trefoilReserveArguments", {out.getInt64(count)});
  if (count > RegisterArgumentCount) {
    Value* buffer = argumentBuffer(out);
    for (size_t index = RegisterArgumentCount; index < count; ++index)
      out.CreateStore(call.arguments[index], placeIn(out, buffer, index));
  }
  Value* unused = llvm::PoisonValue::get(out.getInt64Ty());
  llvm::SmallVector<Value*, FirstArgument + RegisterArgumentCount> operands{
      out.allocationPointer(), call.closure ? call.closure : unused,
      call.passesCount ? out.getInt64(count) : unused};
  llvm::append_range(operands, call.arguments.take_front(RegisterArgumentCount));
  operands.resize(type_->getNumParams(), unused);
  llvm::CallInst* instruction = out.CreateCall(type_, call.code, operands);
  instruction->setCallingConv(llvm::CallingConv::PreserveNone);
  instruction->setDoesNotThrow();
  return instruction;
}

Value* Convention::call(Emitter& out, const Call& call) {
  llvm::CallInst* instruction = makeCall(out, call);
  instruction->setTailCallKind(llvm::CallInst::TCK_NoTail);
  out.recordCall(*instruction);
  return out.receive(instruction);
}

void Convention::tailCall(Emitter& out, const Call& call) {
  llvm::CallInst* instruction = makeCall(out, call);
  instruction->setTailCallKind(llvm::CallInst::TCK_MustTail);
  out.CreateRet(instruction);
  out.endBlock();
}

void Convention::returnValue(Emitter& out, Value* value) {
  Value* const halves[] = {value, out.allocationPointer()};
  out.CreateAggregateRet(halves, 2);
  out.endBlock();
}

void Convention::begin(Emitter& out) { out.setAllocationPointer(out.function().getArg(0)); }

llvm::SmallVector<Value*> Convention::arguments(Emitter& out, size_t count) {
  Value* buffer = count > RegisterArgumentCount ? argumentBuffer(out) : nullptr;
  llvm::SmallVector<Value*> values;
  for (size_t index = 0; index < count; ++index) {
    if (index < RegisterArgumentCount)
      values.push_back(out.function().getArg(FirstArgument + index));
    else
      values.push_back(out.CreateLoad(out.getInt64Ty(), placeIn(out, buffer, index)));
  }
  return values;
}

/// The required arguments are read first. The collector then finds them on the stack, and leaves them in
/// place.
llvm::SmallVector<Value*> Convention::argumentsWithRest(Emitter& out, size_t required) {
  constexpr size_t MostInline = 2;
  llvm::SmallVector<Value*> values = arguments(out, required);
  ir::Join join(out, "rest");
  for (size_t count = required; count <= std::min<size_t>(required + MostInline, RegisterArgumentCount);
       ++count) {
    llvm::BasicBlock* more = out.newBlock("more");
    out.splitOn(out.CreateICmpEQ(argumentCount(out), out.getInt64(count)), more);
    join.add(out.makeList(llvm::ArrayRef(arguments(out, count)).drop_front(required), out.word(datum::Null)));
    out.SetInsertPoint(more);
  }
  // The collector reads the buffer as values, so it must not hold stale ones for the required arguments.
  Value* buffer = argumentBuffer(out);
  for (const auto [index, argument] : llvm::enumerate(arguments(out, RegisterArgumentCount)))
    out.CreateStore(argument, placeIn(out, buffer, index));
  join.add(out.callRuntime("trefoilRestList", {out.getInt64(required), argumentCount(out)}));
  values.push_back(join.finish(out.getInt64Ty()));
  return values;
}

} // namespace trefoil::scheme
