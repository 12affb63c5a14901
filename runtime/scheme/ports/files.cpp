#include "scheme/ports/files.h"

#include "scheme/ports/buffering.h"
#include "scheme/ports/descriptors.h"
#include "scheme/text/strings.h"
#include "scheme/text/symbols.h"

#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace trefoil::runtime {
namespace {

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): these belong to the process.
Value* standardOutput = nullptr;
bool hasLostOutput = false;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

/// For failures that no operation of the program is waiting to hear of.
void reportLoss(Port port, int error) {
  if (error == 0) return;
  hasLostOutput = true;
  writeAll(STDERR_FILENO,
           "error: cannot write to " + toUtf8(port.name()) + ": " + std::strerror(error) + "\n");
}

void flushUnasked(Value object) {
  if (object.is(TrefoilPortType) && Port(object).has(Port::Open | Port::Output))
    reportLoss(Port(object), drain(Port(object)));
}

/// Returns 0, or the errno of a failure to write.
int release(Port port) {
  const int writeError = port.has(Port::Output) ? drain(port) : 0;
  const int closeError = port.has(Port::Standard) ? 0 : closeDescriptor(port.descriptor());
  return writeError != 0 || !port.has(Port::Output) ? writeError : closeError;
}

void closeUnreachable(Value port) { reportLoss(Port(port), release(Port(port))); }

/// Returns the descriptor, or a negated errno.
int tryToOpen(std::string_view who, Value name, int mode) {
  const std::string path = pathOf(who, name);
  int descriptor = 0;
  do descriptor = open(path.c_str(), mode | O_CLOEXEC, 0666);
  while (descriptor < 0 && errno == EINTR);
  if (descriptor < 0) return -errno;
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || !S_ISDIR(status.st_mode)) return descriptor;
  closeDescriptor(descriptor);
  return -EISDIR;
}

Value openFile(std::string_view who, Value name, int mode, unsigned flags) {
  int descriptor = tryToOpen(who, name, mode);
  if (descriptor == -EMFILE || descriptor == -ENFILE) {
    collectGarbage();
    descriptor = tryToOpen(who, name, mode);
  }
  if (descriptor < 0) raiseFileError(who, -descriptor, name);
  const Value port = Port::make(flags, name, descriptor).value();
  watch(port, closeUnreachable);
  return port;
}

Value makeStandardPort(std::string_view name, int descriptor, unsigned flags) {
  return Port::make(flags | Port::Standard | Port::Textual | Port::Binary, makeString(name), descriptor)
      .value();
}

} // namespace

void flushStandardOutput() {
  if (standardOutput) flushUnasked(*standardOutput);
}

bool flushAllPorts() {
  flushStandardOutput();
  forEachWatched(flushUnasked);
  return !std::exchange(hasLostOutput, false);
}

TREFOIL_ENTRY Value trefoilMakeStandardInput() {
  return makeStandardPort("standard input", STDIN_FILENO, Port::Input);
}

TREFOIL_ENTRY Value trefoilMakeStandardOutput() {
  const unsigned flags = Port::Output | (isatty(STDOUT_FILENO) ? Port::FlushesLines : 0);
  standardOutput = makeRoot(makeStandardPort("standard output", STDOUT_FILENO, flags));
  return *standardOutput;
}

/// Begins a program that uses C, which may print too, and may end the process without Scheme's knowing.
TREFOIL_ENTRY Value trefoilShareOutputWithC() {
  if (standardOutput) Port(*standardOutput).set(Port::UsesStdio | Port::FlushesLines);
  std::atexit([] { flushAllPorts(); });
  return Unspecified;
}

TREFOIL_ENTRY Value trefoilMakeStandardError() {
  return makeStandardPort("standard error", STDERR_FILENO, Port::Output | Port::FlushesAlways);
}

TREFOIL_ENTRY Value trefoilOpenInputFile(Value who, Value name, Value isBinary) {
  const unsigned kind = isBinary == True ? Port::Binary : Port::Textual | Port::SkipsByteOrderMark;
  return openFile(nameOf(who), name, O_RDONLY, Port::Input | kind);
}

TREFOIL_ENTRY Value trefoilOpenOutputFile(Value who, Value name, Value isBinary) {
  const unsigned kind = isBinary == True ? Port::Binary : Port::Textual;
  return openFile(nameOf(who), name, O_WRONLY | O_CREAT | O_TRUNC, Port::Output | kind);
}

/// `flags` are those that the port must have.
TREFOIL_ENTRY Value trefoilClosePort(Value who, Value value, Value flags) {
  Port port = Port::expect(nameOf(who), value, flags.asFixnum());
  if (!port.has(Port::Open)) return Unspecified;
  port.markClosed();
  if (port.isInMemory()) return Unspecified;
  if (!port.has(Port::Standard)) unwatch(value);
  if (const int error = release(port)) raiseFileError(nameOf(who), error, port.name());
  return Unspecified;
}

} // namespace trefoil::runtime
