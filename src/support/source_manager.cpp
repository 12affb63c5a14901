#include "support/source_manager.h"

#include "support/byte_vector.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/Error.h>

#include <algorithm>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace trefoil {
namespace {

constexpr uint32_t CheckpointInterval = 256;

llvm::StringRef withoutByteOrderMark(llvm::StringRef bytes) {
  bytes.consume_front("\xEF\xBB\xBF");
  return bytes;
}

/// No `errno` says this.
class ChangeCategory final : public std::error_category {
  const char* name() const noexcept override { return "source"; }
  std::string message(int /*code*/) const override { return "it changed while it was being read"; }
};

bool hasChanged(int file, const struct stat& before) {
  struct stat after{};
  return S_ISREG(before.st_mode) && before.st_size != 0 && fstat(file, &after) == 0 &&
         std::tie(after.st_size, after.st_mtim.tv_sec, after.st_mtim.tv_nsec) !=
             std::tie(before.st_size, before.st_mtim.tv_sec, before.st_mtim.tv_nsec);
}

/// A carriage return alone ends a line too, or a comment would hide what follows it. Bitcode is left as it
/// is.
llvm::StringRef withLineFeeds(llvm::MutableArrayRef<char> bytes) {
  const llvm::StringRef text(bytes.data(), bytes.size());
  size_t at = text.find('\r');
  if (at == llvm::StringRef::npos || text.contains('\0')) return text;
  while (at < text.size()) {
    const size_t end = std::min(text.find_first_not_of('\r', at), text.size());
    if (!text.substr(end).starts_with("\n")) std::fill(&bytes[at], bytes.begin() + end, '\n');
    at = text.find('\r', end);
  }
  return text;
}

/// Reads to the end of the file. A regular file takes one call, into a buffer of the size that it reported.
llvm::ErrorOr<llvm::MutableArrayRef<char>> readAll(int file, size_t knownSize, Arena& arena) {
  size_t capacity = knownSize ? knownSize : 4096;
  char* buffer = arena.makeArray<char>(capacity + Arena::Padding).data();
  for (size_t size = 0;;) {
    const ssize_t count = llvm::sys::RetryAfterSignal(-1, ::read, file, buffer + size, capacity - size);
    if (count < 0) return llvm::errnoAsErrorCode();
    size += count;
    if (count == 0 || size == knownSize) return llvm::MutableArrayRef(buffer, size);
    if (size < capacity) continue;
    if (size >= SourceManager::MaxTotalBytes) return std::errc::file_too_large;
    capacity *= 2;
    char* larger = arena.makeArray<char>(capacity + Arena::Padding).data();
    std::copy_n(buffer, size, larger);
    buffer = larger;
  }
}

} // namespace

