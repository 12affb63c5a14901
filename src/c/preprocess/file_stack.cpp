#include "c/preprocess/file_stack.h"

#include "c/preprocess/messages.h"

namespace trefoil::c {
namespace {

constexpr size_t MaxIncludeDepth = 200;

} // namespace

void FileStack::enter(const FoundHeader& header, Mark directive) {
  SourceText text = header.header->text;
  text.path = header.path;
  const SourceFile* file = env_.sources.enter(text, directive.caret, header.isSystem);
  if (!file || depth() > MaxIncludeDepth) {
    env_.diagnostics.report(directive, msg::OverLimit, file ? "nested includes" : "bytes of source",
                            file ? MaxIncludeDepth : SourceManager::MaxTotalBytes);
    return env_.diagnostics.giveUp();
  }

  open_.push_back({header, {}, {}, lexer});
  if (text.bytes.starts_with("\xFF\xFE") || text.bytes.starts_with("\xFE\xFF")) {
    env_.diagnostics.report(file->start, msg::WideTextFile, text.path);
    env_.diagnostics.giveUp();
  }
  const llvm::StringRef bytes =
      text.bytes.starts_with("#!") ? text.bytes.substr(text.bytes.find('\n')) : text.bytes;
  lexer = Lexer(env_, bytes, file->locationOf(bytes.begin()));
  current().firstToken = lexer.peek().location;
  announce(Change::Entered, file->start);
}

bool FileStack::leave() {
  for (const Conditional& conditional : std::exchange(current().conditionals, {}))
    env_.diagnostics.report(conditional.opening, msg::UnterminatedConditional);
  if (depth() == 1) return false;
  lexer = current().includer;
  open_.pop_back();
  announce(Change::Returned, nextLine());
  return true;
}

void FileStack::renumber(uint32_t line, llvm::StringRef path, bool isSystem) {
  lexer.skipLine();
  env_.sources.renumber(nextLine(), line, path, isSystem);
  announce(Change::Renumbered, nextLine());
}

} // namespace trefoil::c
