// Calls from C: through a trampoline, or of an exported function. Compiled code has put the arguments in
// memory. They are converted only inside the new level, since C's frames must not be walked by a collection.

#include "scheme/control/call_sites.h"
#include "scheme/control/errors.h"
#include "scheme/control/hosting.h"
#include "scheme/control/levels.h"
#include "scheme/control/program.h"
#include "scheme/control/report.h"
#include "scheme/control/stack.h"
#include "scheme/foreign/conversions.h"
#include "scheme/foreign/trampolines.h"
#include "scheme/memory/heap.h"
#include "scheme/ports/files.h"

#include <cstring>
#include <map>
#include <pthread.h>

namespace trefoil::runtime {
namespace {

/// Scheme holds its address, which looks like a fixnum.
struct Callback {
  const ForeignType& type;
  void* const* arguments;
  void* result;
  Value procedure;                 ///< False for an export.
  datum::Module* module = nullptr; ///< Of an export.

  static const Callback& at(Value address) { return *reinterpret_cast<const Callback*>(address.bits); }
};

const Callback* pending;

[[noreturn]] void fail(std::string_view message) {
  if (isHosted()) abandon(message);
  flushAllPorts();
  failAtOnce({message});
}

void checkThread() {
  if (!isOnOwnThread() || (isRunning() && !isOnSchemeStack()))
    failAtOnce({"C has called Scheme from another thread, or on another stack"});
}

void run(const Callback& callback) {
  pending = &callback;
  runLevel();
}

template <typename Call> void runForHost(Value type, void* result, Call call) {
  if (callForHost([](void* data) { (*static_cast<Call*>(data))(); }, &call)) return;
  if (const ForeignType& given = *asType(type).element; !given.is(ForeignType::Kind::Void))
    std::memset(result, 0, given.size);
}

} // namespace

TREFOIL_ENTRY void trefoilCallBack(Value type, void* const* arguments, void* result) {
  if (isCalledByHost()) return runForHost(type, result, [&] { trefoilCallBack(type, arguments, result); });
  checkThread();
  const Value procedure = calledProcedure();
  if (procedure == False) fail("C has called a procedure that the collector has freed; hold it with c-keep");
  run({asType(type), arguments, result, procedure});
}

/// If the program's `main` is C's, the first such call runs the top level of Scheme.
TREFOIL_ENTRY void trefoilCallExport(Value type, void* const* arguments, void* result,
                                     datum::Module* module) {
  if (isCalledByHost())
    return runForHost(type, result, [&] { trefoilCallExport(type, arguments, result, module); });
  // A host may let one program call another, whose top level then runs in the new level.
  if (!module->isStarted && !isRunning()) {
    startMachine({});
    if (runOnStack(registerModule(*module)) == datum::Unassigned) endProgram(FailureStatus);
  }
  checkThread();
  run({asType(type), arguments, result, False, module});
}

TREFOIL_ENTRY Value trefoilExportToC(Value type, Value procedure) {
  if (!procedure.isProcedure()) raiseWrongType("c-export", "a procedure", procedure);
  Value*& root = reinterpret_cast<ForeignType*>(type.words())->exported;
  if (!root) root = makeRoot(False);
  *root = procedure;
  return Unspecified;
}

// For the control library.

TREFOIL_ENTRY Value trefoilPendingCallback() { return {reinterpret_cast<uintptr_t>(pending)}; }

TREFOIL_ENTRY Value trefoilCallbackBodies(Value address) {
  datum::Module* module = Callback::at(address).module;
  return module && !module->isStarted ? registerModule(*module) : Null;
}

TREFOIL_ENTRY Value trefoilCallbackProcedure(Value address) {
  const Callback& callback = Callback::at(address);
  if (!callback.module) return callback.procedure;
  if (!callback.type.exported) fail("C has called a function before its c-export has been evaluated");
  return *callback.type.exported;
}

TREFOIL_ENTRY Value trefoilCallbackArguments(Value address) {
  const Callback& callback = Callback::at(address);
  Value list = Null;
  for (size_t index = callback.type.parameterCount; index-- > 0;) {
    const Value argument = loadCopy(*callback.type.parameters[index], callback.arguments[index]);
    list = cons(argument, list);
  }
  return list;
}

/// What the result points into lives until the next result of this type for the same thread.
TREFOIL_ENTRY Value trefoilReturnFromCallback(Value address, Value value) {
  const Callback& callback = Callback::at(address);
  const Value holder = storeForCall(*callback.type.element, callback.result, value);
  if (holder == False) return Unspecified;
  static auto* const Results = new std::map<std::pair<const ForeignType*, pthread_t>, Value*>;
  Value*& root = (*Results)[{&callback.type, pthread_self()}];
  if (!root) root = makeRoot(False);
  *root = holder;
  return Unspecified;
}

} // namespace trefoil::runtime
