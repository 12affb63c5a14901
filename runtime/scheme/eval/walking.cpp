// Brings plans to the heap, and does for (trefoil walker) what Scheme has no words for.

#include "scheme/eval/walking.h"

#include "datum/plan.h"
#include "scheme/control/program.h"
#include "scheme/data/images.h"
#include "scheme/data/lists.h"

namespace trefoil::runtime {
namespace {

using datum::plan::Closure;

/// A slot is aligned, so its address passes for a fixnum.
Value* slotAt(Value address) { return address.words(); }

} // namespace

/// It has the code of `model`, and has yet to capture anything.
TREFOIL_ENTRY Value trefoilMakeClosure(Value model, Value lambda) {
  const size_t count = lambda.field(datum::plan::Lambda::Captures).length();
  const Value closure = makeObject(Kind::Procedure, Closure::FirstCaptured + count);
  closure.field(Closure::Code) = model.field(Closure::Code);
  closure.field(Closure::Lambda) = lambda;
  std::fill_n(&closure.field(Closure::FirstCaptured), count, False);
  return Value::pointer(closure.words(), Tag::Procedure);
}

TREFOIL_ENTRY Value trefoilCaptured(Value closure, Value index) {
  return closure.field(Closure::FirstCaptured + index.asFixnum());
}

TREFOIL_ENTRY Value trefoilCapture(Value closure, Value index, Value value) {
  store(closure.field(Closure::FirstCaptured + index.asFixnum()), value);
  return Unspecified;
}

TREFOIL_ENTRY Value trefoilReplaceCode(Value closure, Value model) {
  closure.field(Closure::Code) = model.field(Closure::Code);
  return Unspecified;
}

TREFOIL_ENTRY Value trefoilReadSlot(Value address, Value name) {
  if (*slotAt(address) == datum::Unassigned) raiseUnassigned(name);
  return *slotAt(address);
}

TREFOIL_ENTRY Value trefoilWriteSlot(Value address, Value value) {
  *slotAt(address) = value;
  return Unspecified;
}

TREFOIL_ENTRY Value trefoilListToRecord(Value type, Value fields) {
  const auto& description = *reinterpret_cast<const RecordType*>(type.words());
  const Value record = objectFromList(Kind::Values, fields, description.header.length());
  record.words()->bits = Value::headerFor(description).bits;
  return record;
}

Value bodiesFor(const datum::Reply& reply) {
  const auto& [words, root, walker] = reply.plan;
  return registerModules(
      reply.modules, words.empty() ? Null : cons(trefoilMakeClosure(walker, copyImage(words, root)), Null));
}

} // namespace trefoil::runtime
