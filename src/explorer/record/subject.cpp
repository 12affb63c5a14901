#include "explorer/record/subject.h"

#include "explorer/record/macro_use.h"
#include "support/observer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>

namespace trefoil::explorer {
namespace {

/// The file that traced debug information gives for every system header.
constexpr llvm::StringLiteral SystemPath = "<system>";

} // namespace

class Subject::Watcher final : public Observer {
public:
  Watcher(Subject& subject, const Hooks& hooks, bool isTracing, Watched& watched)
      : subject_(subject), map_(subject.map), hooks_(hooks), isTracing_(isTracing), watched_(watched) {}

  SourceText begin(SourceManager& sources) override {
    sources_ = &sources;
    return map_.text();
  }

  void defined(llvm::StringRef name, llvm::StringRef symbol, SourceRange text) override {
    const OriginId origin = map_.add(text, *sources_);
    if (origin != SystemOrigin)
      watched_.definitions.push_back({name.str(), symbol.str(), spotOf(text.begin),
                                      spotOf(text.end).offset + lengthOfUse(text.end), origin});
  }

  void printed(uint64_t begin, uint64_t end, Mark origin) override {
    watched_.pieces.push_back(
        {static_cast<uint32_t>(begin), static_cast<uint32_t>(end), map_.add(origin, *sources_)});
    watched_.spots.push_back(spotOf(origin.caret));
  }

  /// The page shows the file as it is, whatever #line says.
  std::optional<Position> positionOf(Location location) override {
    if (!isTracing_) return std::nullopt;
    if (sources_->isInSystemHeader(location)) return Position{.path = SystemPath, .line = 1};
    const std::optional<uint32_t> offset = map_.offsetOf(location, *sources_);
    if (!offset) return std::nullopt;
    const uint32_t line = map_.lineOf(*offset);
    return Position{
        .path = map_.text().path, .line = line, .column = *offset - map_.lineStarts()[line - 1] + 1};
  }

  void lowered(llvm::Module& module) override {
    if (hooks_.lowered) hooks_.lowered(module);
  }
  void watchOptimizer(llvm::PassInstrumentationCallbacks& callbacks) override {
    if (hooks_.watchOptimizer) hooks_.watchOptimizer(callbacks);
  }
  void optimized(llvm::Module& module) override {
    if (hooks_.optimized) hooks_.optimized(module);
  }
  std::unique_ptr<llvm::legacy::PassManager> makeCodeGeneratorPasses() override {
    return hooks_.makeCodeGeneratorPasses ? hooks_.makeCodeGeneratorPasses()
                                          : std::make_unique<llvm::legacy::PassManager>();
  }

private:
  /// Of the macro that made the location, with its arguments. 0 if none did.
  uint32_t lengthOfUse(Location location) const {
    return location.isInMacro() ? lengthOfMacroUse(sources_->textFrom(sources_->useOf(location))) : 0;
  }

  Spot spotOf(Location location) {
    if (!location.isValid()) return {};
    const SourceFile& file = *sources_->positionOf(location).file;
    return {subject_.paths_.insert(file.path).first->first(), sources_->useOf(location).raw - file.start.raw};
  }

  Subject& subject_;
  SourceMap& map_;
  const Hooks& hooks_;
  const bool isTracing_;
  Watched& watched_;
  SourceManager* sources_ = nullptr;
};

bool isVariantOf(llvm::StringRef symbol, llvm::StringRef base) {
  if (!symbol.consume_front(base)) return false;
  return symbol.empty() || symbol.front() == '.' ||
         (symbol.consume_front("/") && !symbol.empty() && llvm::isDigit(symbol.front()));
}

Request Subject::requestFor(Goal goal, llvm::StringRef stage) const {
  Request wanted = request;
  wanted.goal = goal;
  wanted.stage = stage;
  return wanted;
}

Watched Subject::run(Request wanted, const Hooks& hooks, bool isTracing) {
  Watched watched;
  Watcher watcher(*this, hooks, isTracing, watched);
  wanted.emit.observer = &watcher;
  watched.compiled = compile(source, wanted, target, CompileOptions{});
  return watched;
}

Watched Subject::watch(Request wanted, const Hooks& hooks) { return run(std::move(wanted), hooks, false); }

Watched Subject::trace(Request wanted, Hooks hooks) {
  wanted.code.debugInfo = true;
  wanted.code.debugPaths = {};
  hooks.lowered = [next = std::move(hooks.lowered)](llvm::Module& module) {
    // Only the lines are wanted, and not where the variables are.
    for (llvm::Function& function : module)
      for (llvm::Instruction& instruction : llvm::instructions(function)) instruction.dropDbgRecords();
    if (next) next(module);
  };
  return run(std::move(wanted), hooks, true);
}

OriginId Subject::originOf(const llvm::DILocation* location) {
  if (!location) return NoOrigin;
  const OriginId caller = originOf(location->getInlinedAt());
  if (location->getFilename() != map.text().path) return caller;
  return map.add(location->getLine(), location->getColumn(), caller);
}

OriginId Subject::originOf(const llvm::Function& function) {
  const llvm::DISubprogram* description = function.getSubprogram();
  if (!description || description->getFilename() != map.text().path) return NoOrigin;
  return map.add(description->getLine(), 0);
}

bool Subject::isOwn(const llvm::Function& function) const {
  if (function.isDeclaration()) return false;
  if (source.kind != Source::Kind::FrontEnd) return true;
  const llvm::DISubprogram* description = function.getSubprogram();
  if (!description || description->getFilename() == SystemPath) return false;
  // Scheme's top level has no line of its own.
  return description->getLine() != 0 ||
         llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
           return instruction.getDebugLoc() && instruction.getDebugLoc().getLine() != 0;
         });
}

} // namespace trefoil::explorer
