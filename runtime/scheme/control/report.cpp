#include "scheme/control/report.h"

#include "scheme/control/call_sites.h"
#include "scheme/control/hosting.h"
#include "scheme/control/program.h"
#include "scheme/ports/descriptors.h"

#include <charconv>
#include <cstring>
#include <unistd.h>

namespace trefoil::runtime {
namespace {

constexpr size_t MaxBacktraceLines = 24;

class Decimal {
public:
  explicit Decimal(size_t number) : size_(std::to_chars(digits_, std::end(digits_), number).ptr - digits_) {}
  operator std::string_view() const { return {digits_, size_}; }

private:
  char digits_[20];
  size_t size_;
};

bool isSameText(const char* left, const char* right) {
  return left == right || std::strcmp(left, right) == 0;
}

/// Prints a line for each place, but one for a place that repeats.
class BacktracePrinter {
public:
  /// False if there is no room for more.
  bool add(const Place& place) {
    if (repeats_ > 0 && place.line == last_.line && isSameText(place.procedure, last_.procedure) &&
        isSameText(place.file, last_.file)) {
      ++repeats_;
      return true;
    }
    finishLine();
    if (lineCount_++ == MaxBacktraceLines) {
      writeError({"  ...\n"});
      return false;
    }
    last_ = place;
    repeats_ = 1;
    return true;
  }

  void finishLine() {
    if (repeats_ == 0) return;
    writeError({*last_.procedure ? "  in " : " ", last_.procedure});
    if (!last_.isInLibrary()) writeError({" at ", last_.file, ":", Decimal(last_.line)});
    if (repeats_ > 1) writeError({" (", Decimal(repeats_), " times)"});
    writeError({"\n"});
    repeats_ = 0;
  }

private:
  Place last_;
  size_t repeats_ = 0;
  size_t lineCount_ = 0;
};

/// Of each run of frames in the standard libraries, it shows the one that the program called.
void printBacktrace() {
  BacktracePrinter printer;
  Place called;
  bool isInnermost = true;
  for (CallChain chain; const std::optional<Place> place = chain.next();) {
    if (place->hasCalledRaise) called = {};
    if (place->isInLibrary()) {
      // A helper without a name, such as that of `guard`, hides what it has called on the way back to the
      // program.
      if (*place->procedure || !isInnermost) called = *place;
      continue;
    }
    if ((*called.procedure && !printer.add(called)) || !printer.add(*place)) return;
    called = {};
    isInnermost = false;
  }
  printer.finishLine();
}

} // namespace

std::optional<Place> blamedPlace() {
  std::optional<Place> best;
  for (CallChain chain; const std::optional<Place> place = chain.next();) {
    if (place->isInLibrary()) continue;
    best = place;
    if (!place->blamesCaller) break;
  }
  return best;
}

void writeError(std::initializer_list<std::string_view> pieces) {
  for (const std::string_view piece : pieces) writeAll(STDERR_FILENO, piece);
}

void failAtOnce(std::initializer_list<std::string_view> pieces) {
  failToHost(pieces);
  writeError({"error: "});
  writeError(pieces);
  writeError({"\n"});
  _exit(FailureStatus);
}

void reportWithBacktrace(std::string_view message) {
  if (const std::optional<Place> place = blamedPlace())
    writeError({place->file, ":", Decimal(place->line), ":", Decimal(place->column), ": "});
  writeError({"error: ", message, "\n"});
  printBacktrace();
}

} // namespace trefoil::runtime
