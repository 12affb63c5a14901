#pragma once

#include "repl/libedit.h"
#include "support/diagnostics.h"

namespace trefoil::repl {

/// The inputs of this session and of earlier ones in the same language.
class SavedHistory {
public:
  /// `libedit` and `diagnostics` must outlive it.
  SavedHistory(const Libedit& libedit, llvm::StringRef language, Diagnostics& diagnostics);

  History* entries() const { return entries_.get(); }
  /// Saves at once, as the program may end the process in any way.
  void add(const std::string& input);

private:
  using Entries = std::unique_ptr<History, void (*)(History*)>;

  Entries readFile() const;
  std::error_code addToFile(const std::string& input) const;

  const Libedit& libedit_;
  Diagnostics& diagnostics_;
  std::string path_; ///< Empty if there is nowhere to save.
  Entries entries_;
};

} // namespace trefoil::repl
