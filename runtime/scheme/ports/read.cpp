// `read`: joins the reader to a port and to the heap.

#include "datum/reader.h"
#include "scheme/numbers/numbers.h"
#include "scheme/ports/buffering.h"
#include "scheme/ports/descriptors.h"
#include "scheme/text/strings.h"
#include "scheme/text/symbols.h"

namespace trefoil::runtime {
namespace {

using datum::Span;

struct HeapBuilder {
  using Datum = Value;

  /// The reader has been refused more input, so its last token is only a long beginning.
  bool isCutOff = false;

  static Value word(Value value, Span) { return value; }
  static Value flonum(double number, Span) { return makeFlonum(number); }
  Value number(std::string_view text, Span) const { return isCutOff ? False : parseNumber(text); }
  static Value string(std::string_view text, Span) { return makeString(text); }
  Value symbol(std::string_view name, Span) const { return isCutOff ? False : intern(name); }
  static Value bytevector(std::string_view bytes, Span) { return makeBytevector(bytes.size(), bytes); }
  static Value pair(Value car, Value cdr, Span) { return cons(car, cdr); }
  static Value vector(size_t length, Span) { return makeVector(length, False); }

  static Value valueOf(Value datum) { return datum; }
  static Value car(Value pair) { return pair.car(); }
  static Value cdr(Value pair) { return pair.cdr(); }
  static Value element(Value vector, size_t index) { return vector.field(index); }
  static void setCar(Value pair, Value car) { store(pair.car(), car); }
  static void setCdr(Value pair, Value cdr) { store(pair.cdr(), cdr); }
  static void setElement(Value vector, size_t index, Value element) { store(vector.field(index), element); }
  static void setSpan(Value, Span) {}
};

/// Lends the port's buffer to the reader. The reader owns memory, so failures wait here until it is gone.
class PortInput {
public:
  explicit PortInput(Port port) : port_(port) { lend(); }

  Value read() {
    datum::Reader reader(input_, builder_);
    reader_ = &reader;
    const std::optional<Value> datum = reader.read();
    reader_ = nullptr;
    takeBack();
    if (reader.error()) mistakeSize_ = reader.error().message().copy(mistake_, sizeof mistake_);
    return datum.value_or(EndOfFile);
  }

  void raiseAnyFailure() const {
    if (builder_.isCutOff) reportHeapLimit();
    if (systemError_ != 0) raiseFileError("read", systemError_, port_.name());
    if (mistakeSize_ != 0) raiseError("read", {mistake_, mistakeSize_}, {}, ErrorKind::Read);
  }

private:
  void lend() {
    input_.next = port_.unread().data();
    input_.end = input_.next + port_.unread().size();
  }

  void takeBack() {
    port_.advance(port_.unread().size() - (input_.end - input_.next));
    port_.set(Port::FoldsCase, input_.foldsCase);
  }

  static bool refill(datum::Input& input) {
    PortInput& self = *static_cast<PortInput*>(input.source);
    // The other half would go to making a datum of it.
    self.builder_.isCutOff = self.reader_->heldSize() > heapLimit() / 2;
    if (self.builder_.isCutOff) return false;
    self.takeBack();
    while (self.port_.unread().empty() && tryToReadMore(self.port_, self.systemError_)) {
    }
    self.lend();
    return input.next != input.end;
  }

  Port port_;
  HeapBuilder builder_;
  const datum::Reader<HeapBuilder>* reader_ = nullptr;
  datum::Input input_{.refill = refill, .source = this, .foldsCase = port_.has(Port::FoldsCase)};
  int systemError_ = 0;
  size_t mistakeSize_ = 0;
  char mistake_[300];
};

} // namespace

TREFOIL_ENTRY Value trefoilRead(Value source) {
  const Port port = Port::expect("read", source, Port::ReadsText);
  countSymbolsAgainstLimit();
  PortInput input(port);
  const Value datum = input.read();
  input.raiseAnyFailure();
  return datum == EndOfFile ? takeEnd(port) : datum;
}

} // namespace trefoil::runtime