llvm::ErrorOr<SourceText> SourceManager::read(llvm::StringRef path) {
  const bool isStandardInput = path == "-";
  const int file =
      isStandardInput ? dup(STDIN_FILENO) : open(llvm::SmallString<256>(path).c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return llvm::errnoAsErrorCode();
  const llvm::scope_exit closeFile([file] { close(file); });

  struct stat status{};
  if (fstat(file, &status) != 0) return llvm::errnoAsErrorCode();
  const size_t knownSize = S_ISREG(status.st_mode) ? status.st_size : 0;
  if (knownSize >= MaxTotalBytes) return std::errc::file_too_large;
  const llvm::ErrorOr<llvm::MutableArrayRef<char>> bytes = readAll(file, knownSize, arena_);
  if (!bytes) return bytes.getError();
  static const ChangeCategory Change;
  if (hasChanged(file, status)) return std::error_code(1, Change);
  const llvm::StringRef text = withLineFeeds(*bytes);
  const llvm::StringRef name = arena_.copyText(isStandardInput ? "<stdin>" : path);
  observations_.insert(observations_.end(), {name, text});
  return SourceText{name, withoutByteOrderMark(text), {status.st_dev, status.st_ino}};
}

SourceText SourceManager::copy(llvm::StringRef name, llvm::StringRef bytes) {
  const llvm::MutableArrayRef own(const_cast<char*>(arena_.copyText(bytes).data()), bytes.size());
  return {arena_.copyText(name), withoutByteOrderMark(withLineFeeds(own))};
}

SourceFile* SourceManager::enter(const SourceText& text, Location includedFrom, bool isSystem) {
  if (text.bytes.size() >= MaxTotalBytes - nextInFile_) return nullptr;
  SourceFile& file = files_.emplace_back();
  static_cast<SourceText&>(file) = text;
  file.start = {nextInFile_};
  file.includedFrom = includedFrom;
  file.isSystem = isSystem;
  nextInFile_ += text.bytes.size() + 1;
  return &file;
}

void SourceManager::forget(const SourceFile& file) {
  if (&file != &files_.back()) return;
  nextInFile_ = file.start.raw;
  lastFound_ = nullptr;
  files_.pop_back();
}

void SourceManager::renumber(Location from, uint32_t line, llvm::StringRef path, bool isSystem) {
  SourceFile& file = fileOf(from);
  const uint32_t offset = from.raw - file.start.raw;
  file.renumberings_.push_back(
      {offset, int64_t{line} - (lineAt(file, offset).newlines + file.firstLine), path, isSystem});
}

const Expansion& SourceManager::expansionOf(Location inMacro) const {
  const auto startsAtOrBefore = [&](const Expansion& expansion) {
    return expansion.start.raw <= inMacro.raw;
  };
  const auto chunk = std::ranges::partition_point(
                         expansions_, [&](const Expansion* first) { return startsAtOrBefore(*first); }) -
                     1;
  const size_t count =
      std::min(ExpansionsPerChunk, expansionCount_ - (chunk - expansions_.begin()) * ExpansionsPerChunk);
  return std::partition_point(*chunk, *chunk + count, startsAtOrBefore)[-1];
}

Location SourceManager::spellingOf(Location location) const {
  if (!location.isInMacro()) return location;
  const Expansion& expansion = expansionOf(location);
  // A pasted token may be longer than the text that it was made from.
  return {std::min(expansion.body.raw + (location.raw - expansion.start.raw), nextInFile_ - 1)};
}

Location SourceManager::useOf(Location location) const {
  while (location.isInMacro()) location = expansionOf(location).use;
  return location;
}

SourceFile& SourceManager::fileOf(Location inFile) {
  if (!lastFound_ || inFile.raw - lastFound_->start.raw > lastFound_->bytes.size())
    lastFound_ = &std::ranges::partition_point(
        files_, [&](const SourceFile& file) { return file.start.raw <= inFile.raw; })[-1];
  return *lastFound_;
}

/// Lines are counted on demand, and only as far as anyone has asked.
SourceFile::Checkpoint SourceManager::lineAt(SourceFile& file, uint32_t offset) {
  const auto advance = [&](SourceFile::Checkpoint line, uint32_t from, uint32_t to) {
    for (; from < to; from += ByteVectorSize) {
      uint32_t newlines = laneMask(loadBytes(file.bytes.data() + from) == '\n');
      if (to - from < ByteVectorSize) newlines &= (1U << (to - from)) - 1;
      line.newlines += std::popcount(newlines);
      line.lineStart = newlines ? from + std::bit_width(newlines) : line.lineStart;
    }
    return line;
  };
  std::vector<SourceFile::Checkpoint>& known = file.checkpoints_;
  const uint32_t index = offset / CheckpointInterval;
  if (known.empty()) known.push_back({0, 0});
  for (uint32_t next = known.size(); next <= index; ++next)
    known.push_back(advance(known.back(), (next - 1) * CheckpointInterval, next * CheckpointInterval));
  return advance(known[index], index * CheckpointInterval, offset);
}

const SourceFile::Renumbering* SourceManager::renumberingAt(const SourceFile& file, uint32_t offset) {
  const auto after =
      std::ranges::upper_bound(file.renumberings_, offset, {}, &SourceFile::Renumbering::offset);
  return after == file.renumberings_.begin() ? nullptr : &after[-1];
}

Position SourceManager::positionOf(Location location) {
  if (!location.isValid()) return {};
  location = useOf(location);
  SourceFile& file = fileOf(location);
  const uint32_t offset = location.raw - file.start.raw;
  const SourceFile::Checkpoint line = lineAt(file, offset);
  Position position{&file, file.path, line.newlines + file.firstLine, offset - line.lineStart + 1,
                    file.isSystem};
  if (const SourceFile::Renumbering* renumbering = renumberingAt(file, offset)) {
    position.path = renumbering->path;
    position.line += renumbering->lineShift;
    position.isSystem = renumbering->isSystem;
  }
  return position;
}

bool SourceManager::isInSystemHeader(Location location) {
  if (!location.isValid()) return false;
  location = useOf(location);
  const SourceFile& file = fileOf(location);
  const SourceFile::Renumbering* renumbering = renumberingAt(file, location.raw - file.start.raw);
  return renumbering ? renumbering->isSystem : file.isSystem;
}

llvm::StringRef SourceManager::textFrom(Location location) {
  const SourceFile& file = fileOf(location);
  return file.bytes.substr(location.raw - file.start.raw);
}

} // namespace trefoil
