#pragma once

// The files that one source imports from other languages.

#include "driver/request.h"
#include "ir/foreign.h"

#include <deque>

namespace trefoil {

class Imports final : public foreign::Importer {
public:
  /// The files are read into the importer's SourceManager, where the cache and the rules for make find them.
  Imports(const Compilation& importer, const Request& request) : importer_(importer), request_(request) {}

  foreign::Source* open(foreign::Request request) override;

  /// Adds their code to the importer's module. With `optimizes`, each is optimised by itself, as its language
  /// needs, and its small functions are then inlined into the importer.
  void joinTo(llvm::Module& module, VariableStorage storage, bool optimizes);

private:
  struct File {
    SourceOptions options;
    std::unique_ptr<foreign::Source> source;
  };

  const Compilation& importer_;
  const Request& request_;
  std::deque<File> files_;
};

} // namespace trefoil
