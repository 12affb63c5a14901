#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Module.h>

namespace trefoil::parts {

/// The numbers of target/call_entry.h count through the whole module, so an edit shifts all later ones. A
/// part is compiled with stand-ins, which are replaced in its object.
class CallNumbers {
public:
  /// Puts in the stand-ins.
  void takeFrom(llvm::Module& part);
  void restoreIn(llvm::MutableArrayRef<char> object) const;

private:
  std::vector<uint32_t> numbers_;
  llvm::StringMap<size_t> numbersPerEntry_; ///< For each section.
};

} // namespace trefoil::parts
