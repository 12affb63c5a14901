#pragma once

// How the explorer watches a compilation. Ordinarily there is no observer, and each hook is a null test.

#include "support/source_manager.h"

#include <llvm/Support/raw_ostream.h>

#include <memory>
#include <optional>

namespace llvm {
class Module;
class PassInstrumentationCallbacks;
namespace legacy {
class PassManager;
} // namespace legacy
} // namespace llvm

namespace trefoil {

/// A compilation that has one stays on its thread, keeps its module whole and its values' names, and uses no
/// cache.
class Observer {
public:
  virtual ~Observer() = default;

  /// Gives the text to compile. The observer has read it, since a pipe cannot be read once for each stage.
  virtual SourceText begin(SourceManager& sources) = 0;

  /// The front end has checked a function, whose code will go by `symbol`.
  virtual void defined(llvm::StringRef name, llvm::StringRef symbol, SourceRange text) = 0;
  /// These bytes of a stage's text were made from `origin`. Such pieces nest, and inner ones come first.
  virtual void printed(uint64_t begin, uint64_t end, Mark origin) = 0;
  /// What debug information is to say of a location, if not what it would tell a debugger.
  virtual std::optional<Position> positionOf(Location location) = 0;

  virtual void lowered(llvm::Module& module) = 0;
  virtual void watchOptimizer(llvm::PassInstrumentationCallbacks& callbacks) = 0;
  virtual void optimized(llvm::Module& module) = 0;
  /// The manager that LLVM's code generator is to add its passes to.
  virtual std::unique_ptr<llvm::legacy::PassManager> makeCodeGeneratorPasses() = 0;
};

/// Tells the observer, if there is one, that what is printed during this object's life comes from `origin`.
class OriginScope {
public:
  OriginScope(Observer* observer, llvm::raw_ostream& out, Mark origin)
      : observer_(observer), out_(out), origin_(origin), begin_(observer ? out.tell() : 0) {}
  OriginScope(const OriginScope&) = delete;
  OriginScope& operator=(const OriginScope&) = delete;
  ~OriginScope() {
    if (observer_) observer_->printed(begin_, out_.tell(), origin_);
  }

private:
  Observer* observer_;
  llvm::raw_ostream& out_;
  Mark origin_;
  uint64_t begin_;
};

} // namespace trefoil
