// Statements whose text suggests another structure than they have. The tree keeps no punctuation, so these
// checks look at the source, and stay silent wherever a macro or a comment is in the way.

#include "c/warnings/checks.h"

namespace trefoil::c {
namespace {

llvm::StringRef lineBefore(SourceManager& sources, Location location) {
  const uint32_t length = sources.positionOf(location).column - 1;
  return sources.textFrom({location.raw - length}).take_front(length);
}

llvm::StringRef textBetween(SourceManager& sources, Location begin, Location end) {
  return begin.isInMacro() || end.isInMacro() || end.raw < begin.raw
             ? ""
             : sources.textFrom(begin).take_front(end.raw - begin.raw);
}

/// `if (x);`
void inspectEmptyBody(WarningContext& context, const Stmt& statement, const Expr& condition,
                      llvm::StringRef keyword) {
  if (context.isFromMacro(statement.location) || condition.range.end.isInMacro()) return;
  const llvm::StringRef text = context.env.sources.textFrom(condition.range.end);
  llvm::StringRef rest = text.ltrim(' ');
  if (rest.consume_front(")") && (rest = rest.ltrim(' ')).starts_with(";"))
    context.report(condition.range.end + (text.size() - rest.size()), msg::EmptyBody, keyword);
}

void inspectDanglingElse(WarningContext& context, const IfStmt& inner) {
  const llvm::StringRef text =
      textBetween(context.env.sources, inner.location, inner.otherwise->location).rtrim();
  if (!text.ends_with("else")) return;
  const Location end = inner.location + text.size();
  context.report(SourceRange{{end.raw - 4}, end}, msg::DanglingElse);
}

void inspectIndentation(WarningContext& context, const Stmt& statement, const Stmt* body, const Stmt* next,
                        llvm::StringRef keyword) {
  if (!next || !body || body->kind == StmtKind::Block || next->kind == StmtKind::Label ||
      body->location.isInMacro() || next->location.isInMacro() || statement.location.isInMacro() ||
      !context.wants(msg::MisleadingIndentation))
    return;
  SourceManager& sources = context.env.sources;
  const llvm::StringRef indent = lineBefore(sources, next->location);
  const llvm::StringRef outer = lineBefore(sources, statement.location);
  if (indent.size() > outer.size() && indent.ltrim().empty() && indent.starts_with(outer) &&
      indent == lineBefore(sources, body->location) &&
      !textBetween(sources, statement.location, next->location).contains('#') &&
      !context.isFromMacro(statement.location))
    context.report(next->location, msg::MisleadingIndentation, keyword);
}

/// An empty loop is common, so it takes a block after it to suggest a mistake.
bool isFollowedByBlock(SourceManager& sources, const Stmt& statement) {
  const Stmt* next = statement.next;
  return next && next->kind == StmtKind::Block && !next->location.isInMacro() &&
         sources.textFrom(next->location).starts_with("{");
}

void inspectFor(WarningContext& context, const Block& block) {
  // The loop comes last, after at most a few declarations.
  const Stmt* last = block.first;
  while (last->next) last = last->next;
  if (last->kind != StmtKind::While) return;
  const Stmt* body = static_cast<const LoopStmt*>(last)->body;
  inspectIndentation(context, block, body, block.next, "for");
  if (!body && isFollowedByBlock(context.env.sources, block) && !context.isFromMacro(block.location) &&
      textBetween(context.env.sources, block.location, block.end).ends_with(");"))
    context.report(Location{block.end.raw - 1}, msg::EmptyBody, "for");
}

} // namespace

void inspectLayout(WarningContext& context, const Stmt& statement) {
  if (const auto* choice = as<IfStmt>(&statement)) {
    if (choice->otherwise) return;
    if (!choice->then) return inspectEmptyBody(context, statement, *choice->condition, "if");
    if (const auto* inner = as<IfStmt>(choice->then); inner && inner->otherwise)
      inspectDanglingElse(context, *inner);
    inspectIndentation(context, statement, choice->then, statement.next, "if");
  } else if (const auto* block = as<Block>(&statement)) {
    if (block->next && block->first && !block->location.isInMacro() &&
        context.env.sources.textFrom(block->location).starts_with("for"))
      inspectFor(context, *block);
  } else {
    const auto& loop = static_cast<const LoopStmt&>(statement);
    if (!loop.body && loop.condition && isFollowedByBlock(context.env.sources, loop))
      inspectEmptyBody(context, loop, *loop.condition, "while");
    inspectIndentation(context, loop, loop.body, loop.next, "while");
  }
}

} // namespace trefoil::c
