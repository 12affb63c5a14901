// An entry is a file on one of sixteen shelves, chosen by the first digit of its key. It is renamed into
// place, and ends with a checksum, so no reader is misled by a part of one. Each shelf keeps to its share of
// the limit on its own, which needs no index and no lock.

#include "support/cache.h"

#include "support/failure.h"
#include "support/messages.h"
#include "support/output_file.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <sys/stat.h>
#include <unistd.h>

namespace trefoil {
namespace {

namespace fs = llvm::sys::fs;

constexpr llvm::StringLiteral Digits = "0123456789abcdef";
constexpr uint64_t BlockSize = 4096;

uint64_t checksumOf(llvm::StringRef key, llvm::StringRef bytes) {
  return llvm::xxh3_64bits(key) ^ llvm::xxh3_64bits(bytes);
}

bool makePrivateFolder(const std::string& folder) {
  fs::file_status status;
  if (folder.empty() || (fs::status(folder, status) &&
                         (fs::create_directories(folder, true, fs::owner_all) || fs::status(folder, status))))
    return false;
  return fs::is_directory(status) && status.getUser() == geteuid() &&
         (status.permissions() & (fs::group_write | fs::others_write)) == fs::no_perms;
}

struct Entry {
  llvm::sys::TimePoint<> lastUse;
  uint64_t size;
  std::string path;
};

/// With the files that killed processes have left half written, which age like any other.
std::vector<Entry> entriesOn(const std::string& shelf) {
  std::vector<Entry> entries;
  std::error_code error;
  if (fs::is_symlink_file(shelf)) return entries;
  for (fs::directory_iterator file(shelf, error, false), end; !error && file != end; file.increment(error))
    if (const auto status = file->status(); status && !fs::is_directory(*status))
      entries.push_back(
          {status->getLastModificationTime(), llvm::alignTo(status->getSize(), BlockSize), file->path()});
  return entries;
}

} // namespace

std::string Cache::usualFolder() {
  llvm::SmallString<128> folder(llvm::StringRef(std::getenv("XDG_CACHE_HOME")));
  // The XDG specification says to ignore a relative one.
  if (!llvm::sys::path::is_absolute(folder)) {
    if (!llvm::sys::path::home_directory(folder) || !llvm::sys::path::is_absolute(folder)) return "";
    llvm::sys::path::append(folder, ".cache");
  }
  llvm::sys::path::append(folder, "trefoil");
  return folder.str().str();
}

Cache::Cache(std::string folder, uint64_t limit)
    : folder_(std::move(folder)), shelfLimit_(limit / Digits.size()), isUsable_(makePrivateFolder(folder_)) {}

std::optional<llvm::SmallString<0>> Cache::find(llvm::StringRef key) const {
  int file = -1;
  if (!isUsable_ || fs::openFileForRead(shelfFor(key.front()) + "/" + key, file)) return std::nullopt;
  const llvm::scope_exit closeFile([file] { close(file); });
  fs::file_status status;
  if (fs::status(file, status) || status.getSize() < sizeof(uint64_t) || status.getSize() > shelfLimit_)
    return std::nullopt;
  llvm::SmallString<0> bytes;
  bytes.resize_for_overwrite(status.getSize());
  if (read(file, bytes.data(), bytes.size()) != static_cast<ssize_t>(bytes.size())) return std::nullopt;
  const uint64_t checksum = llvm::support::endian::read64le(bytes.end() - sizeof checksum);
  bytes.pop_back_n(sizeof checksum);
  if (checksum != checksumOf(key, bytes)) return std::nullopt;
  futimens(file, nullptr);
  return bytes;
}

void Cache::keep(llvm::StringRef key, llvm::StringRef bytes) const {
  const uint64_t size = llvm::alignTo(bytes.size() + sizeof(uint64_t), BlockSize);
  const std::string shelf = shelfFor(key.front());
  if (!isUsable_ || size > shelfLimit_ || fs::create_directory(shelf, true, fs::owner_all)) return;
  const uint64_t checksum = checksumOf(key, bytes);
  const std::string entry =
      (bytes + llvm::StringRef(reinterpret_cast<const char*>(&checksum), sizeof checksum)).str();
  llvm::consumeError(writeOutputFile((shelf + "/" + key).str(), entry));
  // Looking over a shelf takes long, so that is done by chance, about once for each 64th of it that is
  // written.
  if (checksum % (shelfLimit_ / 64 + 1) < size) trim(shelf);
}

void Cache::trim(const std::string& shelf) const {
  std::vector<Entry> entries = entriesOn(shelf);
  std::ranges::sort(entries, std::greater(), &Entry::lastUse);
  const uint64_t room = shelfLimit_ - shelfLimit_ / 8;
  uint64_t kept = 0;
  for (const Entry& entry : entries)
    if ((kept += entry.size) > room && &entry != entries.data()) std::ignore = fs::remove(entry.path);
}

Cache::Usage Cache::usage() const {
  Usage usage;
  if (!isUsable_) return usage;
  for (const char digit : Digits)
    for (const Entry& entry : entriesOn(shelfFor(digit)))
      usage = {usage.entries + 1, usage.bytes + entry.size};
  return usage;
}

llvm::Error Cache::clear() const {
  if (!isUsable_) return llvm::Error::success();
  for (const char digit : Digits)
    for (const Entry& entry : entriesOn(shelfFor(digit)))
      if (const std::error_code error = fs::remove(entry.path))
        return failure(msg::CannotWrite, entry.path, error);
  return llvm::Error::success();
}

} // namespace trefoil
