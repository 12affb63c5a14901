#include "scheme/ports/port.h"

namespace trefoil::runtime {

constinit const RecordType TrefoilPortType("port", Port::FieldCount);

Port Port::make(unsigned flags, Value name, int descriptor) {
  const Value zero = Value::fixnum(0);
  return Port(makeRecord(TrefoilPortType, {name, makeBytevector(0, {}), zero, zero, zero, zero, zero, zero,
                                           Value::fixnum(descriptor), Value::fixnum(flags | Open)}));
}

void Port::refuse(std::string_view who, Value value, unsigned flags) {
  const std::pair<Flag, std::string_view> kinds[] = {{Input, "an input port"},
                                                     {Output, "an output port"},
                                                     {Textual, "a textual port"},
                                                     {Binary, "a binary port"}};
  const bool isPort = value.is(TrefoilPortType);
  for (const auto& [flag, kind] : kinds)
    if ((flags & flag) != 0 && !(isPort && Port(value).has(flag))) raiseWrongType(who, kind, value);
  if (!isPort) raiseWrongType(who, "a port", value);
  raiseError(who, "the port is closed:", {value});
}

void Port::replaceBuffer(size_t capacity, std::string_view contents) {
  setBuffer(makeBytevector(capacity, contents));
}

void Port::setBuffer(Value bytevector) {
  store(value_.field(Buffer), bytevector);
  updateLimits();
}

void Port::setInputEnd(size_t end) {
  setNumber(InputEnd, end);
  updateLimits();
}

void Port::markClosed() {
  set(Open, false);
  updateLimits();
}

void Port::updateLimits() {
  const size_t limit = has(FlushesLines) || has(FlushesAlways) ? 0 : capacity();
  setNumber(TextReadLimit, has(ReadsText) ? number(InputEnd) : 0);
  setNumber(ByteReadLimit, has(ReadsBytes) ? number(InputEnd) : 0);
  setNumber(TextWriteLimit, has(WritesText) ? limit : 0);
  setNumber(ByteWriteLimit, has(WritesBytes) ? limit : 0);
}

} // namespace trefoil::runtime
