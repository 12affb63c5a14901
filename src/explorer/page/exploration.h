#pragma once

// All that a page shows of one source.

#include "explorer/record/remarks.h"
#include "explorer/record/timeline.h"

namespace trefoil::explorer {

struct Pane {
  llvm::StringRef id;
  llvm::StringRef title;
  llvm::StringRef purpose;
  llvm::StringRef notation; ///< As web/syntax.js knows it.
  Listing listing;
  llvm::StringRef absence; ///< Why there is no listing, if there is none.
};

/// An entry of the function picker.
struct ListedFunction {
  std::string name;
  std::string symbol;
  OriginId origin;             ///< Its definition.
  std::vector<Change> changes; ///< To its lines in the pane "ir".
};

struct Exploration {
  Compiled compiled;          ///< By the pipeline that went furthest.
  std::vector<Pane> frontEnd; ///< The source, and then the language's stages.
  std::vector<Pane> backEnd;
  std::vector<ListedFunction> functions; ///< In the order of the source.
  std::set<Remark> remarks;
};

Exploration explore(Subject& subject);

} // namespace trefoil::explorer
