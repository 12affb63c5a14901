#include "driver/dependencies.h"

#include "driver/messages.h"
#include "driver/outputs.h"
#include "support/failure.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace trefoil {
namespace {

namespace path = llvm::sys::path;

/// Whether -o names something that is made from the sources, and not the rules themselves.
bool namesProduct(const Request& request) {
  return request.dependencies.mode == DependencyOptions::Mode::Beside && !request.output.empty() &&
         request.output != "-";
}

llvm::SetVector<llvm::StringRef> prerequisitesOf(const Source& source, const Compiled& compiled,
                                                 const DependencyOptions& options) {
  llvm::SetVector<llvm::StringRef> paths;
  for (const FileRead& file : compiled.filesRead) {
    const bool isMadeUp = file.identity.getFile() == 0 ||
                          (source.input->name == "-" && file.path == compiled.filesRead.front().path);
    if (!isMadeUp && (options.listsSystemHeaders || !file.isSystem))
      paths.insert(path::remove_leading_dotslash(file.path));
  }
  return paths;
}

} // namespace

llvm::Expected<std::string> quoteForMake(llvm::StringRef path) {
  std::string text;
  size_t backslashes = 0;
  for (const char c : path) {
    if (c == '\n' || c == '\r') return failure(msg::NotForMake, path);
    // Backslashes stand for themselves, except before a character that one would quote.
    if (llvm::StringRef(" \t#:").contains(c)) text.append(backslashes + 1, '\\');
    // make looks twice for the semicolon that begins a command, and halves the backslashes each time.
    if (c == ';') text.append(3 * backslashes + 3, '\\');
    if (c == '$') text += '$';
    text += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return text.append(backslashes, '\\');
}

std::string dependencyFileOf(const Source& source, const Request& request) {
  if (!request.dependencies.file.empty()) return request.dependencies.file;
  if (request.dependencies.mode == DependencyOptions::Mode::Instead) return request.output;
  return (namesProduct(request) ? withoutExtension(request.output) : path::stem(source.input->name)).str() +
         ".d";
}

llvm::Expected<std::string> dependencyRuleOf(const Source& source, const Compiled& compiled,
                                             const Request& request) {
  constexpr size_t Width = 76;
  const DependencyOptions& options = request.dependencies;
  std::string rule = llvm::join(options.targets, " ");
  if (options.targets.empty()) {
    const std::string object = path::stem(source.input->name).str() + ".o";
    if (llvm::Error error = quoteForMake(namesProduct(request) ? request.output : object).moveInto(rule))
      return error;
  }
  rule += ':';
  std::string emptyRules;
  size_t lineStart = 0;
  for (const llvm::StringRef file : prerequisitesOf(source, compiled, options)) {
    llvm::Expected<std::string> name = quoteForMake(file);
    if (!name) return name.takeError();
    if (rule.size() - lineStart + name->size() >= Width) lineStart = rule.append(" \\\n ").size() - 1;
    rule += ' ' + *name;
    if (options.addsEmptyRules && file != path::remove_leading_dotslash(source.input->name))
      emptyRules += *name + ":\n";
  }
  return rule + '\n' + emptyRules;
}

} // namespace trefoil
