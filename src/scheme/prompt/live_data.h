#pragma once

#include "datum/evaluation.h"
#include "scheme/tree/core.h"

#include <llvm/ADT/DenseMap.h>

namespace trefoil::scheme {

/// Lets objects of the running program be expanded as code. No collection may happen while it lives.
class LiveData {
public:
  /// All the Syntax is placed at `range`.
  LiveData(const datum::RuntimeServices& runtime, Names& names, Arena& arena, SourceRange range)
      : runtime_(runtime), names_(names), arena_(arena), range_(range) {}

  /// It has the shared parts and the cycles of the value.
  const Syntax& syntaxFor(datum::Value value);

  /// For a constant that is to be this very object.
  const Syntax& constantFor(datum::Value value);
  Name nameOf(datum::Value symbol) const { return names_.intern(runtime_.nameOf(symbol)); }
  Names& names() const { return names_; }

  /// Makes the constants that came from objects be those objects, and not copies.
  void restoreConstants(const Program& program);

  /// The objects that Syntax now holds by address.
  std::vector<datum::Value> takePinned() { return std::move(pinned_); }

private:
  /// The parts of a pair or a vector are left to be filled in.
  const Syntax* convert(datum::Value value);
  Syntax* makeNode(datum::Value value);
  Syntax* wordFor(datum::Value value);

  const datum::RuntimeServices& runtime_;
  Names& names_;
  Arena& arena_;
  const SourceRange range_;
  llvm::DenseMap<uint64_t, const Syntax*> converted_;
  llvm::DenseMap<const Syntax*, datum::Value> objects_;
  std::vector<std::pair<Syntax*, datum::Value>> unfilled_;
  std::vector<datum::Value> pinned_;
};

} // namespace trefoil::scheme
