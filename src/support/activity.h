#pragma once

#include "support/source_manager.h"

#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/raw_ostream.h>

namespace trefoil {

/// Says what the thread is doing while it lives, for the report of a crash. Until then it costs nothing.
template <typename Describe> class Activity final : llvm::PrettyStackTraceEntry {
public:
  explicit Activity(Describe describe) : describe_(describe) {}

private:
  void print(llvm::raw_ostream& out) const override { describe_(out); }

  Describe describe_;
};

inline void describePlace(SourceManager& sources, Location location, llvm::raw_ostream& out) {
  const Position position = sources.positionOf(location);
  if (position.file) out << "near " << position.path << ':' << position.line << ':' << position.column;
}

} // namespace trefoil
