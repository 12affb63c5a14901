#include "c/preprocess/header_search.h"

#include "c/preprocess/messages.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

namespace trefoil::c {
namespace {

/// Later columns on the line shift, which is a small price for keeping trigraphs out of the lexer.
llvm::StringRef replaceTrigraphs(Arena& arena, llvm::StringRef text) {
  constexpr llvm::StringRef Keys = "=()/'<>!-";
  constexpr llvm::StringRef Values = "#[]\\^{}|~";
  if (!text.contains("??")) return text;
  std::string replaced;
  for (size_t i = 0; i < text.size(); ++i) {
    const size_t key =
        text.substr(i).starts_with("??") && i + 2 < text.size() ? Keys.find(text[i + 2]) : Keys.npos;
    replaced += key == Keys.npos ? text[i] : Values[key];
    if (key != Keys.npos) i += 2;
  }
  return arena.copyText(replaced);
}

} // namespace

HeaderSearch::HeaderSearch(Environment& env) : env_(env), firstAngledFolder_(env.source.quoteFolders.size()) {
  llvm::SmallVector<llvm::StringRef> system(env.source.systemFolders.begin(), env.source.systemFolders.end());
  if (env.source.standardIncludes) llvm::append_range(system, env.target.systemIncludeFolders);
  llvm::append_range(system, env.source.lastFolders);

  for (const llvm::StringRef path : env.source.quoteFolders) folders_.push_back({path, false});
  // Naming a system folder with -I must not move it ahead of the others, which #include_next relies on.
  for (const llvm::StringRef path : env.source.includeFolders)
    if (!llvm::is_contained(system, path.rtrim('/'))) folders_.push_back({path, false});
  for (const llvm::StringRef path : system) folders_.push_back({path, true});
}

Header* HeaderSearch::adopt(const SourceText& text) {
  Header* header = env_.arena.make<Header>(text);
  if (env_.dialect.hasTrigraphs()) header->text.bytes = replaceTrigraphs(env_.arena, text.bytes);
  if (text.identity.getFile() == 0) return header;
  Header*& known = byIdentity_[text.identity];
  if (!known || known->text.bytes != header->text.bytes) known = header;
  return known;
}

FoundHeader HeaderSearch::open(llvm::StringRef folder, const Request& request) {
  llvm::SmallString<256> path(folder.empty() && request.name == "-" ? "." : folder);
  llvm::sys::path::append(path, request.name);
  const auto [entry, isNew] = byPath_.try_emplace(path);
  if (isNew) {
    const llvm::ErrorOr<SourceText> text = env_.sources.read(path);
    const std::error_code error = text.getError();
    if (text)
      entry->second = adopt(*text);
    else if (error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory &&
             error != std::errc::is_a_directory) {
      env_.diagnostics.report(request.mark, msg::HeaderUnreadable, path, error.message());
      env_.diagnostics.giveUp();
    }
  }
  return {entry->second, entry->second ? env_.arena.copyText(path) : ""};
}

FoundHeader HeaderSearch::find(const Request& request, const FoundHeader& includer) {
  if (llvm::sys::path::is_absolute(request.name)) return open("", request);

  const bool continues = request.isNext && includer.nextFolder != 0;
  if (request.isQuoted && !continues) {
    if (FoundHeader found = open(llvm::sys::path::parent_path(includer.path), request); found.header) {
      found.isSystem = includer.isSystem;
      return found;
    }
  }
  const unsigned first = request.isQuoted ? 0 : firstAngledFolder_;
  for (unsigned i = continues ? includer.nextFolder : first; i < folders_.size(); ++i)
    if (const FoundHeader found = open(folders_[i].path, request); found.header)
      return {found.header, found.path, i + 1, folders_[i].isSystem};
  return {};
}

FoundHeader HeaderSearch::findToInclude(const Request& request, const FoundHeader& includer) {
  const FoundHeader found = find(request, includer);
  if (found.header || !env_.source.allowsMissingHeaders) return found;
  SourceText text = env_.sources.copy(request.name, "");
  // Having an identity, it counts among the files that were read.
  text.identity = {0, 1};
  return {env_.arena.make<Header>(text), text.path, 0, includer.isSystem};
}

} // namespace trefoil::c
