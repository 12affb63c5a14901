#include "scheme/prompt/live_data.h"

#include "scheme/tree/walk.h"

namespace trefoil::scheme {

using datum::Value;
using Kind = Syntax::Kind;

const Syntax& LiveData::syntaxFor(Value value) {
  const Syntax* root = convert(value);
  while (!unfilled_.empty()) {
    const auto [node, object] = unfilled_.back();
    unfilled_.pop_back();
    if (auto* pair = llvm::dyn_cast<PairSyntax>(node)) {
      pair->car = convert(object.car());
      pair->cdr = convert(object.cdr());
      continue;
    }
    size_t index = 0;
    for (const Syntax*& element : llvm::cast<VectorSyntax>(node)->elements)
      element = convert(object.field(index++));
  }
  return *root;
}

const Syntax* LiveData::convert(Value value) {
  if (!value.isPointer()) return makeNode(value);
  const Syntax*& known = converted_[value.bits];
  if (known) return known;
  Syntax* node = makeNode(value);
  if (llvm::isa<PairSyntax, VectorSyntax>(node)) unfilled_.emplace_back(node, value);
  if (!llvm::isa<WordSyntax>(node)) objects_[node] = value;
  return known = node;
}

Syntax* LiveData::makeNode(Value value) {
  if (value.isPair()) return arena_.make<PairSyntax>(SyntaxOf<Kind::Pair>(range_));
  if (value.isSymbol()) return arena_.make<Identifier>(SyntaxOf<Kind::Identifier>(range_), nameOf(value));
  if (value.isVector())
    return arena_.make<VectorSyntax>(SyntaxOf<Kind::Vector>(range_),
                                     arena_.makeArray<const Syntax*>(value.length()));
  if (value.isFlonum()) return arena_.make<FlonumSyntax>(SyntaxOf<Kind::Flonum>(range_), value.asFlonum());
  if (value.isString())
    return arena_.make<StringSyntax>(SyntaxOf<Kind::String>(range_), arena_.copyText(runtime_.textOf(value)));
  return wordFor(value);
}

Syntax* LiveData::wordFor(Value value) {
  if (value.isPointer()) {
    runtime_.pin(value);
    pinned_.push_back(value);
  }
  return arena_.make<WordSyntax>(SyntaxOf<Kind::Word>(range_), value);
}

const Syntax& LiveData::constantFor(Value value) {
  return *(value.isSymbol() || value.isFlonum() ? makeNode(value) : wordFor(value));
}

void LiveData::restoreConstants(const Program& program) {
  for (const Expression* node : allNodesOf(program)) {
    const auto* constant = llvm::dyn_cast<Constant>(node);
    const auto found = constant ? objects_.find(constant->datum) : objects_.end();
    // No pass has seen the program yet.
    if (found != objects_.end()) const_cast<Constant*>(constant)->datum = &constantFor(found->second);
  }
}

} // namespace trefoil::scheme
