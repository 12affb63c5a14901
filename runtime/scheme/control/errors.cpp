#include "scheme/control/errors.h"

#include "scheme/control/assembly.h"
#include "scheme/control/call_sites.h"
#include "scheme/control/entries.h"
#include "scheme/control/program.h"
#include "scheme/memory/heap.h"
#include "scheme/ports/describe.h"
#include "scheme/text/strings.h"

#include <string>
#include <vector>

namespace trefoil::runtime {

constinit const RecordType TrefoilErrorType("error-object\0message\0irritants", 3, 2);

namespace {

using datum::Fault;

enum ErrorField : uint8_t { MessageField, IrritantsField };

constexpr size_t MaxMessageSize = 4096;
constexpr size_t MaxIrritantSize = 1024;
constexpr size_t MaxShownIrritants = 32;

// These return before the error is raised, so that their strings are freed.

Value makeError(std::string_view who, std::string_view text, std::initializer_list<Value> irritants = {},
                ErrorKind kind = ErrorKind::General) {
  const Value message = makeString(std::string(who).append(who.empty() ? "" : ": ").append(text));
  Value list = Null;
  for (size_t index = irritants.size(); index-- > 0;) list = cons(irritants.begin()[index], list);
  return makeRecord(TrefoilErrorType, {message, list, Value::fixnum(static_cast<int>(kind))});
}

Value wrongType(std::string_view who, std::string_view expected, Value value) {
  return makeError(who, std::string("not ").append(expected).append(":"), {value});
}

Value badIndex(std::string_view who, Value index, int64_t first, int64_t last) {
  if (!index.isFixnum() && !index.is(Kind::Bignum)) return wrongType(who, "an exact integer", index);
  const std::string range = last < first ? "" : " " + std::to_string(first) + " to " + std::to_string(last);
  return makeError(who, "index out of range" + range + ":", {index});
}

Value unassigned(Value name) { return makeError("", "variable used before its definition:", {name}); }

/// Such as "1 argument", "0 to 2 arguments" or "1, 3 or at least 5 arguments".
std::string describeCounts(uint64_t mask) {
  std::vector<std::string> choices;
  const bool endsWithOne = mask == 2 || mask == ~uint64_t{1};
  while (mask != 0) {
    const int first = std::countr_zero(mask);
    const int length = std::countr_one(mask >> first);
    const int taken = first + length == 64 || length > 2 ? length : 1;
    if (first + length == 64)
      choices.push_back("at least " + std::to_string(first));
    else
      choices.push_back(std::to_string(first) +
                        (taken > 1 ? " to " + std::to_string(first + taken - 1) : ""));
    mask = first + taken == 64 ? 0 : mask >> (first + taken) << (first + taken);
  }
  std::string text = choices.front();
  for (size_t index = 1; index < choices.size(); ++index)
    text += (index + 1 == choices.size() ? " or " : ", ") + choices[index];
  return text + (endsWithOne ? " argument" : " arguments");
}

Value wrongArgumentCount(int64_t count, uint64_t mask) {
  const std::string_view who = CallChain().next().value_or(Place{}).procedure;
  const std::string given = std::to_string(count);
  const std::string text = mask == 0 ? "cannot take " + given + (count == 1 ? " argument" : " arguments")
                                     : "takes " + describeCounts(mask) + ", but is given " + given;
  return makeError(who, text, {}, ErrorKind::ArgumentCount);
}

Value failedCheck(Value value, Value detail, Fault fault) {
  const std::string_view who = currentLibraryProcedure();
  switch (fault) {
  case Fault::NotPair: return wrongType(who, "a pair", value);
  case Fault::NotString: return wrongType(who, "a string", value);
  case Fault::NotCharacter: return wrongType(who, "a character", value);
  case Fault::NotProcedure: return wrongType(who, "a procedure", value);
  case Fault::NotScalarValue: return wrongType(who, "a Unicode scalar value", value);
  case Fault::NotByte: return wrongType(who, "a byte", value);
  case Fault::NotRecord:
    return wrongType(
        who, std::string("a record of type ") + reinterpret_cast<RecordType*>(detail.words())->names, value);
  case Fault::VectorIndex:
    if (value.isVector()) return badIndex(who, detail, 0, static_cast<int64_t>(value.length()) - 1);
    [[fallthrough]];
  case Fault::NotVector: return wrongType(who, "a vector", value);
  case Fault::BytevectorIndex:
    if (value.is(Kind::Bytevector)) return badIndex(who, detail, 0, static_cast<int64_t>(value.length()) - 1);
    [[fallthrough]];
  case Fault::NotBytevector: return wrongType(who, "a bytevector", value);
  case Fault::ArgumentCount: return wrongArgumentCount(value.asFixnum(), detail.bits);
  case Fault::Unassigned: return unassigned(value);
  }
  __builtin_unreachable();
}

std::string displayed(Value value) { return describe(value, Style::Display, MaxMessageSize); }

/// #f stands for the standard procedure that the program has called.
std::string nameFor(Value who) {
  return who == False ? std::string(currentLibraryProcedure()) : displayed(who);
}

std::string describeCondition(Value condition) {
  if (!condition.is(TrefoilErrorType))
    return "uncaught exception: " + describe(condition, Style::Write, MaxMessageSize);
  const Value message = condition.field(MessageField);
  std::string text = displayed(message);
  Value rest = condition.field(IrritantsField);
  // (error 'who "what" ...) is a common way to call it.
  if (message.isSymbol() && rest.isPair() && rest.car().isString()) {
    text += ": " + displayed(rest.car());
    rest = rest.cdr();
  }
  for (size_t count = 0; rest.isPair(); rest = rest.cdr()) {
    if (++count > MaxShownIrritants) return text + " ...";
    text += " " + describe(rest.car(), Style::Write, MaxIrritantSize);
  }
  return text;
}

[[noreturn]] void abandonFor(Value condition) {
  // Being left by a jump, a local string would never be freed.
  static std::string* const Message = new std::string;
  *Message = describeCondition(condition);
  abandon(*Message);
}

[[noreturn]] void raise(Value condition) {
  if (!isOnSchemeStack()) abandonFor(condition);
  trefoilCallRaise(condition);
}

} // namespace

void raiseError(std::string_view who, std::string_view text, std::initializer_list<Value> irritants,
                ErrorKind kind) {
  raise(makeError(who, text, irritants, kind));
}

void raiseWrongType(std::string_view who, std::string_view expected, Value value) {
  raise(wrongType(who, expected, value));
}

void raiseBadIndex(std::string_view who, Value index, int64_t first, int64_t last) {
  raise(badIndex(who, index, first, last));
}

void raiseUnassigned(Value name) { raise(unassigned(name)); }

void trefoilFault(Value value, Value detail, Fault fault, char* allocationPointer) {
  trefoilMachine.allocationPointer = allocationPointer;
  const Value error = failedCheck(value, detail, fault);
  if (fault == Fault::ArgumentCount) trefoilCallRaiseForCaller(error);
  raise(error);
}

// For the control library.

TREFOIL_ENTRY [[noreturn]] void trefoilRaise(Value condition) { raise(condition); }

TREFOIL_ENTRY [[noreturn]] void trefoilWrongType(Value who, Value expected, Value value) {
  const Value error = wrongType(nameFor(who), displayed(expected), value);
  raise(error);
}

TREFOIL_ENTRY [[noreturn]] void trefoilBadIndex(Value who, Value index, Value first, Value last) {
  const Value error = badIndex(nameFor(who), index, first.asFixnum(), last.asFixnum());
  raise(error);
}

TREFOIL_ENTRY [[noreturn]] void trefoilHandlerReturned(Value condition) {
  constexpr std::string_view Text = "a handler returned from an exception that is not continuable:";
  if (!condition.is(TrefoilErrorType)) raiseError("", Text, {condition});
  const Value error = makeError("", std::string(Text) + " " + describeCondition(condition));
  raise(error);
}

TREFOIL_ENTRY [[noreturn]] void trefoilUncaught(Value condition) { abandonFor(condition); }

} // namespace trefoil::runtime
