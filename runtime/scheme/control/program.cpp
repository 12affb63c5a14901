#include "scheme/control/program.h"

#include "scheme/control/assembly.h"
#include "scheme/control/entries.h"
#include "scheme/control/hosting.h"
#include "scheme/control/report.h"
#include "scheme/data/images.h"
#include "scheme/memory/heap.h"
#include "scheme/memory/policy.h"
#include "scheme/memory/roots.h"
#include "scheme/ports/files.h"

#include <array>
#include <cstdlib>
#include <new>

namespace trefoil::runtime {
namespace {

std::span<char*> words;
WorkList<datum::Module*> modules;
int usualStatus;

void addRoots(datum::Module& module) {
  if (module.globalCount > 0) roots.variables.push({module.globals, module.globalCount});
  if (module.constantWordCount == 0) return;
  roots.constants.push({module.constants, module.constantWordCount});
  settleImage(roots.constants.back());
}

/// Each comes after those that it uses.
void addWithUnits(datum::Module& module) {
  if (module.isStarted) return;
  module.isStarted = true;
  for (datum::Module* const* unit = module.units; unit && *unit; ++unit) addWithUnits(**unit);
  modules.push(&module);
  addRoots(module);
}

int statusFor(Value status) {
  if (status == Unspecified) return usualStatus;
  if (status.isFixnum()) return status.asFixnum() & 0xff;
  return status == False ? 1 : 0;
}

} // namespace

void startMachine(std::span<char*> commandLine) {
  words = commandLine;
  if (trefoilMachine.arguments) return;
  const Settings settings = readSettings();
  startHeap(settings);
  startStack(settings.stack);
  trefoilReserveArguments(datum::FixedArgumentRoom);
  std::set_new_handler([] { abandon("the system has no more memory"); });
}

std::span<char*> commandLine() { return words; }

Value registerModules(std::span<datum::Module* const> wanted, Value laterBodies) {
  const size_t firstNew = modules.size();
  for (datum::Module* module : wanted) addWithUnits(*module);
  Value bodies = laterBodies;
  for (size_t index = modules.size(); index-- > firstNew;)
    if (modules[index]->body != False) bodies = cons(modules[index]->body, bodies);
  return bodies;
}

Value registerModule(datum::Module& module) { return registerModules(std::array{&module}, Null); }

std::span<datum::Module* const> registeredModules() { return modules; }

void abandon(std::string_view message) {
  flushAllPorts();
  if (!reportToHost(message)) reportWithBacktrace(message);
  if (!isRunning()) endProgram(FailureStatus);
  trefoilLeave(datum::Unassigned);
}

void endProgram(int status) {
  if (!flushAllPorts() && status == 0) status = FailureStatus;
  returnToHost(status);
  std::exit(status);
}

int trefoilMain(int argumentCount, char** arguments, datum::Module* module) {
  startMachine({arguments, static_cast<size_t>(argumentCount)});
  endProgram(runOnStack(registerModule(*module)) == datum::Unassigned ? FailureStatus : usualStatus);
}

void trefoilStop(char* allocationPointer) {
  trefoilMachine.allocationPointer = allocationPointer;
  trefoilMachine.stopRequest = 0;
  abandon("interrupted");
}

// For the control library.

TREFOIL_ENTRY Value trefoilSetExitStatus(Value status) {
  usualStatus = statusFor(status);
  return Unspecified;
}

TREFOIL_ENTRY [[noreturn]] void trefoilExit(Value status) { endProgram(statusFor(status)); }

} // namespace trefoil::runtime
