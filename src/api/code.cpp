#include "api/code.h"

#include "backend/messages.h"
#include "support/failure.h"

namespace trefoil::api {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): the runtime is the process's.
thread_local std::optional<Diagnostic> schemeFailure;

void noteSchemeFailure(const datum::Failure& failure) {
  schemeFailure.emplace().text = failure.message;
  if (failure.line != 0) schemeFailure->place = Place{failure.file, failure.line, failure.column};
}

} // namespace

std::optional<Diagnostic> takeSchemeFailure() { return std::exchange(schemeFailure, std::nullopt); }

Code::Code(std::unique_ptr<Jit> jit, const Input& source)
    : jit_(std::move(jit)), name_(source.name),
      arrayLoop_(source.mappedFunction ? static_cast<ArrayLoop*>(find(ArrayLoop::Symbol)) : nullptr),
      scheme_(static_cast<datum::HostingServices*>(jit_->findInLibraries(datum::HostingServices::Symbol))) {
  if (scheme_) scheme_->adopt(noteSchemeFailure);
  jit_->startAsGuest();
}

std::variant<int, Diagnostic> Code::run(const char* const* arguments) {
  const auto main = reinterpret_cast<Jit::Main>(find("main"));
  if (!main) return toDiagnostic(failure(msg::NoMain));
  arguments_.clear();
  for (; arguments && *arguments; ++arguments) arguments_.emplace_back(*arguments);
  if (arguments_.empty()) arguments_.push_back(name_);
  pointers_.clear();
  for (std::string& argument : arguments_) pointers_.push_back(argument.data());
  pointers_.push_back(nullptr);
  if (!scheme_) return Jit::call(main, arguments_.size(), pointers_.data());
  int status = 0;
  if (scheme_->run(main, arguments_.size(), pointers_.data(), status)) return status;
  return *takeSchemeFailure();
}

bool Code::map(llvm::ArrayRef<const double*> inputs, llvm::MutableArrayRef<double> output) const {
  if (!arrayLoop_ || arrayLoop_->inputCount != inputs.size()) return false;
  arrayLoop_->run(inputs.data(), output.data(), output.size());
  return true;
}

} // namespace trefoil::api
