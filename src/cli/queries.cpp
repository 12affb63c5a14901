#include "cli/queries.h"

#include "backend/link/system_linker.h"
#include "cli/manual.h"
#include "cli/messages.h"
#include "support/failure.h"
#include "target/architectures.h"
#include "target/system_paths.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::cli {
namespace {

/// gcc's answer for what it cannot find is the bare name.
std::string findSystemFile(llvm::StringRef name, const llvm::Triple& triple, const LinkOptions& link) {
  std::vector<std::string> folders{resourceFolder()};
  llvm::append_range(folders, startFileFolders(triple, link));
  return findFile(name, folders).value_or(name.str());
}

std::string searchFolders(const llvm::Triple& triple, const LinkOptions& link) {
  std::vector<std::string> programs = link.toolFolders;
  programs.emplace_back("/usr/bin");
  return "programs: =" + llvm::join(programs, ":") +
         "\nlibraries: =" + llvm::join(startFileFolders(triple, link), ":");
}

} // namespace

llvm::Expected<std::string> answerQuery(llvm::StringRef question, const Request& request) {
  const llvm::Triple triple = llvm::cantFail(parseTriple(request.target.triple));
  const LinkOptions& link = request.link;
  if (question == "target-triple") return triple.str();
  if (question == "man-page") return manPage();
  if (question == "bash-completion") return bashCompletion();
  if (question == "resource-dir") return resourceFolder();
  if (question == "sysroot") return link.sysroot;
  if (question == "multi-directory") return ".";
  if (question == "multi-lib") return ".;";
  if (question == "multi-os-directory") return "../lib";
  if (question == "multiarch") return isGnuLinux(triple) ? multiarchName(triple) : "";
  if (question == "search-dirs") return searchFolders(triple, link);
  if (question == "libgcc-file-name") return findSystemFile("libgcc.a", triple, link);
  if (question.consume_front("file-name=")) return findSystemFile(question, triple, link);
  if (question == "prog-name=ld")
    return llvm::expectedToOptional(findLinker(triple, link)).value_or(linkerName(triple));
  if (question.consume_front("prog-name=")) return findTool(question, triple, link).value_or(question.str());
  if (question != "runtime-dir") return failure(msg::UnknownOption, "-print-" + question.str(), "");
  if (!isGnuLinux(triple)) return failure(msg::NoRuntime, request.target.triple);
  return runtimeFolder(triple);
}

} // namespace trefoil::cli
