#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace trefoil {

enum class FileUse : uint8_t { Data, Executable };

/// Makes `path` hold `bytes`, or leaves it as it was. A symbolic link is followed, and a device or a pipe is
/// written in place.
llvm::Error writeOutputFile(llvm::StringRef path, llvm::StringRef bytes, FileUse use = FileUse::Data);

/// Names the one folder of temporary files, or none, for a signal handler to pass to `removeScratchFolder`.
void noteScratchFolder(const char* path);
/// LLVM's handler has removed the files in it.
void removeScratchFolder();

/// Writes to an open file, and leaves it open.
std::error_code writeAll(int file, llvm::StringRef bytes);

} // namespace trefoil
