#include "backend/link/system_linker.h"

#include "backend/link/linker_command.h"
#include "backend/messages.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "target/architectures.h"
#include "target/system_paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Signals.h>

namespace trefoil {
namespace {

namespace fs = llvm::sys::fs;

/// A private folder for the linker's files. They stand in for the user's, whose names messages should show.
class ScratchFolder {
public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  ~ScratchFolder() {
    if (folder_.empty()) return;
    std::ignore = fs::remove_directories(folder_);
    noteScratchFolder(nullptr);
    for (const File& file : files_) llvm::sys::DontRemoveFileOnSignal(file.path);
  }

  llvm::Error create() {
    llvm::SmallString<128> folder;
    if (const std::error_code error = fs::createUniqueDirectory("trefoil", folder)) {
      llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, folder);
      return failure(msg::NoTemporaryFolder, folder, error);
    }
    folder_ = folder.str();
    noteScratchFolder(folder_.c_str());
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

/// As a shell and a linker's response file both read them.
std::string quoted(llvm::ArrayRef<llvm::StringRef> words) {
  std::string text;
  for (const llvm::StringRef word : words) {
    const auto isPlain = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("+,-./:=@_").contains(c); };
    text += ' ';
    if (!word.empty() && llvm::all_of(word, isPlain)) {
      text += word;
      continue;
    }
    text += '"';
    for (const char c : word) (text += llvm::StringRef("\"\\$`").contains(c) ? "\\" : "") += c;
    text += '"';
  }
  return text + '\n';
}

/// Returns the exit status. Standard error goes to the file `log`.
llvm::Expected<int> execute(std::vector<llvm::StringRef> command, llvm::StringRef log,
                            ScratchFolder& scratch) {
  const llvm::StringRef linker = command.front();
  std::string responseFile;
  if (!llvm::sys::commandLineFitsWithinSystemLimits(linker, command)) {
    const std::string path = scratch.add(".arguments", "");
    if (llvm::Error error = writeOutputFile(path, quoted(llvm::ArrayRef(command).drop_front()))) return error;
    responseFile = "@" + path;
    command = {linker, responseFile};
  }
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

/// The rule that the linker wrote for make has the name of the temporary product as its target.
llvm::Error mendDependencyFile(llvm::ArrayRef<std::string> arguments, const ScratchFolder& scratch) {
  for (llvm::StringRef argument : arguments)
    if (argument.consume_front("--dependency-file="))
      if (const auto rule = fs::is_regular_file(argument) ? contentsOf(argument) : nullptr)
        return writeOutputFile(argument, scratch.withUsersNames(rule->getBuffer().str()));
  return llvm::Error::success();
}

void reportLog(bool failed, llvm::StringRef log, Diagnostics& diagnostics) {
  if (!failed && log.empty()) return;
  Diagnostics::Builder reported = diagnostics.report({}, failed ? msg::LinkFailed : msg::LinkerWarned);
  for (const llvm::StringRef line : llvm::split(log, '\n'))
    if (!line.empty()) reported.note({}, msg::LinkerSaid, line);
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> link(const Target& target, const LinkOptions& options,
                                                         llvm::ArrayRef<LinkInput> inputs,
                                                         llvm::StringRef output, Diagnostics& diagnostics,
                                                         std::string* commands) {
  llvm::Expected<std::string> linker = findLinker(target.triple, options);
  if (!linker) return linker.takeError();
  ScratchFolder scratch;
  if (llvm::Error error = scratch.create()) return error;
  llvm::Expected<std::vector<LinkInput>> onDisk = putOnDisk(inputs, scratch);
  if (!onDisk) return onDisk.takeError();

  // The product keeps its own name, which a linker may record in it.
  const std::string logPath = scratch.add(".log", "");
  const std::string product = scratch.add(llvm::sys::path::filename(output), output);
  const std::vector<std::string> arguments = linkerArguments(linkSteps(target, options, *onDisk), product);
  std::vector<llvm::StringRef> command{*linker};
  llvm::append_range(command, arguments);
  if (commands) *commands += quoted(command);
  llvm::Expected<int> status = execute(std::move(command), logPath, scratch);
  if (!status) return status.takeError();
  if (llvm::Error error = mendDependencyFile(arguments, scratch)) return error;
  const std::unique_ptr<llvm::MemoryBuffer> log = contentsOf(logPath);
  reportLog(*status != 0, log ? scratch.withUsersNames(log->getBuffer().str()) : "", diagnostics);
  return diagnostics.hasErrors() ? nullptr : contentsOf(product);
}

std::optional<std::string> findProgram(const std::string& name, const LinkOptions& options) {
  if (!llvm::StringRef(name).contains('/'))
    if (std::optional<std::string> path = findFile(name, options.toolFolders)) return path;
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name);
  if (!path) path = llvm::sys::findProgramByName(name, {"/usr/bin", TREFOIL_LLVM_TOOLS});
  return path && fs::can_execute(*path) ? std::optional(*path) : std::nullopt;
}

} // namespace

std::optional<std::string> findTool(llvm::StringRef name, const llvm::Triple& triple,
                                    const LinkOptions& options) {
  if (name.empty()) return std::nullopt;
  if (!isHost(triple))
    if (auto path = findProgram(multiarchName(triple) + "-" + name.str(), options)) return path;
  return findProgram(name.str(), options);
}

llvm::Expected<std::string> findLinker(const llvm::Triple& triple, const LinkOptions& options) {
  const llvm::StringRef choice = options.linker;
  std::string name = choice.str();
  if (choice.empty() || choice == "ld")
    name = linkerName(triple);
  else if (choice == "bfd" || choice == "gold") // GNU's linkers are built for one target each.
    name = linkerName(triple) + "." + name;
  else if (!choice.contains('/'))
    name = "ld." + name;
  if (std::optional<std::string> path = findProgram(name, options)) return *path;
  return failure(msg::LinkerNotFound, name);
}

std::unique_ptr<llvm::MemoryBuffer> runSystemLinker(const Target& target, const LinkOptions& options,
                                                    llvm::ArrayRef<LinkInput> inputs, llvm::StringRef output,
                                                    Diagnostics& diagnostics, std::string* log) {
  auto product = link(target, options, inputs, output, diagnostics, log);
  if (product) return std::move(*product);
  reportFailures(product.takeError(), diagnostics);
  return nullptr;
}

} // namespace trefoil
