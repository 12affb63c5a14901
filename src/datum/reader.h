#pragma once

// Reads data, for the compiler and for the runtime's `read`.
//
// It does not recurse. Each construct that has begun and not ended has a frame. The elements of all
// unfinished lists wait on one stack of pairs, the latest first, and a list is made by turning its pairs
// round.

#include "datum/labels.h"
#include "datum/lexer.h"

namespace trefoil::datum {

template <Builder B> class Reader {
public:
  using Datum = typename B::Datum;

  Reader(Input& input, B& builder) : lexer_(input), builder_(builder), labels_(builder) {}

  /// Gives nothing at the end of the input, and after an error, from which this reader cannot go on.
  std::optional<Datum> read() {
    while (!error()) {
      const Token& token = lexer_.next();
      if (token.kind == Kind::End && frame_.kind == Kind::End) break;
      span_ = token.span;
      if (!accept(token) || !deliver()) continue;
      labels_.finish();
      return datum_;
    }
    return {};
  }

  const ReadError& error() { return lexer_.error(); }
  /// The bytes that it holds besides what the builder has made.
  size_t heldSize() const { return lexer_.gatheredSize() + outer_.size() * sizeof(Frame); }

private:
  using Kind = Token::Kind;
  using Problem = ReadError::Problem;

  struct Frame {
    Kind kind = Kind::End; ///< Of the token that began it, or End outside all data.
    char closer = 0;
    bool hasTail = false; ///< For a Dot.
    Span span;
    size_t count = 0;  ///< Of the elements so far. For a Label, its index.
    int64_t label = 0; ///< The number of a Label.
  };

  /// True if the token completes a datum, which is then in `datum_` and `span_`.
  bool accept(const Token& token) {
    switch (token.kind) {
    case Kind::Word: return found(builder_.word(token.word, span_));
    case Kind::Flonum: return found(builder_.flonum(token.flonum, span_));
    case Kind::Number: return found(builder_.number(token.text, span_));
    case Kind::String: return found(builder_.string(token.text, span_));
    case Kind::Symbol: return found(builder_.symbol(token.text, span_));
    case Kind::Close: return close(token.closer);
    case Kind::LabelUse: return useLabel(token.word.asFixnum());
    case Kind::End: return failAtEnd();
    case Kind::Error: return false;
    case Kind::Dot:
      if (frame_.kind != Kind::OpenList || frame_.count == 0) return fail(Problem::MisplacedDot, span_);
      break;
    default: break;
    }
    begin(token);
    return false;
  }

  bool found(Datum datum) {
    datum_ = datum;
    return true;
  }

  void begin(const Token& token) {
    if (frame_.kind != Kind::End) outer_.push_back(frame_);
    frame_ = {.kind = token.kind, .closer = token.closer, .span = token.span};
    if (token.kind != Kind::Label) return;
    frame_.label = token.word.asFixnum();
    frame_.count = labels_.open(frame_.label);
  }

  void endFrame() {
    if (outer_.empty()) return void(frame_ = {});
    frame_ = outer_.back();
    outer_.pop_back();
  }

  /// Hands the datum to the frames that wait for it. True if it is the outermost.
  bool deliver() {
    for (;; endFrame()) {
      switch (frame_.kind) {
      case Kind::End: return true;
      case Kind::OpenBytevector:
        if (!isByte(builder_.valueOf(datum_))) return fail(Problem::NotByte, span_);
        [[fallthrough]];
      case Kind::OpenList:
      case Kind::OpenVector: push(); return false;
      case Kind::Dot:
        if (frame_.hasTail) return fail(Problem::SecondTail, span_);
        frame_.hasTail = true;
        push();
        return false;
      case Kind::DatumComment:
        endFrame();
        if (frame_.kind == Kind::End) labels_.finish();
        return false;
      case Kind::Label:
        if (!labels_.define(frame_.count, datum_)) return failAtFrame(Problem::EmptyLabel);
        break;
      case Kind::Quote: wrap("quote"); break;
      case Kind::Quasiquote: wrap("quasiquote"); break;
      case Kind::Unquote: wrap("unquote"); break;
      default: wrap("unquote-splicing"); break;
      }
      span_.begin = frame_.span.begin;
    }
  }

  static bool isByte(Value value) {
    return value.isFixnum() && static_cast<uint64_t>(value.asFixnum()) < 256;
  }

  void push() {
    waiting_ = builder_.pair(datum_, waiting_, span_);
    ++frame_.count;
  }

  Datum pop() {
    const Datum top = builder_.car(waiting_);
    waiting_ = builder_.cdr(waiting_);
    return top;
  }

  void wrap(std::string_view keyword) {
    const Datum rest = builder_.pair(datum_, builder_.word(Null, span_), span_);
    labels_.noteStore(rest, Labels<B>::Car, datum_);
    datum_ = builder_.pair(builder_.symbol(keyword, frame_.span), rest, {frame_.span.begin, span_.end});
  }

  bool useLabel(int64_t number) {
    const std::optional<Datum> datum = labels_.find(number);
    return datum ? found(*datum) : fail(Problem::UnknownLabel, span_, std::to_string(number));
  }

  bool close(char closer) {
    const bool hasTail = frame_.hasTail;
    if (hasTail) endFrame();
    if (!isBracketed(frame_) || closer != frame_.closer) return failAtCloser(closer);
    const Span whole{frame_.span.begin, span_.end};
    if (frame_.kind == Kind::OpenList) {
      datum_ = takeList(hasTail ? pop() : builder_.word(Null, frame_.count == 0 ? whole : span_), whole);
    } else {
      datum_ = frame_.kind == Kind::OpenVector ? takeVector(whole) : takeBytevector(whole);
    }
    span_ = whole;
    endFrame();
    return true;
  }

  Datum takeList(Datum list, Span span) {
    if (frame_.count == 0) return list;
    labels_.noteStore(waiting_, Labels<B>::Cdr, list);
    for (size_t left = frame_.count; left != 0; --left) {
      const Datum pair = waiting_;
      labels_.noteStore(pair, Labels<B>::Car, pop());
      builder_.setCdr(pair, list);
      list = pair;
    }
    builder_.setSpan(list, span);
    return list;
  }

  Datum takeVector(Span span) {
    const Datum vector = builder_.vector(frame_.count, span);
    for (size_t index = frame_.count; index-- > 0;) {
      const Datum element = pop();
      builder_.setElement(vector, index, element);
      labels_.noteStore(vector, index, element);
    }
    return vector;
  }

  Datum takeBytevector(Span span) {
    std::string bytes(frame_.count, 0);
    for (size_t index = frame_.count; index-- > 0;)
      bytes[index] = static_cast<char>(builder_.valueOf(pop()).asFixnum());
    return builder_.bytevector(bytes, span);
  }

  static bool isBracketed(const Frame& frame) {
    return Kind::OpenList <= frame.kind && frame.kind <= Kind::OpenBytevector;
  }

  /// The token that began the frame.
  static std::string spellingOf(const Frame& frame) {
    switch (frame.kind) {
    case Kind::OpenList: return frame.closer == ')' ? "(" : "[";
    case Kind::OpenVector: return frame.closer == ')' ? "#(" : "#[";
    case Kind::OpenBytevector: return "#u8(";
    case Kind::Dot: return ".";
    case Kind::Quote: return "'";
    case Kind::Quasiquote: return "`";
    case Kind::Unquote: return ",";
    case Kind::UnquoteSplicing: return ",@";
    case Kind::DatumComment: return "#;";
    default: return "#" + std::to_string(frame.label) + "=";
    }
  }

  [[gnu::cold]] bool fail(Problem problem, Span span, std::string culprit = {}, Span opener = {}) {
    lexer_.error() = {problem, span, std::move(culprit), opener};
    return false;
  }

  [[gnu::cold]] bool failAtFrame(Problem problem) { return fail(problem, frame_.span, spellingOf(frame_)); }

  [[gnu::cold]] bool failAtEnd() {
    if (frame_.hasTail) endFrame();
    return failAtFrame(isBracketed(frame_) ? Problem::UnclosedList : Problem::EndAfterPrefix);
  }

  [[gnu::cold]] bool failAtCloser(char closer) {
    if (frame_.kind == Kind::End) return fail(Problem::StrayCloser, span_, {closer});
    if (!isBracketed(frame_)) return failAtFrame(Problem::MissingDatum);
    return fail(Problem::WrongCloser, span_, {frame_.closer}, frame_.span);
  }

  Lexer lexer_;
  B& builder_;
  Labels<B> labels_;
  Frame frame_;
  std::vector<Frame> outer_;
  Datum waiting_{};
  Datum datum_{};
  Span span_;
};

} // namespace trefoil::datum
