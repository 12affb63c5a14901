#include "driver/array_loop.h"

#include "driver/messages.h"
#include "driver/request.h"
#include "support/failure.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/VFABIDemangler.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace trefoil {
namespace {

using llvm::Attribute;
using llvm::Function;

/// In instructions. Each level of calls may double the size.
constexpr size_t MaxInlinedSize = 5000;

/// These give the very same results as instructions.
constexpr std::pair<llvm::StringRef, llvm::Intrinsic::ID> ExactFunctions[] = {
    {"sqrt", llvm::Intrinsic::sqrt},        {"fabs", llvm::Intrinsic::fabs},
    {"floor", llvm::Intrinsic::floor},      {"ceil", llvm::Intrinsic::ceil},
    {"trunc", llvm::Intrinsic::trunc},      {"round", llvm::Intrinsic::round},
    {"rint", llvm::Intrinsic::rint},        {"fma", llvm::Intrinsic::fma},
    {"fmin", llvm::Intrinsic::minnum},      {"fmax", llvm::Intrinsic::maxnum},
    {"copysign", llvm::Intrinsic::copysign}};

/// How many parameters a function has that glibc's libmvec has too, from version 2.35 on. Otherwise 0.
size_t arityInVectorLibrary(llvm::StringRef name) {
  constexpr llvm::StringRef Unary[] = {"acos",  "acosh", "asin", "asinh", "atan",  "atanh", "cbrt",  "cos",
                                       "cosh",  "erf",   "erfc", "exp",   "exp10", "exp2",  "expm1", "log",
                                       "log10", "log1p", "log2", "sin",   "sinh",  "tan",   "tanh"};
  if (llvm::is_contained({"atan2", "hypot", "pow"}, name)) return 2;
  return llvm::is_contained(Unary, name) ? 1 : 0;
}

bool links(const Request& request, llvm::StringRef library) {
  return llvm::any_of(request.inputs, [&](const Input& input) {
    return input.kind == LinkInput::Kind::Library && input.name == library;
  });
}

void replaceByInstruction(Function& function) {
  for (const auto& [name, id] : ExactFunctions) {
    if (name != function.getName()) continue;
    Function* intrinsic =
        llvm::Intrinsic::getOrInsertDeclaration(function.getParent(), id, function.getReturnType());
    if (intrinsic->getFunctionType() == function.getFunctionType()) function.replaceAllUsesWith(intrinsic);
  }
}

/// The names are those of the x86-64 vector function ABI, in which b is SSE and d is AVX2.
void offerVectorVersions(Function& function, const Target& target) {
  llvm::Module& module = *function.getParent();
  const std::string signature = std::string(function.arg_size(), 'v') + "_" + function.getName().str();
  llvm::SmallVector<std::string> variants;
  for (const auto& [kind, width] : {std::pair('b', 2U), std::pair('d', 4U)}) {
    if (kind == 'd' && !llvm::is_contained(target.features, "+avx2")) continue;
    llvm::Type* vector = llvm::FixedVectorType::get(function.getReturnType(), width);
    auto* type = llvm::FunctionType::get(vector, std::vector(function.arg_size(), vector), false);
    Function* version = Function::Create(type, Function::ExternalLinkage,
                                         llvm::formatv("_ZGV{0}N{1}{2}", kind, width, signature), module);
    llvm::appendToCompilerUsed(module, version);
    variants.push_back(llvm::formatv("_ZGV_LLVM_N{0}{1}({2})", width, signature, version->getName()));
  }
  function.removeFnAttr(Attribute::NoBuiltin);
  function.setDoesNotAccessMemory();
  for (const auto kind : {Attribute::NoUnwind, Attribute::WillReturn, Attribute::Speculatable})
    function.addFnAttr(kind);
  for (llvm::User* call : function.users())
    llvm::VFABI::setVectorVariantNames(llvm::cast<llvm::CallInst>(call), variants);
}

/// Kaleidoscope assumes nothing from a name, but here it is known which functions are libm's.
void describeMathFunctions(llvm::Module& module, const Request& request, const Target& target) {
  if (!links(request, "m")) return;
  for (Function* function : llvm::to_vector(llvm::make_pointer_range(module))) {
    // LLVM must not turn pow(2, x) into a call of an `exp2` that is the program's own.
    if (!function->isDeclaration()) function->addFnAttr("no-builtins");
    if (!function->isDeclaration() || !request.source.knowsLibraryFunction(function->getName())) continue;
    replaceByInstruction(*function);
    const size_t arity = arityInVectorLibrary(function->getName());
    if (arity != 0 && arity == function->arg_size() && links(request, "mvec"))
      offerVectorVersions(*function, target);
  }
}

/// A call that stays would keep the loop scalar, which LLVM's inliner does not reckon with. Returns the
/// function's size with all that it calls.
size_t inlineWhereSmall(Function& function, llvm::DenseMap<Function*, size_t>& sizes) {
  if (function.isDeclaration()) return 0;
  // While its calls are looked at it counts as too large, which ends recursion.
  if (const auto [known, isNew] = sizes.try_emplace(&function, MaxInlinedSize); !isNew) return known->second;
  size_t size = function.getInstructionCount();
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
      size = std::min(MaxInlinedSize, size + inlineWhereSmall(*call->getCalledFunction(), sizes));
  if (size < MaxInlinedSize) function.addFnAttr(Attribute::AlwaysInline);
  return sizes[&function] = size;
}

Function& defineLoop(Function& element) {
  llvm::LLVMContext& context = element.getContext();
  llvm::IRBuilder<> out(context);
  llvm::Type* number = out.getDoubleTy();
  llvm::Type* pointer = out.getPtrTy();
  auto* type = llvm::FunctionType::get(out.getVoidTy(), {pointer, pointer, out.getInt64Ty()}, false);
  Function& loop =
      *Function::Create(type, Function::InternalLinkage, element.getName() + ".map", element.getParent());
  loop.addFnAttrs(llvm::AttrBuilder(context, element.getAttributes().getFnAttrs()));
  auto* entry = llvm::BasicBlock::Create(context, "", &loop);
  auto* body = llvm::BasicBlock::Create(context, "", &loop);
  auto* end = llvm::BasicBlock::Create(context, "", &loop);
  llvm::Value* length = loop.getArg(2);

  out.SetInsertPoint(entry);
  llvm::SmallVector<llvm::Value*> inputs;
  for (size_t number = 0; number < element.arg_size(); ++number)
    inputs.push_back(out.CreateLoad(pointer, out.CreateConstGEP1_64(pointer, loop.getArg(0), number)));
  out.CreateCondBr(out.CreateIsNull(length), end, body);

  // Told that no round depends on another, the vectoriser tests for no overlap, and so works in place too.
  llvm::MDNode* accesses = llvm::MDNode::getDistinct(context, {});
  const auto independent = [&](llvm::Instruction* access) {
    access->setMetadata(llvm::LLVMContext::MD_access_group, accesses);
    return access;
  };
  out.SetInsertPoint(body);
  llvm::PHINode* index = out.CreatePHI(out.getInt64Ty(), 2);
  const auto arguments = llvm::map_to_vector(inputs, [&](llvm::Value* input) -> llvm::Value* {
    return independent(out.CreateLoad(number, out.CreateInBoundsGEP(number, input, index)));
  });
  llvm::Value* result = out.CreateCall(&element, arguments);
  independent(out.CreateStore(result, out.CreateInBoundsGEP(number, loop.getArg(1), index)));
  llvm::Value* next = out.CreateNUWAdd(index, out.getInt64(1));
  index->addIncoming(out.getInt64(0), entry);
  index->addIncoming(next, body);
  llvm::MDNode* hints = llvm::MDNode::getDistinct(
      context,
      {nullptr,
       llvm::MDNode::get(context, {llvm::MDString::get(context, "llvm.loop.parallel_accesses"), accesses})});
  hints->replaceOperandWith(0, hints);
  out.CreateCondBr(out.CreateICmpEQ(next, length), end, body)->setMetadata(llvm::LLVMContext::MD_loop, hints);

  out.SetInsertPoint(end);
  out.CreateRetVoid();
  return loop;
}

} // namespace

llvm::Error addArrayLoop(llvm::Module& module, llvm::StringRef function, const Request& request,
                         const Target& target) {
  Function* element = module.getFunction(function);
  if (!element || element->isDeclaration() || !element->getReturnType()->isDoubleTy())
    return failure(msg::NothingToMap, function, module.getSourceFileName());
  Function& loop = defineLoop(*element);
  llvm::Constant* description = llvm::ConstantStruct::getAnon(
      {&loop, llvm::ConstantInt::get(llvm::Type::getInt64Ty(module.getContext()), element->arg_size())});
  module.insertGlobalVariable(new llvm::GlobalVariable(description->getType(), /*isConstant=*/true,
                                                       Function::ExternalLinkage, description,
                                                       ArrayLoop::Symbol));
  if (!request.code.isOptimizing()) return llvm::Error::success();
  describeMathFunctions(module, request, target);
  llvm::DenseMap<Function*, size_t> sizes;
  if (request.code.tuning.inlining == Tuning::Inlining::Any) inlineWhereSmall(*element, sizes);
  return llvm::Error::success();
}

} // namespace trefoil
