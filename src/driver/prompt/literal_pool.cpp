#include "driver/prompt/literal_pool.h"

#include "driver/prompt/polls.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace trefoil::prompt {
namespace {

using llvm::sys::Memory;

constexpr size_t BlockSize = size_t{64} << 10;
constexpr llvm::Align Alignment = llvm::Align::Constant<16>();

/// Empty unless the variable is plain constant bytes whose address means nothing.
std::string bytesOfLiteral(const llvm::GlobalVariable& variable) {
  if (!variable.hasLocalLinkage() || !variable.isConstant() || !variable.hasGlobalUnnamedAddr() ||
      variable.isThreadLocal() || variable.getAlign().valueOrOne() > Alignment)
    return "";
  const llvm::Constant* value = variable.getInitializer();
  if (value->isNullValue())
    return std::string(variable.getDataLayout().getTypeAllocSize(value->getType()), 0);
  const auto* data = llvm::dyn_cast<llvm::ConstantDataArray>(value);
  return data ? data->getRawDataValues().str() : "";
}

} // namespace

llvm::Error LiteralPool::takeLiterals(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
    const std::string bytes = bytesOfLiteral(variable);
    if (bytes.empty()) continue;
    llvm::Expected<const char*> copy = intern(bytes);
    if (!copy) return copy.takeError();
    variable.replaceAllUsesWith(fixedAddress(module.getContext(), *copy));
    variable.eraseFromParent();
  }
  return llvm::Error::success();
}

llvm::Expected<const char*> LiteralPool::intern(llvm::StringRef bytes) {
  if (const auto found = known_.find(bytes); found != known_.end()) return found->data();
  std::error_code error;
  if (blocks_.empty() || usedInLastBlock_ + bytes.size() > blocks_.back().allocatedSize()) {
    const llvm::sys::MemoryBlock block =
        Memory::allocateMappedMemory(std::max(BlockSize, bytes.size()), nullptr, Memory::MF_READ, error);
    if (error) return llvm::errorCodeToError(error);
    blocks_.emplace_back(block);
    usedInLastBlock_ = 0;
  }
  char* copy = static_cast<char*>(blocks_.back().base()) + usedInLastBlock_;
  const llvm::sys::MemoryBlock room(copy, bytes.size());
  if ((error = Memory::protectMappedMemory(room, Memory::MF_READ | Memory::MF_WRITE)))
    return llvm::errorCodeToError(error);
  llvm::copy(bytes, copy);
  if ((error = Memory::protectMappedMemory(room, Memory::MF_READ))) return llvm::errorCodeToError(error);
  usedInLastBlock_ += llvm::alignTo(bytes.size(), Alignment);
  known_.insert({copy, bytes.size()});
  return copy;
}

} // namespace trefoil::prompt
