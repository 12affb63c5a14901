#pragma once

// Finds out from return addresses which calls are under way.

#include "datum/plan.h"
#include "scheme/control/stack.h"

#include <optional>

namespace trefoil::runtime {

struct Place {
  const char* procedure = "";
  const char* file = ""; ///< Empty in the standard libraries.
  uint32_t line = 0;
  uint32_t column = 0;
  bool hasCalledRaise = false; ///< Through the runtime, so that `raise` is nothing that the program wrote.
  bool blamesCaller = false;   ///< The procedure was called wrongly, and has raised an error for that.
  bool isInControlLibrary = false;

  bool isInLibrary() const { return *file == 0; }
  bool callsBack() const { return isInLibrary() && column != 0; }
};

/// Goes outwards through the real stack and the captured frames. An inlined call counts like any other.
/// Nothing may be allocated while it is in use.
class CallChain {
public:
  /// Starts at the caller's frame.
  [[gnu::always_inline]] CallChain() : record_(innermostFrame()) { removeWatermarks(); }

  std::optional<Place> next();

private:
  /// Null at the end.
  const char* nextReturnAddress();
  Place takeWalkedSite();
  Place takeCompiledSite();

  FrameRecord* record_;
  Value link_ = trefoilMachine.frames;
  bool isOnRealStack_ = true;
  bool hasCalledRaise_ = false;
  bool blamesCaller_ = false;

  const datum::plan::Site* walkedSite_ = nullptr;
  const datum::Module* module_ = nullptr;
  uint32_t site_ = 0;
  /// A deep recursion asks for one address over and over.
  const char* lastAddress_ = nullptr;
  uint32_t lastSite_ = 0;
};

/// The name of the standard procedure that the program has called and is still in. Empty if there is none.
std::string_view currentLibraryProcedure();

} // namespace trefoil::runtime
