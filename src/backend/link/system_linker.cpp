#include "backend/link/system_linker.h"

#include "backend/link/linker_command.h"
#include "backend/messages.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "target/system_paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Signals.h>

namespace trefoil {
namespace {

namespace fs = llvm::sys::fs;

llvm::Expected<std::string> findLinker(llvm::StringRef choice, const Target& target) {
  std::string name = choice.str();
  if (choice.empty() || choice == "ld")
    name = linkerName(target.triple);
  else if (choice == "bfd" || choice == "gold") // GNU's linkers are built for one target each.
    name = linkerName(target.triple) + "." + name;
  else if (!choice.contains('/'))
    name = "ld." + name;
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name);
  if (!path) path = llvm::sys::findProgramByName(name, {"/usr/bin", TREFOIL_LLVM_TOOLS});
  if (!path || !fs::can_execute(*path)) return failure(msg::LinkerNotFound, name);
  return *path;
}

/// A private folder for the linker's files. They stand in for the user's, whose names messages should show.
class ScratchFolder {
public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  ~ScratchFolder() {
    if (folder_.empty()) return;
    std::ignore = fs::remove_directories(folder_);
    for (const File& file : files_) llvm::sys::DontRemoveFileOnSignal(file.path);
  }

  llvm::Error create() {
    llvm::SmallString<128> folder;
    if (const std::error_code error = fs::createUniqueDirectory("trefoil", folder))
      return failure(msg::NoTemporaryFolder, error);
    folder_ = folder.str();
    return llvm::Error::success();
  }

  std::string add(const llvm::Twine& name, llvm::StringRef standsFor) {
    files_.push_back({(folder_ + "/" + name).str(), standsFor.str()});
    llvm::sys::RemoveFileOnSignal(files_.back().path);
    return files_.back().path;
  }

  std::string withUsersNames(std::string text) const {
    for (const auto& [path, standsFor] : files_)
      for (size_t at = text.find(path); at != std::string::npos; at = text.find(path, at + standsFor.size()))
        text.replace(at, path.size(), standsFor);
    return text;
  }

private:
  struct File {
    std::string path;
    std::string standsFor;
  };

  std::string folder_;
  std::vector<File> files_;
};

llvm::Expected<std::vector<LinkInput>> putOnDisk(llvm::ArrayRef<LinkInput> inputs, ScratchFolder& scratch) {
  std::vector<LinkInput> onDisk = inputs.vec();
  for (auto [index, input] : llvm::enumerate(onDisk)) {
    if (input.kind != LinkInput::Kind::Compiled) continue;
    const std::string path = scratch.add(".object-" + llvm::Twine(index) + ".o", input.name);
    if (llvm::Error error = writeOutputFile(path, input.object)) return error;
    input = {LinkInput::Kind::File, path};
  }
  return onDisk;
}

/// Returns the exit status. Standard error goes to the file `log`.
llvm::Expected<int> execute(const std::string& linker, llvm::ArrayRef<std::string> arguments,
                            llvm::StringRef log) {
  std::vector<llvm::StringRef> command{linker};
  llvm::append_range(command, arguments);
  std::string reason;
  const int status =
      llvm::sys::ExecuteAndWait(linker, command, /*Env=*/std::nullopt, {std::nullopt, std::nullopt, log},
                                /*SecondsToWait=*/0, /*MemoryLimit=*/0, &reason);
  if (status < 0) return failure(msg::LinkerDidNotFinish, linker, reason);
  return status;
}

/// Null if the file is missing or empty.
std::unique_ptr<llvm::MemoryBuffer> contentsOf(llvm::StringRef path) {
  auto contents = llvm::MemoryBuffer::getFile(path);
  return contents && (*contents)->getBufferSize() != 0 ? std::move(*contents) : nullptr;
}

void reportLog(bool failed, llvm::StringRef log, Diagnostics& diagnostics) {
  if (!failed && log.empty()) return;
  Diagnostics::Builder reported = diagnostics.report({}, failed ? msg::LinkFailed : msg::LinkerWarned);
  for (const llvm::StringRef line : llvm::split(log, '\n'))
    if (!line.empty()) reported.note({}, msg::LinkerSaid, line);
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> link(const Target& target, const LinkOptions& options,
                                                         llvm::ArrayRef<LinkInput> inputs,
                                                         llvm::StringRef output, Diagnostics& diagnostics) {
  llvm::Expected<std::string> linker = findLinker(options.linker, target);
  if (!linker) return linker.takeError();
  ScratchFolder scratch;
  if (llvm::Error error = scratch.create()) return error;
  llvm::Expected<std::vector<LinkInput>> onDisk = putOnDisk(inputs, scratch);
  if (!onDisk) return onDisk.takeError();

  // The product keeps its own name, which a linker may record in it.
  const std::string logPath = scratch.add(".log", "");
  const std::string product = scratch.add(llvm::sys::path::filename(output), output);
  llvm::Expected<int> status = execute(*linker, linkerArguments(target, options, *onDisk, product), logPath);
  if (!status) return status.takeError();
  const std::unique_ptr<llvm::MemoryBuffer> log = contentsOf(logPath);
  reportLog(*status != 0, log ? scratch.withUsersNames(log->getBuffer().str()) : "", diagnostics);
  return diagnostics.hasErrors() ? nullptr : contentsOf(product);
}

} // namespace

std::unique_ptr<llvm::MemoryBuffer> runSystemLinker(const Target& target, const LinkOptions& options,
                                                    llvm::ArrayRef<LinkInput> inputs, llvm::StringRef output,
                                                    Diagnostics& diagnostics) {
  auto product = link(target, options, inputs, output, diagnostics);
  if (product) return std::move(*product);
  reportFailures(product.takeError(), diagnostics);
  return nullptr;
}

} // namespace trefoil
