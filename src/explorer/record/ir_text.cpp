#include "explorer/record/ir_text.h"

#include "backend/control_flow_graph.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>

namespace trefoil::explorer {
namespace {

bool isReference(llvm::StringRef word, char sign) {
  return word.consume_front({&sign, 1}) && !word.empty() && word.ltrim("-0123456789").empty();
}

/// Takes words such as `#0`, `!dbg !7` and `, !tbaa !9` off the end.
llvm::StringRef withoutReferences(llvm::StringRef text) {
  for (;;) {
    const auto [rest, last] = text.rsplit(' ');
    if (isReference(last, '#'))
      text = rest;
    else if (isReference(last, '!') && rest.rsplit(' ').second.starts_with("!"))
      text = rest.rsplit(' ').first.rtrim(',');
    else
      return text;
  }
}

std::string instructionText(llvm::StringRef line) {
  const auto [call, operand] = withoutReferences(line).split("(metadata !");
  return operand.empty() ? call.str() : call.str() + "(metadata …)";
}

/// The further lines of a `switch` are indented more, but for its last.
bool beginsInstruction(llvm::StringRef text) {
  return text.consume_front("  ") && !text.starts_with(" ") && !text.starts_with("]");
}

/// `text` begins with what LLVM prints for `function`. Returns what follows that.
llvm::StringRef readFunction(llvm::StringRef text, const llvm::Function& function, Subject& subject,
                             std::vector<Line>& lines) {
  llvm::const_inst_iterator next = llvm::inst_begin(function);
  OriginId origin = NoOrigin;
  for (llvm::StringRef line; line != "}" && !text.empty();) {
    std::tie(line, text) = text.split('\n');
    if (beginsInstruction(line)) origin = subject.originOf((next++)->getDebugLoc().get());
    if (line.starts_with(" "))
      lines.push_back({instructionText(line), origin});
    else if (line.starts_with("define "))
      lines.push_back({withoutReferences(line.drop_back(2)).str() + " {", subject.originOf(function)});
    else if (!line.empty()) // The comment after a label lists the predecessors in no lasting order.
      lines.push_back({line.split(" ; preds = ").first.split(" ; No predecessors").first.rtrim().str()});
  }
  return text;
}

std::vector<Edge> edgesOf(const llvm::Function& function) {
  using BlockPair = std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>;
  llvm::SmallVector<BlockPair> backEdges;
  llvm::FindFunctionBackedges(function, backEdges);
  const llvm::DenseSet<BlockPair> isBack(backEdges.begin(), backEdges.end());
  llvm::DenseMap<const llvm::BasicBlock*, uint32_t> numbers;
  for (const llvm::BasicBlock& block : function) numbers.try_emplace(&block, numbers.size());

  std::vector<Edge> edges;
  for (const llvm::BasicBlock& block : function) {
    const llvm::Instruction& terminator = *block.getTerminator();
    llvm::MapVector<const llvm::BasicBlock*, std::vector<std::string>> labels;
    for (unsigned i = 0; i < terminator.getNumSuccessors(); ++i)
      if (auto& ways = labels[terminator.getSuccessor(i)]; !edgeLabel(terminator, i).empty())
        ways.push_back(edgeLabel(terminator, i));
    for (const auto& [next, ways] : labels)
      edges.push_back(
          {numbers[&block], numbers[next], llvm::join(ways, ", "), isBack.contains({&block, next})});
  }
  return edges;
}

} // namespace

std::vector<Line> listFunction(const llvm::Function& function, llvm::ModuleSlotTracker& slots,
                               Subject& subject) {
  std::string text;
  llvm::raw_string_ostream out(text);
  static_cast<const llvm::Value&>(function).print(out, slots);
  std::vector<Line> lines;
  readFunction(text, function, subject, lines);
  return lines;
}

Listing listModule(const llvm::Module& module, Subject& subject) {
  std::string text;
  llvm::raw_string_ostream(text) << module;
  Listing listing;
  auto definitions = llvm::make_filter_range(
      module, [](const llvm::Function& function) { return !function.isDeclaration(); });
  auto next = definitions.begin();
  for (llvm::StringRef rest = text; !rest.empty();) {
    const auto [line, after] = rest.split('\n');
    if (line.starts_with("define ") ||
        (line.starts_with("; Function Attrs") && after.starts_with("define "))) {
      const llvm::Function& function = *next++;
      std::vector<Line> lines;
      rest = readFunction(rest, function, subject, lines);
      listing.addFunction(function.getName(), std::move(lines), subject.isOwn(function));
      if (subject.isOwn(function)) listing.functions.back().edges = edgesOf(function);
      continue;
    }
    if (line.starts_with("@") || line.starts_with("%") || line.starts_with("declare "))
      listing.lines.push_back({withoutReferences(line).str(), NoOrigin, Line::Kind::Folded});
    rest = after;
  }
  return listing;
}

} // namespace trefoil::explorer
