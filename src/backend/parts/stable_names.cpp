#include "backend/parts/stable_names.h"

#include "backend/elf/object_file.h"
#include "backend/references.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>

namespace trefoil::parts {
namespace {

/// Empty unless the global is plain data, as a string is.
llvm::StringRef bytesOf(const llvm::GlobalValue& global) {
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
  const llvm::Constant* value = variable ? variable->getInitializer() : nullptr;
  // A header may come first.
  if (llvm::isa_and_present<llvm::ConstantStruct>(value))
    value = value->getAggregateElement(value->getNumOperands() - 1);
  const auto* data = llvm::dyn_cast_if_present<llvm::ConstantDataSequential>(value);
  return data ? data->getRawDataValues() : "";
}

} // namespace

llvm::StringMap<std::string> stabilizeNames(llvm::Module& module) {
  const llvm::TargetLibraryInfoImpl library(module.getTargetTriple());
  llvm::StringMap<std::string> locals;
  llvm::StringMap<unsigned> namesakes;
  llvm::StringRef neighbour; // The latest name that stays.
  for (llvm::GlobalValue& global : module.global_values()) {
    if (!global.hasLocalLinkage()) {
      if (!global.isDeclaration()) neighbour = global.getName();
      continue;
    }
    const std::string name = llvm::GlobalValue::dropLLVMManglingEscape(global.getName()).str();
    const llvm::StringRef stem = withoutNumber(name);
    llvm::LibFunc known{};
    if (global.hasPrivateLinkage() || stem != name || name.empty() || library.getLibFunc(name, known)) {
      const llvm::StringRef bytes = bytesOf(global);
      const std::string mark =
          llvm::formatv("{0}.{1:x-}", stem, llvm::xxh3_64bits(bytes.empty() ? neighbour : bytes));
      global.setName(mark + "_" + llvm::Twine(namesakes[mark]++));
    } else {
      neighbour = global.getName();
    }
    const llvm::StringRef symbol = llvm::GlobalValue::dropLLVMManglingEscape(global.getName());
    locals[symbol] = global.hasPrivateLinkage() || name.empty() ? ".L" + name : name;
    if (global.isThreadLocal())
      for (const llvm::StringRef prefix : {elf::EmulatedPrefix, elf::EmulatedValuePrefix})
        locals[(prefix + symbol).str()] = (prefix + name).str();
  }
  return locals;
}

} // namespace trefoil::parts
