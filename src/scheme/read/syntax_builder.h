#pragma once

#include "datum/read_error.h"
#include "scheme/tree/syntax.h"

namespace trefoil::scheme {

/// The datum::Builder that makes Syntax.
class SyntaxBuilder {
public:
  using Datum = const Syntax*;
  using Span = datum::Span;

  SyntaxBuilder(Arena& arena, Names& names, Location start) : arena_(arena), names_(names), start_(start) {}

  SourceRange rangeOf(Span span) const { return {start_ + span.begin, start_ + span.end}; }

  Datum word(datum::Value value, Span span) { return make<WordSyntax>(span, value); }
  Datum flonum(double value, Span span) { return make<FlonumSyntax>(span, value); }
  Datum number(llvm::StringRef text, Span span) { return make<NumberSyntax>(span, arena_.copyText(text)); }
  Datum string(llvm::StringRef text, Span span) { return make<StringSyntax>(span, arena_.copyText(text)); }
  Datum symbol(llvm::StringRef name, Span span) { return make<Identifier>(span, names_.intern(name)); }
  Datum bytevector(llvm::StringRef bytes, Span span) {
    return make<BytevectorSyntax>(span, arena_.copyText(bytes));
  }
  Datum pair(Datum car, Datum cdr, Span span) { return make<PairSyntax>(span, car, cdr); }
  Datum vector(size_t length, Span span) { return make<VectorSyntax>(span, arena_.makeArray<Datum>(length)); }

  static datum::Value valueOf(Datum datum) {
    const auto* word = llvm::dyn_cast<WordSyntax>(datum);
    return word ? word->value : datum::Unassigned;
  }
  static Datum car(Datum pair) { return llvm::cast<PairSyntax>(pair)->car; }
  static Datum cdr(Datum pair) { return llvm::cast<PairSyntax>(pair)->cdr; }
  static Datum element(Datum vector, size_t index) {
    return llvm::cast<VectorSyntax>(vector)->elements[index];
  }

  static void setCar(Datum pair, Datum car) { unfinished(pair).car = car; }
  static void setCdr(Datum pair, Datum cdr) { unfinished(pair).cdr = cdr; }
  static void setElement(Datum vector, size_t index, Datum element) {
    llvm::cast<VectorSyntax>(vector)->elements[index] = element;
  }
  void setSpan(Datum pair, Span span) const { unfinished(pair).range = rangeOf(span); }

private:
  template <typename Node, typename... Fields> Datum make(Span span, Fields... fields) {
    return arena_.make<Node>(typename Node::SyntaxOf(rangeOf(span)), fields...);
  }
  static PairSyntax& unfinished(Datum pair) { return const_cast<PairSyntax&>(*llvm::cast<PairSyntax>(pair)); }

  Arena& arena_;
  Names& names_;
  Location start_;
};

} // namespace trefoil::scheme
