#include "repl/libedit.h"

#include <dlfcn.h>
#include <variant>

namespace trefoil::repl {
namespace {

/// The functions, or why they cannot be had.
std::variant<Libedit, std::string> findFunctions() {
  // Its symbols stay out of the sight of the user's program.
  void* library = dlopen("libedit.so.2", RTLD_NOW | RTLD_LOCAL);
  const auto find = [&]<typename Function>(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(dlsym(library, name));
    return function != nullptr;
  };
  Libedit api{};
  if (library && find(api.init, "el_init") && find(api.set, "el_set") && find(api.get, "el_get") &&
      find(api.source, "el_source") && find(api.readLine, "el_gets") && find(api.line, "el_line") &&
      find(api.insert, "el_insertstr") && find(api.makeHistory, "history_init") &&
      find(api.freeHistory, "history_end") && find(api.history, "history"))
    return api;
  return dlerror();
}

} // namespace

llvm::Expected<const Libedit&> Libedit::load() {
  static const std::variant<Libedit, std::string> Found = findFunctions();
  if (const auto* functions = std::get_if<Libedit>(&Found)) return *functions;
  return llvm::createStringError(llvm::Twine(std::get<std::string>(Found)));
}

} // namespace trefoil::repl
