// The runtime's half of datum/evaluation.h.

#include "scheme/eval/services.h"

#include "scheme/control/errors.h"
#include "scheme/control/program.h"
#include "scheme/control/stack.h"
#include "scheme/eval/walking.h"
#include "scheme/memory/heap.h"
#include "scheme/ports/describe.h"
#include "scheme/ports/descriptors.h"
#include "scheme/ports/files.h"
#include "scheme/text/strings.h"
#include "scheme/text/symbols.h"

#include <cstdio>
#include <dlfcn.h>

namespace trefoil::runtime {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a process has one Scheme machine.
datum::Evaluator* current;

std::string folderOf(std::string_view path) { return std::string(path.substr(0, path.rfind('/') + 1)) + "."; }

/// Returns why it failed, or null.
const char* loadEvaluator() {
  Dl_info self{};
  if (!dladdr(&TrefoilServices, &self) ||
      !std::string_view(self.dli_fname).ends_with(datum::RuntimeServices::LibraryName))
    return "the program was linked without the shared runtime";
  const std::string folder = folderOf(self.dli_fname);
  // The linker warns of any mention of dlopen in a static program, even in code that it drops.
  const auto openLibrary = reinterpret_cast<decltype(&dlopen)>(dlsym(RTLD_DEFAULT, "dlopen"));
  void* library = openLibrary((folder + "/libtrefoil.so.0").c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* entry = library ? dlsym(library, datum::MakeEvaluatorSymbol) : nullptr;
  if (!entry) return dlerror();
  const std::string programFolder = folderOf(commandLine().empty() ? "" : commandLine().front());
  current =
      reinterpret_cast<datum::MakeEvaluator*>(entry)(TrefoilServices, folder.c_str(), programFolder.c_str());
  return current ? nullptr : "there is not enough address space";
}

std::string_view textOf(Value string) {
  static std::string& text = *new std::string;
  return text = toUtf8(string);
}

void start(datum::Evaluator& evaluator) {
  static char name[] = "trefoil";
  static char* words[] = {name};
  current = &evaluator;
  startMachine(words);
  std::setvbuf(stdin, nullptr, _IONBF, 0);
  shareStandardInput();
}

void print(Value value) {
  if (value == Unspecified) return;
  const std::string line = describe(value, Style::Write, SIZE_MAX) + '\n';
  std::fwrite(line.data(), 1, line.size(), stdout);
}

bool runAndPrint(const datum::Reply& reply) {
  const Value result = runOnStack(bodiesFor(reply));
  if (result == datum::Unassigned || !flushAllPorts()) return false;
  const bool areMany = result.is(Kind::Values);
  for (const Value value : std::span(areMany ? &result.field(0) : &result, areMany ? result.length() : 1))
    print(value);
  return true;
}

} // namespace

constinit const datum::RuntimeServices TrefoilServices{&trefoilMachine, makeRoot, pin,   intern,
                                                       nameOf,          textOf,   start, runAndPrint};

datum::Evaluator& evaluator(std::string_view who) {
  if (const char* reason = current ? nullptr : loadEvaluator())
    raiseError(who, "cannot load the compiler:", {makeString(reason)});
  return *current;
}

} // namespace trefoil::runtime
