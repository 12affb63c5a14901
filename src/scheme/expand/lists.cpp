#include "scheme/expand/lists.h"

#include "scheme/tree/form.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/raw_ostream.h>

namespace trefoil::scheme {
namespace {

constexpr size_t ExcerptLength = 60;

/// Null after the last.
const Syntax* childOf(const Syntax& syntax, size_t index) {
  if (const auto* pair = llvm::dyn_cast<PairSyntax>(&syntax))
    return index == 0 ? pair->car : index == 1 ? pair->cdr : nullptr;
  const auto* vector = llvm::dyn_cast<VectorSyntax>(&syntax);
  return vector && index < vector->elements.size() ? vector->elements[index] : nullptr;
}

void appendExcerpt(const Syntax& syntax, std::string& text);

void appendElements(const Syntax& sequence, std::string& text) {
  if (const auto* vector = llvm::dyn_cast<VectorSyntax>(&sequence)) {
    for (size_t i = 0; i < vector->elements.size() && text.size() < ExcerptLength; ++i)
      appendExcerpt(*vector->elements[i], text += i ? " " : "");
    return;
  }
  const auto& pair = llvm::cast<PairSyntax>(sequence);
  appendExcerpt(*pair.car, text);
  if (isNull(*pair.cdr)) return;
  if (!llvm::isa<PairSyntax>(pair.cdr))
    appendExcerpt(*pair.cdr, text += " . ");
  else if (text.size() < ExcerptLength)
    appendElements(*pair.cdr, text += ' ');
  else
    text += " ...";
}

void appendExcerpt(const Syntax& syntax, std::string& text) {
  if (!llvm::isa<PairSyntax, VectorSyntax>(syntax)) {
    llvm::raw_string_ostream out(text);
    formOf(syntax).print(out);
    text.pop_back();
  } else if (text.size() >= ExcerptLength) {
    text += "...";
  } else {
    appendElements(syntax, text += llvm::isa<VectorSyntax>(syntax) ? "#(" : "(");
    text += ')';
  }
}

} // namespace

llvm::StringRef spellingOf(const Syntax& syntax) {
  const auto* identifier = llvm::dyn_cast<Identifier>(&syntax);
  return identifier ? identifier->name->text() : "";
}

const Identifier* headOf(const Syntax& syntax) {
  const auto* pair = llvm::dyn_cast<PairSyntax>(&syntax);
  return pair ? llvm::dyn_cast<Identifier>(pair->car) : nullptr;
}

/// A cycle comes back to the landmark, which moves up whenever the length doubles.
ListShape shapeOf(const Syntax& list) {
  const Syntax* rest = &list;
  const Syntax* landmark = rest;
  size_t length = 0;
  while (const auto* pair = llvm::dyn_cast<PairSyntax>(rest)) {
    rest = pair->cdr;
    ++length;
    if (rest == landmark) return {length, nullptr};
    if ((length & (length - 1)) == 0) landmark = rest;
  }
  return {length, rest};
}

Forms firstElements(const Syntax& list, size_t count, Arena& arena) {
  const auto elements = arena.makeArray<const Syntax*>(count);
  const Syntax* rest = &list;
  for (const Syntax*& element : elements) {
    element = llvm::cast<PairSyntax>(rest)->car;
    rest = llvm::cast<PairSyntax>(rest)->cdr;
  }
  return elements;
}

std::optional<Forms> elementsOf(const Syntax& list, Arena& arena) {
  const ListShape shape = shapeOf(list);
  if (!shape.isProper()) return std::nullopt;
  return firstElements(list, shape.length, arena);
}

bool isCircular(const Syntax& syntax) {
  // LLVM's hash of a pointer keeps neighbours together, which is quadratic for millions from one arena.
  const auto keyOf = [](const Syntax* node) { return reinterpret_cast<uintptr_t>(node); };
  llvm::DenseMap<uintptr_t, bool> isOnPath{{keyOf(&syntax), true}};
  std::vector<std::pair<const Syntax*, size_t>> path{{&syntax, 0}};
  while (!path.empty()) {
    const Syntax* child = childOf(*path.back().first, path.back().second++);
    if (!child) {
      isOnPath[keyOf(path.back().first)] = false;
      path.pop_back();
    } else if (const auto [known, isNew] = isOnPath.try_emplace(keyOf(child), true); isNew) {
      path.emplace_back(child, 0);
    } else if (known->second) {
      return true;
    }
  }
  return false;
}

const Syntax* makeWord(datum::Value value, SourceRange range, Arena& arena) {
  return arena.make<WordSyntax>(SyntaxOf<Syntax::Kind::Word>(range), value);
}

const Identifier* makeIdentifier(Name name, SourceRange range, Arena& arena, const Renaming* renaming) {
  return arena.make<Identifier>(SyntaxOf<Syntax::Kind::Identifier>(range), name, renaming);
}

const Syntax* makeList(Forms elements, SourceRange range, Arena& arena, const Syntax* tail) {
  const Syntax* list = tail ? tail : makeWord(datum::Null, range, arena);
  for (const Syntax* element : llvm::reverse(elements))
    list = arena.make<PairSyntax>(SyntaxOf<Syntax::Kind::Pair>(range), element, list);
  return list;
}

const Syntax* makeVector(Forms elements, SourceRange range, Arena& arena) {
  return arena.make<VectorSyntax>(SyntaxOf<Syntax::Kind::Vector>(range), arena.copy(elements));
}

std::string excerptOf(const Syntax& syntax) {
  std::string text;
  appendExcerpt(syntax, text);
  return text;
}

} // namespace trefoil::scheme
