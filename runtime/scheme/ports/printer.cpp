#include "scheme/ports/printer.h"

#include "datum/spelling.h"
#include "datum/utf8.h"
#include "scheme/foreign/pointers.h"
#include "scheme/numbers/numbers.h"
#include "scheme/ports/port.h"
#include "scheme/text/strings.h"
#include "scheme/text/symbols.h"

#include <charconv>
#include <cstring>

namespace trefoil::runtime {
namespace {

void appendInteger(std::string& out, int64_t number) {
  char digits[20];
  out.append(digits, std::to_chars(digits, std::end(digits), number).ptr - digits);
}

/// Record types are often called <point>.
std::string_view withoutAngles(std::string_view name) {
  const bool hasAngles = name.size() > 2 && name.starts_with('<') && name.ends_with('>');
  return hasAngles ? name.substr(1, name.size() - 2) : name;
}

void appendPort(std::string& out, Port port) {
  out += port.has(Port::Textual) ? "#<textual " : "#<binary ";
  out += port.has(Port::Input) ? "input port" : "output port";
  if (!port.isInMemory()) datum::appendQuoted(out += ' ', toUtf8(port.name()));
  out += '>';
}

std::string_view fixedTextOf(Value value) {
  if (value == Null) return "()";
  if (value == True) return "#t";
  if (value == False) return "#f";
  if (value == EndOfFile) return "#<eof>";
  if (value == Unspecified) return "#<void>";
  if (value.isProcedure()) return "#<procedure>";
  if (value.is(Kind::RecordType)) return "#<record-type>";
  return "#<unknown>";
}

} // namespace

Printer::Printer(Value root, Style style, size_t limit)
    : style_(style), limit_(limit), labels_(root, style, limit) {
  tasks_.push({.kind = Task::Kind::Datum, .value = root});
}

bool Printer::printUpTo(std::string& out, size_t size) {
  while (!tasks_.isEmpty() && out.size() <= size) {
    const Task task = tasks_.pop();
    switch (task.kind) {
    case Task::Kind::Datum: print(out, task.value); break;
    case Task::Kind::RestOfList: continueList(out, task.value, size); break;
    default: continueParts(out, task); break;
    }
  }
  return tasks_.isEmpty();
}

/// Leaves what is inside an object to a task.
void Printer::print(std::string& out, Value value) {
  if (!value.isPointer()) return printAtom(out, value);
  if (labels_.has(value) && !printLabel(out, value)) return;
  if (value.isPair()) {
    out += '(';
    tasks_.push({.kind = Task::Kind::RestOfList, .value = value.cdr()});
    if (value.car().isPointer())
      tasks_.push({.kind = Task::Kind::Datum, .value = value.car()});
    else
      printAtom(out, value.car());
  } else if (value.isVector()) {
    out += "#(";
    tasks_.push({Task::Kind::Elements, ')', value, partsOf(value)});
  } else if (value.is(Kind::Values)) {
    out += "#<values";
    tasks_.push({Task::Kind::Elements, '>', value, partsOf(value)});
  } else if (value.is(TrefoilCTypeType)) {
    out.append("#<c-type ").append(asType(value).name) += '>';
  } else if (value.is(TrefoilCPointerType)) {
    out.append("#<c-pointer to ").append(Pointer(value).type().name) += '>';
  } else if (value.is(Kind::Record) && !value.is(TrefoilPortType)) {
    out.append("#<").append(withoutAngles(value.recordType().names));
    tasks_.push({Task::Kind::Fields, '>', value, partsOf(value), value.recordType().names});
  } else {
    printAtom(out, value);
  }
}

/// True if the object itself must follow.
bool Printer::printLabel(std::string& out, Value object) {
  const auto [number, isFirst] = labels_.use(object);
  out += '#';
  appendInteger(out, number);
  out += isFirst ? '=' : '#';
  return isFirst;
}

void Printer::continueList(std::string& out, Value rest, size_t size) {
  for (; rest.isPair() && !rest.car().isPointer() && !labels_.has(rest) && out.size() <= size;
       rest = rest.cdr())
    printAtom(out += ' ', rest.car());
  if (rest == Null) {
    out += ')';
  } else if (rest.isPair() && !labels_.has(rest)) {
    out += ' ';
    tasks_.push({.kind = Task::Kind::RestOfList, .value = rest.cdr()});
    print(out, rest.car());
  } else {
    out += " . ";
    tasks_.push({.kind = Task::Kind::RestOfList, .value = Null});
    print(out, rest);
  }
}

void Printer::continueParts(std::string& out, Task task) {
  if (task.parts.isEmpty()) return out.push_back(task.closer);
  if (!task.value.isVector() || task.parts.next != &task.value.field(0)) out += ' ';
  if (task.kind == Task::Kind::Fields) {
    task.name += std::strlen(task.name) + 1;
    out.append(task.name).append(": ");
  }
  const Value part = task.parts.take();
  tasks_.push(task);
  print(out, part);
}

void Printer::printAtom(std::string& out, Value value) const {
  const bool isPlain = style_ == Style::Display;
  if (value.isFixnum()) return appendInteger(out, value.asFixnum());
  if (value.isSymbol()) return isPlain ? void(out += nameOf(value)) : datum::appendSymbol(out, nameOf(value));
  if (value.isCharacter())
    return (isPlain ? datum::appendUtf8 : datum::appendCharacterLiteral)(out, value.asCharacter());
  if (value.isString()) return printString(out, value);
  if (value.is(Kind::Bytevector)) return printBytevector(out, value);
  if (value.is(TrefoilPortType)) return appendPort(out, Port(value));
  if (isNumber(value)) return appendNumber(out, value);
  out += fixedTextOf(value);
}

void Printer::printString(std::string& out, Value string) const {
  const Characters text = Characters(string).slice(0, std::min(string.length(), limit_));
  if (style_ == Style::Display) return appendUtf8(out, text);
  out += '"';
  text.visit([&](auto codes) {
    for (const char32_t code : codes) datum::appendEscaped(out, code, '"');
  });
  out += '"';
}

void Printer::printBytevector(std::string& out, Value bytevector) const {
  out += "#u8(";
  for (size_t index = 0; index < std::min(bytevector.length(), limit_); ++index) {
    if (index != 0) out += ' ';
    appendInteger(out, bytevector.bytes()[index]);
  }
  out += ')';
}

std::string describe(Value value, Style style, size_t limit) {
  std::string text;
  Printer(value, style, limit).printUpTo(text, limit);
  if (text.size() <= limit) return text;
  text.resize(datum::validUtf8Size(std::string_view(text).substr(0, limit)));
  return text + "...";
}

} // namespace trefoil::runtime
