#include "repl/history.h"

#include "repl/messages.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace trefoil::repl {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

constexpr int MaxEntries = 1000;

std::string historyPath(llvm::StringRef language) {
  llvm::SmallString<128> file(llvm::StringRef(std::getenv("XDG_STATE_HOME")));
  if (!path::is_absolute(file)) {
    if (!path::home_directory(file)) return "";
    path::append(file, ".local", "state");
  }
  path::append(file, "trefoil", language + ".history");
  return std::string(file);
}

} // namespace

SavedHistory::SavedHistory(const Libedit& libedit, llvm::StringRef language, Diagnostics& diagnostics)
    : libedit_(libedit), diagnostics_(diagnostics), path_(historyPath(language)), entries_(readFile()) {}

void SavedHistory::add(const std::string& input) {
  HistEvent event;
  libedit_.history(entries(), &event, H_ENTER, input.c_str());
  if (path_.empty()) return;
  if (const std::error_code error = addToFile(input))
    diagnostics_.report({}, msg::HistoryNotSaved, std::exchange(path_, ""), error);
}

SavedHistory::Entries SavedHistory::readFile() const {
  Entries entries(libedit_.makeHistory(), libedit_.freeHistory);
  HistEvent event;
  libedit_.history(entries.get(), &event, H_SETSIZE, MaxEntries);
  libedit_.history(entries.get(), &event, H_SETUNIQUE, 1);
  libedit_.history(entries.get(), &event, H_LOAD, path_.c_str());
  return entries;
}

/// Reads the file anew, so that what other sessions have added stays.
std::error_code SavedHistory::addToFile(const std::string& input) const {
  if (const std::error_code error =
          fs::create_directories(path::parent_path(path_), /*IgnoreExisting=*/true, fs::owner_all))
    return error;
  const Entries saved = readFile();
  HistEvent event;
  libedit_.history(saved.get(), &event, H_ENTER, input.c_str());
  // libedit creates the file for its owner alone.
  if (libedit_.history(saved.get(), &event, H_SAVE, path_.c_str()) < 0) return llvm::errnoAsErrorCode();
  return {};
}

} // namespace trefoil::repl
