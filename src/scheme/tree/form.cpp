#include "scheme/tree/form.h"

#include "datum/spelling.h"
#include "support/observer.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/raw_ostream.h>

namespace trefoil::scheme {
namespace {

constexpr unsigned LineWidth = 100;
/// Deeper forms stay at this column, so that the output is linear in the size of the form.
constexpr unsigned MaxIndent = 60;
/// What a datum holds below this depth is shown as "...".
constexpr unsigned MaxDatumDepth = 1000;

std::string textOf(datum::Value word) {
  if (word.isFixnum()) return std::to_string(word.asFixnum());
  if (word == datum::True) return "#t";
  if (word == datum::False) return "#f";
  if (word == datum::Null) return "()";
  if (word == datum::EndOfFile) return "#<eof>";
  if (word == datum::Unspecified) return "#<unspecified>";
  if (word == datum::Unassigned) return "#<unassigned>";
  std::string text;
  if (word.isCharacter())
    datum::appendCharacterLiteral(text, word.asCharacter());
  else if (word.isImmediateFlonum())
    datum::appendFlonum(text, word.asFlonum());
  else
    text = "#<object>";
  return text;
}

std::string textOfAtom(const Syntax& atom) {
  std::string text;
  switch (atom.kind) {
  case Syntax::Kind::Word: return textOf(llvm::cast<WordSyntax>(atom).value);
  case Syntax::Kind::Number: return llvm::cast<NumberSyntax>(atom).text.str();
  case Syntax::Kind::Flonum: datum::appendFlonum(text, llvm::cast<FlonumSyntax>(atom).value); break;
  case Syntax::Kind::String: datum::appendQuoted(text, llvm::cast<StringSyntax>(atom).text); break;
  case Syntax::Kind::Identifier: datum::appendSymbol(text, llvm::cast<Identifier>(atom).name->text()); break;
  default:
    for (const uint8_t byte : llvm::cast<BytevectorSyntax>(atom).bytes)
      text += (text.empty() ? "" : " ") + std::to_string(byte);
    return "#u8(" + text + ")";
  }
  return text;
}

/// Lays a list out like code: the first operand stays beside a name, and so do the bindings of a named `let`.
size_t headCountOf(const PairSyntax& list) {
  const auto* name = llvm::dyn_cast<Identifier>(list.car);
  const auto* rest = llvm::dyn_cast<PairSyntax>(list.cdr);
  if (!name || !rest) return 0;
  return name->name->text() == "let" && llvm::isa<Identifier>(rest->car) ? 3 : 2;
}

/// Labels every pair or vector that is reached twice, so the form is never larger than the datum.
class DatumForms {
public:
  explicit DatumForms(const Syntax& root) {
    for (std::vector<const Syntax*> pending{&root}; !pending.empty();) {
      const Syntax* syntax = pending.back();
      pending.pop_back();
      if (!llvm::isa<PairSyntax, VectorSyntax>(syntax) || ++uses_[syntax] > 1) continue;
      if (const auto* pair = llvm::dyn_cast<PairSyntax>(syntax))
        pending.insert(pending.end(), {pair->cdr, pair->car});
      else
        llvm::append_range(pending, llvm::cast<VectorSyntax>(syntax)->elements);
    }
  }

  Form of(const Syntax& syntax, unsigned depth) {
    if (!llvm::isa<PairSyntax, VectorSyntax>(syntax)) return Form(textOfAtom(syntax)).from(syntax.range);
    if (depth > MaxDatumDepth) return "...";
    std::string label;
    if (isShared(syntax)) {
      const auto [entry, isNew] = labels_.try_emplace(&syntax, labels_.size());
      label = "#" + std::to_string(entry->second);
      if (!isNew) return label + "#";
      label += "=";
    }
    const auto* pair = llvm::dyn_cast<PairSyntax>(&syntax);
    Form form = pair ? ofList(*pair, depth + 1) : ofVector(llvm::cast<VectorSyntax>(syntax), depth + 1);
    form.prefix(label);
    return std::move(form).from(syntax.range);
  }

private:
  bool isShared(const Syntax& syntax) const { return uses_.lookup(&syntax) > 1; }

  Form ofList(const PairSyntax& first, unsigned depth) {
    Form list = Form::list();
    const PairSyntax* pair = &first;
    list.add(of(*pair->car, depth));
    while (llvm::isa<PairSyntax>(pair->cdr) && !isShared(*pair->cdr)) {
      pair = llvm::cast<PairSyntax>(pair->cdr);
      list.add(of(*pair->car, depth));
    }
    list.keepOnFirstLine(headCountOf(first));
    if (!isNull(*pair->cdr)) list.add(std::move(of(*pair->cdr, depth).prefix(". ")));
    return list;
  }

  Form ofVector(const VectorSyntax& vector, unsigned depth) {
    Form list = Form::list();
    for (const Syntax* element : vector.elements) list.add(of(*element, depth));
    list.prefix("#");
    return list;
  }

  llvm::DenseMap<const Syntax*, unsigned> uses_;
  llvm::DenseMap<const Syntax*, unsigned> labels_;
};

} // namespace

Form Form::list(std::vector<Form> head) {
  Form form("");
  form.isList_ = true;
  form.width_ = 2;
  form.headCount_ = head.size();
  for (Form& element : head) form.add(std::move(element));
  return form;
}

Form& Form::add(Form element) {
  width_ += element.width_ + !elements_.empty();
  elements_.push_back(std::move(element));
  return *this;
}

Form& Form::prefix(llvm::StringRef text) {
  atom_.insert(0, text);
  width_ += text.size();
  return *this;
}

void Form::print(llvm::raw_ostream& out, Observer* observer) const {
  print(out, observer, 0, 0);
  out << '\n';
}

/// `indent` is that of the line which the form starts on. Returns the column after the form.
unsigned Form::print(llvm::raw_ostream& out, Observer* observer, unsigned column, unsigned indent) const {
  const OriginScope origin(observer, out, origin_);
  const bool fits = column + width_ <= LineWidth;
  out << atom_;
  column += atom_.size();
  if (!isList_) return column;

  out << '(';
  ++column;
  // Without a head, the elements line up under the first.
  const unsigned inner = std::min(headCount_ == 0 ? column : indent + 2, MaxIndent);
  for (size_t i = 0; i < elements_.size(); ++i) {
    if (!fits && i != 0 && i >= headCount_) {
      (out << '\n').indent(inner);
      column = inner;
    } else if (i != 0) {
      out << ' ';
      ++column;
    }
    column = elements_[i].print(out, observer, column, inner);
  }
  out << ')';
  return column + 1;
}

Form formOf(const Syntax& datum) { return DatumForms(datum).of(datum, 0); }

Form constantForm(const Syntax& datum) {
  Form form = formOf(datum);
  if (llvm::isa<PairSyntax, Identifier>(datum) || isNull(datum)) form.prefix("'");
  return form;
}

} // namespace trefoil::scheme
