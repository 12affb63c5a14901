#include "support/cores.h"

#include "support/address_space.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Threading.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace trefoil {
namespace {

struct MakeFlags {
  bool isParallel = false;
  llvm::StringRef jobserver; ///< "fifo:PATH" or "READER,WRITER"
};

MakeFlags readMakeFlags() {
  MakeFlags flags;
  for (llvm::StringRef word : llvm::split(std::getenv("MAKEFLAGS"), ' ')) {
    if (word == "--") break; // Variables follow.
    if (word.consume_front("--jobserver-auth=") || word.consume_front("--jobserver-fds="))
      flags = {true, word};
    else if (word.starts_with("-j") && word != "-j1")
      flags.isParallel = true;
  }
  return flags;
}

/// The pipe is opened anew, since making the inherited one non-blocking would do so for make too; LLVM's
/// client does that. Before version 4.4 make names its pipe even to commands for which it has closed it, and
/// the numbers may then be those of other files.
int openJobserver(llvm::StringRef name) {
  const auto [reader, writer] = name.split(',');
  const bool isNamed = name.consume_front("fifo:");
  const std::string path = isNamed ? name.str() : ("/proc/self/fd/" + reader).str();
  const std::string otherEnd = isNamed ? path : ("/proc/self/fd/" + writer).str();
  struct stat first{};
  struct stat second{};
  if (name.empty() || stat(path.c_str(), &first) != 0 || stat(otherEnd.c_str(), &second) != 0 ||
      !S_ISFIFO(first.st_mode) || first.st_ino != second.st_ino)
    return -1;
  return open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

} // namespace

Cores::~Cores() {
  if (jobserver_ < 0) return;
  std::ignore = write(jobserver_, tokens_.data(), tokens_.size());
  close(jobserver_);
}

void Cores::discover() {
  if (std::exchange(isDiscovered_, true) || limit_ != 0) return;
  const MakeFlags flags = readMakeFlags();
  jobserver_ = openJobserver(flags.jobserver);
  // A make that shares no tokens has filled the cores itself.
  limit_ = flags.isParallel && jobserver_ < 0 ? 1 : llvm::hardware_concurrency().compute_thread_count();
  // Each thread reserves address space for its stack and for malloc.
  constexpr size_t SpacePerThread = size_t{2} << 30;
  limit_ = std::max<size_t>(
      affordableReservation(limit_ * SpacePerThread, /*partsOfLimit=*/1) / SpacePerThread, 1);
}

bool Cores::tryTake() {
  const std::scoped_lock lock(mutex_);
  discover();
  if (busy_ >= static_cast<int>(limit_)) return false;
  if (jobserver_ >= 0 && busy_ > static_cast<int>(tokens_.size())) {
    char token = 0;
    if (read(jobserver_, &token, 1) != 1) return false;
    tokens_.push_back(token);
  }
  ++busy_;
  return true;
}

void Cores::giveBack() { changeBusy(-1); }

void Cores::changeBusy(int change) {
  const std::scoped_lock lock(mutex_);
  busy_ += change;
  if (!tokens_.empty() && busy_ <= static_cast<int>(tokens_.size()) &&
      write(jobserver_, &tokens_.back(), 1) == 1)
    tokens_.pop_back();
}

} // namespace trefoil
