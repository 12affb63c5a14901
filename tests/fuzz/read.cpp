// The reader as the runtime's `read` drives it: a new one for each datum, over a buffer that is refilled. The
// collector cannot run under AddressSanitizer, so the data are built in ordinary memory.
//
// The text must read the same whole and in pieces, and each atom must read back from the way it is written.

#include "datum/number_syntax.h"
#include "datum/reader.h"
#include "datum/spelling.h"
#include "datum/utf8.h"

#include <cmath>

namespace trefoil::datum {
namespace {

struct Node {
  enum class Type : uint8_t { Word, Flonum, Number, String, Symbol, Bytevector, Pair, Vector };

  Type type = Type::Word;
  Value word = Unspecified;
  std::string text;
  std::vector<size_t> parts;

  bool operator==(const Node&) const = default;
};

void require(bool holds) {
  if (!holds) std::abort();
}

/// What the runtime's arithmetic takes for granted of a real that is left to it.
void checkParts(const NumberParts& parts) {
  const auto isDigit = [&](char byte) { return digitValue(byte) < parts.radix; };
  for (const RealParts& real : {parts.first, parts.second}) {
    if (fixnumOf(real, parts.radix) || flonumOf(real, parts.radix)) continue;
    require(real.form <= RealParts::Form::Decimal && std::abs(real.exponent) <= MaxExactExponent);
    require(std::ranges::all_of(real.digits, isDigit) && std::ranges::all_of(real.moreDigits, isDigit));
    require(real.form != RealParts::Form::Ratio ||
            real.moreDigits.find_first_not_of('0') != std::string_view::npos);
  }
}

/// A datum is an index in `nodes`.
struct NodeBuilder {
  using Datum = size_t;
  using enum Node::Type;

  Datum word(Value value, Span) { return add({Word, value}); }
  Datum flonum(double number, Span) {
    std::string text;
    appendFlonum(text, number);
    return add({Flonum, {std::isnan(number) ? 0 : std::bit_cast<uint64_t>(number)}, text});
  }
  Datum number(std::string_view text, Span) {
    NumberParts parts;
    require(splitNumber(text, 10, parts) == NumberVerdict::Number);
    checkParts(parts);
    return addText(Number, text);
  }
  Datum string(std::string_view text, Span) { return addText(String, text); }
  Datum symbol(std::string_view name, Span) { return addText(Symbol, name); }
  Datum bytevector(std::string_view bytes, Span) {
    return add({.type = Bytevector, .text = std::string(bytes)});
  }
  Datum pair(Datum car, Datum cdr, Span) { return add({.type = Pair, .parts = {car, cdr}}); }
  Datum vector(size_t length, Span) { return add({.type = Vector, .parts = std::vector<Datum>(length)}); }

  Value valueOf(Datum datum) { return nodes[datum].type == Word ? nodes[datum].word : Unspecified; }
  Datum car(Datum pair) { return part(pair, Pair, 0); }
  Datum cdr(Datum pair) { return part(pair, Pair, 1); }
  Datum element(Datum vector, size_t index) { return part(vector, Vector, index); }
  void setCar(Datum pair, Datum car) { part(pair, Pair, 0) = car; }
  void setCdr(Datum pair, Datum cdr) { part(pair, Pair, 1) = cdr; }
  void setElement(Datum vector, size_t index, Datum element) { part(vector, Vector, index) = element; }
  void setSpan(Datum, Span) {}

  Datum add(Node node) {
    nodes.push_back(std::move(node));
    return nodes.size() - 1;
  }
  Datum addText(Node::Type type, std::string_view text) {
    require(validUtf8Size(text) == text.size());
    return add({.type = type, .text = std::string(text)});
  }
  Datum& part(Datum whole, Node::Type type, size_t index) {
    require(nodes[whole].type == type && index < nodes[whole].parts.size());
    return nodes[whole].parts[index];
  }

  std::vector<Node> nodes{1};
};

struct Reading {
  std::vector<Node> nodes;
  std::vector<size_t> data;
  std::vector<std::string> errors;

  bool operator==(const Reading&) const = default;
};

/// Gives each piece a block of its own, so that AddressSanitizer sees a use of the previous one.
struct Stream {
  std::string_view rest;
  size_t pieceSize;
  std::vector<char> piece;

  static bool refill(Input& input) {
    Stream& self = *static_cast<Stream*>(input.source);
    const std::string_view next = self.rest.substr(0, self.pieceSize);
    self.rest.remove_prefix(next.size());
    self.piece = std::vector(next.begin(), next.end());
    input.next = self.piece.data();
    input.end = input.next + next.size();
    return !next.empty();
  }
};

/// Like a program that catches what `read` raises, it goes on after an error.
Reading readAll(std::string_view text, size_t pieceSize) {
  Stream stream{text, pieceSize};
  Input input{.refill = Stream::refill, .source = &stream};
  NodeBuilder builder;
  Reading reading;
  for (size_t calls = 0;; ++calls) {
    require(calls <= text.size());
    Reader reader(input, builder);
    if (const std::optional<size_t> datum = reader.read())
      reading.data.push_back(*datum);
    else if (reader.error())
      reading.errors.push_back(reader.error().message());
    else
      break;
  }
  reading.nodes = std::move(builder.nodes);
  return reading;
}

/// Empty for the data that src/datum does not write.
std::string spellingOf(const Node& node) {
  std::string text;
  if (node.type == Node::Type::Flonum) text = node.text;
  if (node.type == Node::Type::String) appendQuoted(text, node.text);
  if (node.type == Node::Type::Symbol) appendSymbol(text, node.text);
  if (node.type == Node::Type::Word && node.word.isCharacter())
    appendCharacterLiteral(text, node.word.asCharacter());
  return text;
}

void checkData(const Reading& reading) {
  std::vector<bool> isSeen(reading.nodes.size());
  for (std::vector<size_t> waiting = reading.data; !waiting.empty();) {
    const size_t datum = waiting.back();
    waiting.pop_back();
    if (isSeen[datum]) continue;
    isSeen[datum] = true;
    const Node& node = reading.nodes[datum];
    waiting.insert(waiting.end(), node.parts.begin(), node.parts.end());
    // No placeholder of a label is left.
    const Value word = node.word;
    require(node.type != Node::Type::Word || word.isFixnum() || word == True || word == False ||
            word == Null || (word.isCharacter() && isScalarValue(word.asCharacter())));
    if (const std::string spelling = spellingOf(node); !spelling.empty()) {
      const Reading again = readAll(spelling, spelling.size());
      require(again.errors.empty() && again.data.size() == 1 && again.nodes[again.data[0]] == node);
    }
  }
}

} // namespace

/// An input is text and then one byte, which gives the size of the pieces, and a radix for `string->number`.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data), size - 1);
  const uint8_t choices = data[size - 1];
  const Reading whole = readAll(text, size);
  require(whole == readAll(text, 1 + choices % 8));
  checkData(whole);
  for (const std::string& message : whole.errors) require(validUtf8Size(message) == message.size());

  if (NumberParts parts; splitNumber(text, 2 + choices % (MaxRadix - 1), parts) == NumberVerdict::Number)
    checkParts(parts);
  return 0;
}

} // namespace trefoil::datum
