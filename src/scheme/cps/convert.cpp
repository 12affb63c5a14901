#include "scheme/cps/convert.h"

#include "scheme/tree/places.h"

#include <llvm/ADT/STLExtras.h>

namespace trefoil::scheme::cps {
namespace {

using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;
using Place = Procedure::Place;

/// LLVM takes more than linear time over a long function.
constexpr size_t FormsPerStep = 16;

bool callsProcedures(Primitive primitive) {
  return primitive == Primitive::Apply || primitive == Primitive::CallWithValues;
}

llvm::StringRef nameInBacktraces(const Variable& variable) {
  return variable.exported && variable.exported->isHelper ? "" : variable.name->text();
}

Type typeOfDatum(const Syntax& datum) {
  switch (datum.kind) {
  case Syntax::Kind::String: return type::String;
  case Syntax::Kind::Bytevector: return type::Bytevector;
  case Syntax::Kind::Pair: return type::Pair;
  case Syntax::Kind::Vector: return type::Vector;
  default: return type::Number;
  }
}

} // namespace

Module Converter::convert(const Program& program, bool givesValue) {
  Module module;
  out_.moveTo(&module.root);
  Procedures& group = *out_.add<Procedures>();
  const auto statics = program.forms.take_while([](const Binding& form) { return form.variable; });
  llvm::SmallVector<Value*> exports{nullptr};
  for (const Binding& form : statics) {
    Value* value = bindStatic(form, module);
    values_[form.variable] = value;
    if (!isa<Lambda>(form.value)) continue;
    value->procedure->sibling = std::exchange(group.first, value->procedure);
    if (value->procedure->exported) exports.push_back(value);
  }
  for (const Binding& form : statics) {
    if (const auto* lambda = dyn_cast<Lambda>(form.value)) {
      procedureName_ = nameInBacktraces(*form.variable);
      define(*values_[form.variable]->procedure, *lambda);
    }
  }
  exports.front() = convertSteps(program.forms.drop_front(statics.size()), group, givesValue);
  out_.moveTo(&group.next);
  out_.let(Primitive::Export, exports, siteAt({}));
  out_.add<Stop>();
  llvm::append_range(module.statics, slots_);
  return module;
}

Module Converter::convert(const Variable& imported, const Lambda& lambda) {
  Module module;
  procedureName_ = nameInBacktraces(imported);
  Procedure* procedure = declare(lambda, Place::TopLevel, imported.name);
  Value* outside = named(imported);
  values_[&imported] = procedure->self;
  define(*procedure, lambda);
  values_[&imported] = outside;
  out_.moveTo(&module.root);
  out_.add<Procedures>(procedure);
  out_.let(Primitive::Export, {procedure->self}, procedure->site);
  out_.add<Stop>();
  return module;
}

Value* Converter::bindStatic(const Binding& form, Module& module) {
  const Variable& variable = *form.variable;
  if (const auto* lambda = dyn_cast<Lambda>(form.value)) {
    procedureName_ = nameInBacktraces(variable);
    Procedure* procedure = declare(*lambda, Place::TopLevel, variable.name);
    procedure->exported = variable.exported;
    return procedure->self;
  }
  Value* value = valueOf(*form.value);
  if (!variable.exported) return value;
  if (const auto* initial = dyn_cast<Constant>(form.value)) {
    Value* slot = named(variable);
    slot->datum = initial->datum;
    return variable.isAssigned ? slot : value;
  }
  value->variable = &variable;
  module.statics.push_back(value);
  return value;
}

Procedure* Converter::addStep(Procedures& group) {
  Procedure* step = out_.procedure(siteAt({}), Place::Step, "top-level");
  step->clauses = out_.arena().copy(llvm::ArrayRef(Function{{}, {}, out_.continuation({}), nullptr, step}));
  step->sibling = std::exchange(group.first, step);
  return step;
}

/// Each step ends with a tail call of the next, so a continuation holds all the forms that follow.
Value* Converter::convertSteps(llvm::ArrayRef<Binding> steps, Procedures& group, bool givesValue) {
  if (steps.empty()) return out_.boolean(false);
  procedureName_ = TopLevelName;
  Procedure* first = addStep(group);
  Function* function = &first->clauses.front();
  out_.moveTo(&function->body);
  for (const auto [index, step] : llvm::enumerate(steps.drop_back())) {
    valueOf(*step.value);
    if (index % FormsPerStep != FormsPerStep - 1) continue;
    Procedure* next = addStep(group);
    out_.call(next->self, {}, function->exit, next->site);
    function = &next->clauses.front();
    out_.moveTo(&function->body);
  }
  // Unless its value is wanted, the last form is no tail call, and so has its place in backtraces.
  if (givesValue) {
    pass(*steps.back().value, function->exit);
  } else {
    valueOf(*steps.back().value);
    out_.jump(function->exit, {out_.word(datum::Unspecified)});
  }
  return first->self;
}

Procedure* Converter::declare(const Lambda& lambda, Place place, Name name) {
  if (lambda.name) name = lambda.name;
  const llvm::StringRef text = procedureName(name);
  // The inner procedures of the standard libraries mean nothing to users.
  const llvm::StringRef shown =
      lambda.location.isValid() || procedureName_ == TopLevelName ? text : procedureName_;
  return out_.procedure(out_.arena().make<Site>(shown, lambda.location), place, text);
}

void Converter::define(Procedure& procedure, const Lambda& lambda) {
  Term** hole = out_.hole();
  const llvm::StringRef outerName = std::exchange(procedureName_, procedure.site->procedure);
  procedure.clauses = out_.arena().makeArray<Function>(lambda.clauses.size());
  for (auto [function, clause] : llvm::zip(procedure.clauses, lambda.clauses)) {
    const ValueList parameters = out_.arena().makeArray<Value*>(clause.parameters.size());
    for (auto [parameter, variable] : llvm::zip(parameters, clause.parameters))
      values_[variable] = parameter = out_.local(variable->name->text());
    function = {parameters, clause.arity(), out_.continuation({}), nullptr, &procedure};
    out_.moveTo(&function.body);
    pass(*clause.body, function.exit);
  }
  procedureName_ = outerName;
  out_.moveTo(hole);
}

/// The value of a variable that never changes, and otherwise its slot.
Value* Converter::named(const Variable& variable) {
  Value*& value = values_[&variable];
  if (value) return value;
  const bool isImported = variable.storage == Variable::Storage::Imported;
  const Export::Kind kind = isImported ? variable.exported->kind : Export::Kind::Slot;
  if (kind == Export::Kind::Procedure)
    value = out_.value(Value::Kind::Import, type::Procedure);
  else
    value = out_.value(kind == Export::Kind::Slot ? Value::Kind::Slot : Value::Kind::RecordType,
                       type::OtherObject);
  value->name = variable.name->text();
  value->variable = &variable;
  if (variable.storage == Variable::Storage::Global) slots_.push_back(value);
  return value;
}

Value* Converter::constant(const Syntax& datum) {
  if (const auto* word = dyn_cast<WordSyntax>(&datum)) return out_.word(word->value);
  if (const auto* flonum = dyn_cast<FlonumSyntax>(&datum)) return out_.flonum(flonum->value);
  if (const auto* identifier = dyn_cast<Identifier>(&datum)) {
    const llvm::StringRef name = identifier->name->text();
    return out_.value(Value::Kind::Word, type::Symbol, name, datum::symbolFor(name).bits);
  }
  Value* value = out_.value(Value::Kind::Datum, typeOfDatum(datum));
  value->datum = &datum;
  return value;
}

llvm::SmallVector<Value*, 4> Converter::valuesOf(Expressions expressions) {
  return llvm::map_to_vector<4>(expressions, [&](const Expression* each) { return valueOf(*each); });
}

/// Converts the bindings and steps that lead up to the expression that gives the value.
const Expression& Converter::skipToLast(const Expression& expression) {
  const Expression* last = &expression;
  while (true) {
    if (const auto* sequence = dyn_cast<Sequence>(last)) {
      valuesOf(sequence->steps.drop_back());
      last = sequence->steps.back();
    } else if (const auto* let = dyn_cast<scheme::Let>(last)) {
      for (const Binding& binding : let->bindings) {
        Value* value = valueOf(*binding.value);
        if (value->isLocal() && value->name.empty()) value->name = binding.variable->name->text();
        values_[binding.variable] = value;
      }
      last = let->body;
    } else if (const auto* letrec = dyn_cast<Letrec>(last)) {
      Procedures& group = *out_.add<Procedures>();
      for (const Binding& binding : llvm::reverse(letrec->bindings)) {
        Procedure* procedure = declare(*cast<Lambda>(binding.value), Place::Inner, binding.variable->name);
        procedure->sibling = std::exchange(group.first, procedure);
        values_[binding.variable] = procedure->self;
      }
      for (const Binding& binding : letrec->bindings)
        define(*values_[binding.variable]->procedure, *cast<Lambda>(binding.value));
      last = letrec->body;
    } else {
      return *last;
    }
  }
}

void Converter::pass(const Expression& expression, Continuation* target) {
  const Expression& last = skipToLast(expression);
  const auto* primitive = dyn_cast<PrimitiveCall>(&last);
  if (const auto* choice = dyn_cast<scheme::If>(&last)) {
    If* term = out_.add<If>(valueOf(*choice->test));
    out_.moveTo(&term->consequent);
    pass(*choice->consequent, target);
    out_.moveTo(&term->alternative);
    pass(*choice->alternative, target);
  } else if (const auto* call = dyn_cast<scheme::Call>(&last)) {
    Value* callee = valueOf(*call->callee);
    const bool callsBack = !last.location.isValid() && callee->isLocal() && !callee->procedure;
    out_.call(callee, valuesOf(call->operands), target, siteAt(last.location, callsBack));
  } else if (primitive && callsProcedures(primitive->primitive)) {
    Value* callee = out_.value(Value::Kind::Primitive, type::Procedure, infoOf(primitive->primitive).name,
                               static_cast<uint64_t>(primitive->primitive));
    out_.call(callee, valuesOf(primitive->operands), target, siteAt(last.location));
  } else {
    out_.jump(target, {valueOf(last)});
  }
}

Value* Converter::valueOf(const Expression& expression) {
  const Expression& last = skipToLast(expression);
  switch (last.kind) {
  case Expression::Kind::Constant: return constant(*cast<Constant>(last).datum);
  case Expression::Kind::Reference: {
    Value* value = named(*cast<Reference>(last).variable);
    return value->kind == Value::Kind::Slot ? out_.let(Primitive::SlotRef, {value}, siteAt(last.location))
                                            : value;
  }
  case Expression::Kind::Assignment: {
    const auto& assignment = cast<Assignment>(last);
    Value* value = valueOf(*assignment.value);
    return out_.let(Primitive::SlotSet, {named(*assignment.variable), value}, siteAt(last.location));
  }
  case Expression::Kind::Lambda: {
    Procedure* procedure = declare(cast<Lambda>(last), Place::Inner, nullptr);
    out_.add<Procedures>(procedure);
    define(*procedure, cast<Lambda>(last));
    return procedure->self;
  }
  case Expression::Kind::RecordType: {
    const auto& record = cast<RecordTypeExpression>(last);
    Value* value = out_.value(Value::Kind::RecordType, type::OtherObject, record.name->text());
    value->record = &record;
    return value;
  }
  case Expression::Kind::PrimitiveCall:
    if (const auto& call = cast<PrimitiveCall>(last); !callsProcedures(call.primitive))
      return primitiveValue(call);
    break;
  default: break;
  }
  Continuation* rest = out_.continuation({out_.local()});
  out_.add<Continuations>(rest);
  pass(last, rest);
  out_.moveTo(&rest->body);
  return rest->parameters.front();
}

Value* Converter::primitiveValue(const PrimitiveCall& call) {
  const llvm::SmallVector<Value*, 4> operands = valuesOf(call.operands);
  switch (call.primitive) {
  case Primitive::RuntimeType:
  case Primitive::RuntimeProcedure:
    return out_.value(Value::Kind::External,
                      call.primitive == Primitive::RuntimeType ? type::OtherObject : type::Procedure,
                      cast<StringSyntax>(operands[0]->datum)->text);
  // The mistake is with whoever calls the accessor, not with the record's definition.
  case Primitive::RecordRef:
  case Primitive::RecordSet:
    return out_.let(call.primitive, operands, out_.arena().make<Site>(operands[3]->name));
  default: return out_.let(call.primitive, operands, siteAt(call.location));
  }
}

} // namespace trefoil::scheme::cps
