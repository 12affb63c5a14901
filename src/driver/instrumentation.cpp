#include "driver/instrumentation.h"

#include "driver/messages.h"
#include "driver/outputs.h"
#include "support/failure.h"
#include "target/system_paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace trefoil {
namespace {

namespace fs = llvm::sys::fs;
using enum LinkInput::Kind;

llvm::Error addArchive(std::vector<LinkInput>& inputs, llvm::StringRef name, const Target& target) {
  std::string path = compilerRuntime(target.triple, name);
  if (!fs::exists(path)) return failure(msg::NoCompilerRuntime, path);
  inputs.push_back({File, std::move(path)});
  return llvm::Error::success();
}

/// The runtime replaces functions of the C library, so it goes in whole, first, and only into the executable.
llvm::Error addAddressSanitizer(std::vector<LinkInput>& inputs, const LinkOptions& link,
                                const Target& target) {
  if (link.isStatic) return failure(msg::StaticSanitizer);
  std::vector<LinkInput> first{{Argument, "--whole-archive"}};
  if (llvm::Error error = addArchive(first, "asan_static", target)) return error;
  if (!link.shared) {
    if (llvm::Error error = addArchive(first, "asan", target)) return error;
    const std::string symbols = first.back().name + ".syms";
    first.push_back({Argument, fs::exists(symbols) ? "--dynamic-list=" + symbols : "--export-dynamic"});
    inputs.push_back({Argument, "--no-as-needed"});
    for (const char* name : {"pthread", "rt", "m", "dl", "resolv"}) inputs.push_back({Library, name});
  }
  first.push_back({Argument, "--no-whole-archive"});
  inputs.insert(inputs.begin(), first.begin(), first.end());
  return llvm::Error::success();
}

} // namespace

std::string coverageStemOf(const Source& source, const Request& request) {
  llvm::SmallString<256> stem = llvm::sys::path::stem(source.input->name);
  const bool hasOutput = !request.output.empty() && request.output != "-";
  if (request.goal == Goal::Linked)
    stem = (hasOutput ? request.output : "a") + "-" + stem.str().str();
  else if (hasOutput && request.output != "/dev/null")
    stem = withoutExtension(request.output);
  std::ignore = fs::make_absolute(stem);
  return stem.str().str();
}

llvm::Error addInstrumentationRuntimes(std::vector<LinkInput>& inputs, const Request& request,
                                       const Target& target) {
  const Instrumentation& instrumentation = request.code.instrumentation;
  if (instrumentation.countsArcs)
    if (llvm::Error error = addArchive(inputs, "profile", target)) return error;
  if (!instrumentation.checksAddresses || !request.link.defaultLibraries) return llvm::Error::success();
  return addAddressSanitizer(inputs, request.link, target);
}

} // namespace trefoil
