#pragma once

// Sends one source through the driver's pipeline, as often as there are things to see, and watches.

#include "driver/compile.h"
#include "explorer/record/listing.h"

#include <llvm/ADT/StringSet.h>

#include <functional>

namespace llvm {
class DILocation;
class Function;
class PassInstrumentationCallbacks;
namespace legacy {
class PassManager;
} // namespace legacy
} // namespace llvm

namespace trefoil::explorer {

/// A byte of any file that the compilation read.
struct Spot {
  llvm::StringRef path;
  uint32_t offset = 0;
};

/// A function as it was written.
struct Definition {
  std::string name;
  std::string symbol;
  Spot begin;
  uint32_t end;
  OriginId origin;

  bool contains(const Spot& spot) const {
    return spot.path == begin.path && begin.offset <= spot.offset && spot.offset < end;
  }
};

/// Whether `symbol` is `base`, or a variant such as the clause `base/2` or the copy `base.specialized.1`.
bool isVariantOf(llvm::StringRef symbol, llvm::StringRef base);

/// What to do at the hooks of an Observer. Any may be empty.
struct Hooks {
  std::function<void(llvm::Module&)> lowered;
  std::function<void(llvm::PassInstrumentationCallbacks&)> watchOptimizer;
  std::function<void(llvm::Module&)> optimized;
  std::function<std::unique_ptr<llvm::legacy::PassManager>()> makeCodeGeneratorPasses;
};

struct Watched {
  Compiled compiled;
  std::vector<Definition> definitions;
  // For the text of a front end's stage.
  std::vector<Piece> pieces;
  std::vector<Spot> spots; ///< Of each piece's caret.
};

class Subject {
public:
  Subject(const Source& source, const Request& request, const Target& target, const SourceText& text)
      : source(source), request(request), target(target), map(text) {}

  /// The user's request, with another goal.
  Request requestFor(Goal goal, llvm::StringRef stage = "") const;

  Watched watch(Request wanted, const Hooks& hooks = {});
  /// The same, but each instruction has a location that `originOf` knows.
  Watched trace(Request wanted, Hooks hooks);

  // For what `trace` makes.
  OriginId originOf(const llvm::DILocation* location);
  OriginId originOf(const llvm::Function& function);
  /// False for what comes from a system header or a standard library, or is only the compiler's.
  bool isOwn(const llvm::Function& function) const;

  const Source& source;
  const Request& request;
  const Target& target;
  SourceMap map;

private:
  class Watcher;

  Watched run(Request wanted, const Hooks& hooks, bool isTracing);

  llvm::StringSet<> paths_; ///< Those of Spots, which outlive their compilations.
};

} // namespace trefoil::explorer
