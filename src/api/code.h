#pragma once

#include "backend/jit/jit.h"
#include "datum/hosting.h"
#include "driver/array_loop.h"
#include "driver/request.h"

#include <variant>

namespace trefoil::api {

/// What has last ended a call of Scheme on this thread, unless that was taken already.
std::optional<Diagnostic> takeSchemeFailure();

/// A trefoil_code: a linked program with a JIT of its own, so that nothing of it stays behind.
class Code {
public:
  /// Runs the constructors.
  Code(std::unique_ptr<Jit> jit, const Input& source);

  void* find(llvm::StringRef symbol) const { return jit_->findOwn(symbol); }
  /// The exit status, or why there is none.
  std::variant<int, Diagnostic> run(const char* const* arguments);
  bool map(llvm::ArrayRef<const double*> inputs, llvm::MutableArrayRef<double> output) const;

  /// Scheme's heap may point into its code, and nothing tells when it has ceased to.
  bool mustStay() const { return scheme_ != nullptr; }

private:
  std::unique_ptr<Jit> jit_;
  const std::string name_;
  const ArrayLoop* arrayLoop_ = nullptr;
  const datum::HostingServices* scheme_ = nullptr;
  /// A program may keep its `argv`.
  std::vector<std::string> arguments_;
  std::vector<char*> pointers_;
};

} // namespace trefoil::api
