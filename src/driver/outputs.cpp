#include "driver/outputs.h"

#include "driver/languages.h"
#include "driver/messages.h"
#include "support/failure.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace trefoil {
namespace {

namespace fs = llvm::sys::fs;

llvm::StringRef extensionFor(Goal goal) {
  switch (goal) {
  case Goal::OptimizedIr: return ".ll";
  case Goal::Page: return ".html";
  case Goal::Bitcode: return ".bc";
  case Goal::Assembly: return ".s";
  default: return ".o";
  }
}

/// The file of an input, if it has one.
std::optional<std::string> pathOf(const Input& input, const Request& request, const Target& target) {
  if (input.kind == LinkInput::Kind::Library && request.goal == Goal::Linked)
    return findLibrary(input.name, librarySearchPath(target, request.link), request.link.isStatic);
  return input.kind == LinkInput::Kind::File ? std::optional(input.name) : std::nullopt;
}

} // namespace

llvm::Expected<std::vector<std::string>> separateOutputs(const Request& request,
                                                         llvm::ArrayRef<Source> sources) {
  const bool canBeJoined = request.dependencies.mode == DependencyOptions::Mode::Instead ||
                           (request.output == "-" && request.goal != Goal::Object &&
                            request.goal != Goal::Bitcode && request.goal != Goal::Page);
  if (!request.output.empty()) {
    if (sources.size() > 1 && !canBeJoined) return failure(msg::OneOutputForMany, sources.size());
    return std::vector(sources.size(), request.output);
  }

  std::vector<std::string> outputs;
  llvm::StringMap<llvm::StringRef> writers;
  for (const Source& source : sources) {
    const llvm::StringRef name = source.input->name;
    outputs.push_back(source.isHeader ? name.str() + ".gch"
                                      : (llvm::sys::path::stem(name) + extensionFor(request.goal)).str());
    if (const auto [earlier, isNew] = writers.try_emplace(outputs.back(), name); !isNew)
      return failure(msg::SharedOutput, earlier->second, name, outputs.back());
  }
  return outputs;
}

llvm::StringRef withoutExtension(llvm::StringRef path) {
  return path.drop_back(llvm::sys::path::extension(path).size());
}

std::string linkedOutput(const Request& request) {
  if (!request.output.empty()) return request.output;
  const auto first =
      llvm::find_if(request.inputs, [](const Input& input) { return input.kind == LinkInput::Kind::File; });
  if (request.followsGcc || first == request.inputs.end() || first->name == "-") return "a.out";
  const std::string stem = llvm::sys::path::stem(first->name).str();
  return request.link.shared ? stem + ".so" : stem;
}

llvm::Error checkNotASource(llvm::StringRef output) {
  const auto claims = [&](const Language* language) {
    return llvm::is_contained(language->extensions, llvm::sys::path::extension(output));
  };
  const bool isHandwritten = llvm::any_of(languages(), claims) || output.ends_with(".S");
  if (isHandwritten && fs::is_regular_file(output)) return failure(msg::OutputIsSource, output);
  return llvm::Error::success();
}

llvm::Error checkNotAnInput(llvm::StringRef output, const Request& request, const Target& target,
                            llvm::ArrayRef<Compiled> compiled) {
  // A device can be both, as in `-x c /dev/null -o /dev/null`.
  fs::file_status status;
  if (fs::status(output, status) || !fs::is_regular_file(status)) return llvm::Error::success();

  for (const Compiled& one : compiled)
    for (const FileRead& file : one.filesRead)
      if (file.identity == status.getUniqueID()) return failure(msg::OutputIsInput, output, file.path);
  for (const Input& input : request.inputs) {
    const std::optional<std::string> path = pathOf(input, request, target);
    fs::UniqueID identity;
    if (path && !fs::getUniqueID(*path, identity) && identity == status.getUniqueID())
      return failure(msg::OutputIsInput, output, *path);
  }
  return llvm::Error::success();
}

} // namespace trefoil
