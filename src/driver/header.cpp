#include "driver/header.h"

#include "driver/messages.h"
#include "driver/outputs.h"
#include "support/failure.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace trefoil {
namespace {

/// Neither file need exist yet.
bool isSameFile(llvm::StringRef one, llvm::StringRef other) {
  namespace fs = llvm::sys::fs;
  namespace path = llvm::sys::path;
  const auto folderOf = [](llvm::StringRef file) {
    return path::has_parent_path(file) ? path::parent_path(file) : ".";
  };
  return fs::equivalent(one, other) ||
         (path::filename(one) == path::filename(other) && fs::equivalent(folderOf(one), folderOf(other)));
}

} // namespace

llvm::Error checkHeader(const Request& request, llvm::ArrayRef<Source> sources,
                        llvm::ArrayRef<std::string> outputs) {
  if (llvm::none_of(sources,
                    [](const Source& one) { return one.language && one.language->hasCDeclarations; }))
    return failure(msg::NothingToDeclare);
  for (const std::string& output :
       request.goal == Goal::Linked ? std::vector{linkedOutput(request)} : outputs.vec())
    if (isSameFile(output, request.header)) return failure(msg::HeaderIsOutput, request.header);
  return llvm::Error::success();
}

// There is no include guard, because a declaration of a function may be repeated.
std::string headerFor(llvm::ArrayRef<Compiled> compiled) {
  std::string text = "/* Written by trefoil --header. */\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n";
  for (const Compiled& one : compiled) text += one.cDeclarations;
  return text + "\n#ifdef __cplusplus\n}\n#endif\n";
}

} // namespace trefoil
