#include "api/code.h"

#include "backend/messages.h"
#include "support/failure.h"

#include <mutex>

namespace trefoil::api {
namespace {

/// A process has one Scheme machine. The runtime itself refuses a thread that comes in a second time.
std::recursive_mutex& schemeMutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

std::string lineOf(llvm::StringRef text, uint32_t number) {
  while (--number > 0) text = text.split('\n').second;
  return text.split('\n').first.rtrim('\r').str();
}

} // namespace

Code::Code(std::unique_ptr<Jit> jit, const Input& source)
    : jit_(std::move(jit)), name_(source.name),
      arrayLoop_(source.mappedFunction ? static_cast<ArrayLoop*>(find(ArrayLoop::Symbol)) : nullptr),
      scheme_(static_cast<datum::HostingServices*>(jit_->findInLibraries(datum::HostingServices::Symbol))) {
  if (scheme_) schemeText_ = *source.text;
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
  if (scheme_) return runScheme(main);
  return Jit::call(main, arguments_.size(), pointers_.data());
}

std::variant<int, Diagnostic> Code::runScheme(Jit::Main main) {
  const std::scoped_lock lock(schemeMutex());
  hasRunScheme_ = true;
  const datum::Ending ending = scheme_->run(main, arguments_.size(), pointers_.data());
  if (!ending.hasFailed) return ending.status;
  Diagnostic error;
  error.text = ending.message;
  if (ending.line != 0)
    error.place =
        Place{ending.file,   ending.line,   ending.column,
              ending.column, ending.column, lineOf(name_ == ending.file ? schemeText_ : "", ending.line)};
  return error;
}

bool Code::map(llvm::ArrayRef<const double*> inputs, llvm::MutableArrayRef<double> output) const {
  if (!arrayLoop_ || arrayLoop_->inputCount != inputs.size()) return false;
  arrayLoop_->run(inputs.data(), output.data(), output.size());
  return true;
}

} // namespace trefoil::api
