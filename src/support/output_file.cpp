#include "support/output_file.h"

#include "support/failure.h"
#include "support/messages.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <unistd.h>

namespace trefoil {
namespace {

namespace fs = llvm::sys::fs;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler gets no context.
std::atomic<const char*> scratchFolder = nullptr;

std::error_code writeAndClose(int file, llvm::StringRef bytes) {
  const std::error_code writeError = writeAll(file, bytes);
  const std::error_code closeError = fs::closeFile(file);
  return writeError ? writeError : closeError;
}

std::error_code writeInPlace(llvm::StringRef path, llvm::StringRef bytes) {
  int file = -1;
  if (const std::error_code error = fs::openFileForWrite(path, file, fs::CD_OpenExisting, fs::OF_Append))
    return error;
  return writeAndClose(file, bytes);
}

/// Creates a file in the folder of `path`. Not fs::createUniqueFile, which would also replace any `%` in the
/// folder's name.
std::error_code createNeighbor(llvm::StringRef path, FileUse use, int& file, llvm::SmallString<256>& name) {
  const unsigned mode =
      fs::all_read | fs::all_write | (use == FileUse::Executable ? fs::all_exe : fs::no_perms);
  llvm::SmallString<32> unique;
  fs::createUniquePath(".trefoil-%%%%%%%%%%%%", unique, /*MakeAbsolute=*/false);
  name = llvm::sys::path::parent_path(path);
  llvm::sys::path::append(name, unique);
  return fs::openFileForWrite(name, file, fs::CD_CreateNew, fs::OF_None, mode);
}

std::error_code replaceWhole(llvm::StringRef path, llvm::StringRef bytes, FileUse use) {
  int file = -1;
  llvm::SmallString<256> temporary;
  std::error_code error = createNeighbor(path, use, file, temporary);
  if (error) return error;
  llvm::sys::RemoveFileOnSignal(temporary);
  error = writeAndClose(file, bytes);
  if (!error) error = fs::rename(temporary, path);
  if (error) std::ignore = fs::remove(temporary);
  llvm::sys::DontRemoveFileOnSignal(temporary);
  return error;
}

/// /dev/stdout and its kin stand for a file that is already open, even when that is a regular one.
bool namesOpenFile(llvm::StringRef path) {
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

std::error_code write(llvm::StringRef path, llvm::StringRef bytes, FileUse use) {
  const fs::file_type type = fs::get_file_type(path, /*Follow=*/false);
  if (type == fs::file_type::regular_file || !fs::exists(fs::basic_file_status(type)))
    return replaceWhole(path, bytes, use);
  const bool isDangling = fs::access(path, fs::AccessMode::Exist) == std::errc::no_such_file_or_directory;
  if ((!isDangling && !fs::is_regular_file(path)) || namesOpenFile(path)) return writeInPlace(path, bytes);

  std::error_code error;
  const std::filesystem::path link = path.str();
  const std::filesystem::path target = link.parent_path() / std::filesystem::read_symlink(link, error);
  return error ? error : write(target.native(), bytes, use);
}

} // namespace

llvm::Error writeOutputFile(llvm::StringRef path, llvm::StringRef bytes, FileUse use) {
  if (const std::error_code error = write(path, bytes, use)) return failure(msg::CannotWrite, path, error);
  return llvm::Error::success();
}

void noteScratchFolder(const char* path) { scratchFolder = path; }

void removeScratchFolder() {
  if (const char* path = scratchFolder) rmdir(path);
}

std::error_code writeAll(int file, llvm::StringRef bytes) {
  // Past `ulimit -f`, the signal would end the process before the error could be told.
  sigset_t tooLarge;
  sigset_t earlier;
  sigemptyset(&tooLarge);
  sigaddset(&tooLarge, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &tooLarge, &earlier);
  llvm::raw_fd_ostream out(file, /*shouldClose=*/false, /*unbuffered=*/true);
  out << bytes;
  const std::error_code error = out.error();
  out.clear_error();
  const timespec noWait{};
  if (error) sigtimedwait(&tooLarge, nullptr, &noWait);
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  return error;
}

} // namespace trefoil
