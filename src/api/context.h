#pragma once

#include "api/code.h"
#include "api/diagnostic_list.h"
#include "driver/request.h"
#include "support/workers.h"

namespace trefoil::api {

/// A trefoil_context. It turns each call into a Request for the driver.
class Context {
public:
  bool setOptions(llvm::StringRef options);
  void grant(llvm::StringRef name, void* address);
  /// Null after an error.
  std::unique_ptr<Code> compile(llvm::StringRef name, llvm::StringRef source,
                                std::optional<llvm::StringRef> mappedFunction);
  /// The exit status, or nothing after an error.
  std::optional<int> run(Code& code, const char* const* arguments);
  /// Whether this thread's calls of Scheme have all returned.
  bool check();

  const DiagnosticList& diagnostics() const { return diagnostics_; }

private:
  std::unique_ptr<Jit> load(const Input& source);
  Request requestFor(const Input& source) const;

  std::optional<Request> options_;
  Grants grants_;
  /// The granted names that a compiler would take for the C library's.
  std::vector<std::string> replacedFunctions_;
  /// Mapping one for each compilation, and faulting its pages in, would be a large share of a small one.
  TaskStack stack_{Translator::RequiredStackSize};
  DiagnosticList diagnostics_;
};

} // namespace trefoil::api
