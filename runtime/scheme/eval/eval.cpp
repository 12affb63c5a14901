// The requests that Scheme makes of the compiler. Each gives a *job*: a pair of the bodies to run and the
// number that the request answers with. Scheme runs the bodies, so no frame of C++ lies under evaluated code.

#include "scheme/control/errors.h"
#include "scheme/eval/services.h"
#include "scheme/eval/walking.h"
#include "scheme/memory/heap.h"

namespace trefoil::runtime {
namespace {

using datum::Reply;

void keepForGood(Value object) {
  static Value& all = *makeRoot(Null);
  const Value longer = cons(object, all);
  all = longer;
}

ErrorKind kindOf(Reply::Outcome outcome) {
  if (outcome == Reply::Outcome::FileError) return ErrorKind::File;
  return outcome == Reply::Outcome::ReadError ? ErrorKind::Read : ErrorKind::General;
}

/// The objects that the reply names are parts of `request`.
Value jobFor(std::string_view who, const Reply& reply, Value request = False) {
  if (reply.outcome != Reply::Outcome::Success) raiseError(who, reply.message, {}, kindOf(reply.outcome));
  for (const Value object : reply.kept) keepForGood(object);
  const Value job = cons(bodiesFor(reply),
                         reply.number == datum::Evaluator::EndOfSource ? False : Value::fixnum(reply.number));
  keepAlive(request);
  return job;
}

} // namespace

TREFOIL_ENTRY Value trefoilMakeEnvironment(Value importSets) {
  return jobFor("environment", evaluator("environment").makeEnvironment(importSets), importSets);
}

TREFOIL_ENTRY Value trefoilCompile(Value expression, Value environment) {
  return jobFor("eval", evaluator("eval").compile(expression, environment.asFixnum()), expression);
}

TREFOIL_ENTRY Value trefoilCompileProcedure(Value walked, Value arguments) {
  return jobFor("eval", evaluator("eval").compileProcedure(walked, arguments), walked);
}

TREFOIL_ENTRY Value trefoilOpenSource(Value path) {
  return jobFor("load", evaluator("load").openSource(TrefoilServices.textOf(path)));
}

TREFOIL_ENTRY Value trefoilCompileSource(Value position, Value environment) {
  return jobFor("load", evaluator("load").compileSource(position.asFixnum(), environment.asFixnum()));
}

} // namespace trefoil::runtime
