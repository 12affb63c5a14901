#pragma once

// From a module to its object, for one source or for several that have been joined.

#include "driver/request.h"
#include "support/digest.h"
#include "support/resources.h"

namespace trefoil {

class ObjectMaker {
public:
  ObjectMaker(const Request& request, const Target& target, Resources& resources, StageTimes& times)
      : request_(request), target_(target), resources_(resources), times_(times) {}

  /// Where the cache may have the result: null if there is none, or if making it again is as quick.
  const Cache* cache() const;
  /// Of all that decides what becomes of a module.
  Digest settings() const;

  /// Whether the debug information of this source should have stand-ins for its lines.
  bool wantsLineStandIns(const SourceText& text) const;

  /// `routeDiagnostics` sets a context up as the module's own is. With none, the module stays whole.
  llvm::Error make(llvm::Module& module, llvm::function_ref<void(llvm::LLVMContext&)> routeDiagnostics,
                   llvm::raw_pwrite_stream& out, const LineStandIns* lineStandIns = nullptr) const;

private:
  const Request& request_;
  const Target& target_;
  Resources& resources_;
  StageTimes& times_;
};

} // namespace trefoil
