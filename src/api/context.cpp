#include "api/context.h"

#include "api/messages.h"
#include "api/recovery.h"
#include "api/shell_words.h"
#include "cli/command_line.h"
#include "driver/driver.h"
#include "driver/languages.h"
#include "support/failure.h"
#include "support/messages.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <dlfcn.h>
#include <gnu/lib-names.h>

namespace trefoil::api {
namespace {

llvm::Expected<Request> parseOptions(llvm::StringRef options) {
  const std::optional<std::vector<std::string>> given = splitAsShell(options);
  if (!given) return failure(msg::UnclosedQuote);
  llvm::SmallVector<const char*> words{"trefoil", "run", "--no-cache"};
  for (const std::string& word : *given) words.push_back(word.c_str());
  cli::Invocation invocation;
  if (llvm::Error error = cli::parseCommandLine(words, invocation)) return error;
  if (invocation.action != cli::Invocation::Action::Drive) return failure(msg::OptionsOnlyAsk);
  // The host decides on threads and files, and surviveFatalErrors needs all work on one thread.
  invocation.request.resources = {.jobs = 1};
  return std::move(invocation.request);
}

llvm::Error checkLanguage(const Input& source) {
  std::vector<llvm::StringRef> extensions;
  for (const Language* language : languages()) {
    llvm::append_range(extensions, language->extensions);
    if (!llvm::is_contained(language->extensions, llvm::sys::path::extension(source.name))) continue;
    if (!source.mappedFunction || language->name == "kaleidoscope") return llvm::Error::success();
    return failure(msg::CannotMapLanguage, source.name);
  }
  return failure(msg::NameTellsNoLanguage, source.name, llvm::join(extensions, " "));
}

bool isInCLibrary(const std::string& name) {
  // A handle of libm leads on to libc.
  static void* const Library = dlopen(LIBM_SO, RTLD_LAZY); // NOLINT(*-avoid-non-const-global-variables)
  return dlsym(Library, name.c_str()) != nullptr;
}

} // namespace

bool Context::setOptions(llvm::StringRef options) {
  diagnostics_.clear();
  llvm::Expected<Request> request = parseOptions(options);
  if (diagnostics_.add(request.takeError())) return false;
  options_ = std::move(*request);
  return true;
}

void Context::grant(llvm::StringRef name, void* address) {
  if (!address) {
    grants_.erase(name);
    std::erase(replacedFunctions_, name);
  } else if (grants_.insert_or_assign(name, address).second && isInCLibrary(name.str())) {
    replacedFunctions_.push_back(name.str());
  }
}

Request Context::requestFor(const Input& source) const {
  Request request = *options_;
  request.inputs.insert(request.inputs.begin(), source);
  request.grants = &grants_;
  request.hasLargeStack = true;
  // Otherwise a call of the host's `printf` could become one of `puts`, and its `sin` be folded away.
  llvm::append_range(request.source.unknownFunctions, replacedFunctions_);
  if (source.mappedFunction && request.target.cpu.empty()) request.target.cpu = "native";
  return request;
}

std::unique_ptr<Jit> Context::load(const Input& source) {
  if (diagnostics_.add(checkLanguage(source))) return nullptr;
  if (stack_.error()) {
    diagnostics_.add(failure(msg::CannotReserveStack, Translator::RequiredStackSize >> 20, stack_.error()));
    return nullptr;
  }
  std::unique_ptr<Jit> jit;
  stack_.run([&] {
    diagnostics_.add(surviveFatalErrors([&] {
      Outcome outcome = drive(requestFor(source));
      for (Diagnostic& diagnostic : outcome.diagnostics) diagnostics_.add(std::move(diagnostic));
      if (outcome.status == Status::Success) jit = std::move(outcome.jit);
    }));
  });
  return jit;
}

std::unique_ptr<Code> Context::compile(llvm::StringRef name, llvm::StringRef source,
                                       std::optional<llvm::StringRef> mappedFunction) {
  diagnostics_.clear();
  if (!options_ && !setOptions("")) return nullptr;
  const Input input{.name = name.str(), .text = source, .mappedFunction = mappedFunction};
  std::unique_ptr<Jit> jit = load(input);
  return jit ? std::make_unique<Code>(std::move(jit), input) : nullptr;
}

std::optional<int> Context::run(Code& code, const char* const* arguments) {
  std::variant<int, Diagnostic> result = code.run(arguments);
  // The program may have used this context meanwhile.
  diagnostics_.clear();
  if (const int* status = std::get_if<int>(&result)) return *status;
  diagnostics_.add(std::get<Diagnostic>(std::move(result)));
  return std::nullopt;
}

bool Context::check() {
  diagnostics_.clear();
  const std::optional<Diagnostic> failure = takeSchemeFailure();
  if (failure) diagnostics_.add(*failure);
  return !failure;
}

} // namespace trefoil::api
