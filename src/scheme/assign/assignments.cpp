#include "scheme/assign/assignments.h"

#include "scheme/assign/definition_order.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace trefoil::scheme {
namespace {

using llvm::cast;
using llvm::isa;
using Storage = Variable::Storage;
using Bindings = llvm::SmallVector<Binding, 4>;

class Converter {
public:
  explicit Converter(Arena& arena) : arena_(arena) {}

  Program convertProgram(const Program& program) {
    order_.analyze(program);
    const bool isUnit = !program.unit.empty();
    const llvm::ArrayRef<Definition> definitions = order_.of(program.forms);
    Bindings statics;
    Bindings steps;
    for (const auto [form, definition] : llvm::zip(program.forms, definitions)) {
      if (!form.variable || !definition.isEarly || isUnit) continue;
      if (form.variable->hidden)
        steps.push_back({nullptr, define(*form.variable, make<Reference>({}, form.variable->hidden))});
      else
        early_.insert(form.variable);
    }
    for (const auto [form, definition] : llvm::zip(program.forms, definitions)) {
      const Expression* value = convert(*form.value);
      if (form.variable &&
          (isUnit ? isStaticInUnit(form) : definition.isInert || isAlias(form, definition))) {
        statics.push_back({form.variable, value});
        statics_.insert(form.variable);
      } else {
        steps.push_back({nullptr, form.variable ? define(*form.variable, value) : value});
      }
    }
    // The value of the program is that of its last form.
    if (!steps.empty() && program.forms.back().variable) steps.push_back({nullptr, word(datum::Unspecified)});
    statics.append(steps);
    return {arena_.copy(statics), program.unit, program.isRunnable};
  }

  const Expression* convertAlone(const Expression& expression) {
    order_.analyze(expression);
    return convert(expression);
  }

private:
  template <typename Node, typename... Fields> const Node* make(Location location, Fields... fields) {
    return arena_.make<Node>(typename Node::ExpressionOf(location), fields...);
  }
  const Expression* primitive(Location location, Primitive primitive, Expressions operands) {
    return make<PrimitiveCall>(location, primitive, arena_.copy(operands));
  }
  const Expression* word(datum::Value value) {
    return make<Constant>({}, arena_.make<WordSyntax>(WordSyntax::SyntaxOf({}), value));
  }
  const Expression* let(const Bindings& bindings, const Expression* body) {
    return bindings.empty() ? body : make<Let>(body->location, arena_.copy(bindings), body);
  }
  const Expression* then(const Expression* first, const Expression* second) {
    return make<Sequence>(first->location, arena_.copy(Expressions{first, second}));
  }
  const Expression* define(const Variable& variable, const Expression* value) {
    return make<Assignment>(value->location, &variable, value, true);
  }
  const Expression* makeCell(const Expression* value) {
    return primitive(value->location, Primitive::MakeBox, {value});
  }
  const Expression* setCell(Location location, const Variable* variable, const Expression* value) {
    return primitive(location, Primitive::BoxSet, {make<Reference>(location, variable), value});
  }
  const Variable* temporaryFor(const Variable& variable) {
    return arena_.make<Variable>(variable.name, variable.range);
  }

  /// Other units count on what the Export says, and start-up on there being little to do.
  static bool isStaticInUnit(const Binding& form) {
    if (const auto* constant = llvm::dyn_cast<Constant>(form.value))
      return !isa<NumberSyntax>(constant->datum);
    return form.variable->exported->kind != Export::Kind::Slot;
  }

  bool isAlias(const Binding& form, const Definition& definition) const {
    const auto* reference = llvm::dyn_cast<Reference>(form.value);
    if (!reference || form.variable->isAssigned || definition.isEarly) return false;
    const Variable& other = *reference->variable;
    return statics_.contains(&other) ||
           (other.storage == Storage::Imported && other.exported->kind != Export::Kind::Slot);
  }

  bool hasCell(const Variable& variable) const {
    return variable.storage == Storage::Local && (variable.isAssigned || early_.contains(&variable));
  }

  Expressions convertAll(Expressions expressions) {
    const auto converted = arena_.copy(expressions);
    for (const Expression*& expression : converted) expression = convert(*expression);
    return converted;
  }

  const Expression* convert(const Expression& expression) {
    const Location location = expression.location;
    switch (expression.kind) {
    case Expression::Kind::Constant:
    case Expression::Kind::RecordType: break;
    case Expression::Kind::Reference: return read(cast<Reference>(expression));
    case Expression::Kind::Assignment: return assign(cast<Assignment>(expression));
    case Expression::Kind::If: {
      const auto& choice = cast<If>(expression);
      return make<If>(location, convert(*choice.test), convert(*choice.consequent),
                      convert(*choice.alternative));
    }
    case Expression::Kind::Lambda: return convertLambda(cast<Lambda>(expression));
    case Expression::Kind::Call: {
      const auto& call = cast<Call>(expression);
      return make<Call>(location, convert(*call.callee), convertAll(call.operands));
    }
    case Expression::Kind::PrimitiveCall: {
      const auto& call = cast<PrimitiveCall>(expression);
      return make<PrimitiveCall>(location, call.primitive, convertAll(call.operands));
    }
    case Expression::Kind::Sequence:
      return make<Sequence>(location, convertAll(cast<Sequence>(expression).steps));
    case Expression::Kind::Let: return convertLet(cast<Let>(expression));
    case Expression::Kind::Letrec: return convertLetrec(cast<Letrec>(expression));
    }
    return &expression;
  }

  const Expression* read(const Reference& reference) {
    const Variable& variable = *reference.variable;
    const Expression* value = &reference;
    if (hasCell(variable)) value = primitive(reference.location, Primitive::BoxRef, {value});
    if (variable.storage != Storage::Live && !early_.contains(&variable)) return value;
    const auto* name = arena_.make<Identifier>(Identifier::SyntaxOf({}), variable.name);
    return primitive(reference.location, Primitive::ExpectAssigned, {value, make<Constant>({}, name)});
  }

  const Expression* assign(const Assignment& assignment) {
    const Location location = assignment.location;
    const Variable* variable = assignment.variable;
    const Expression* value = convert(*assignment.value);
    if (hasCell(*variable)) return setCell(location, variable, value);
    const Expression* store = make<Assignment>(location, variable, value, assignment.isDefinition);
    const bool mayBeUnknown = variable->storage == Storage::Live && !assignment.isDefinition;
    return mayBeUnknown ? then(read(*make<Reference>(location, variable)), store) : store;
  }

  /// Puts another variable in the place of one that needs a cell, and notes how to make the cell from it.
  void moveToCell(const Variable*& variable, Bindings& cells) {
    if (!hasCell(*variable)) return;
    const Variable* initial = temporaryFor(*variable);
    cells.push_back({std::exchange(variable, initial), makeCell(make<Reference>({}, initial))});
  }

  const Expression* convertLambda(const Lambda& lambda) {
    const auto clauses = arena_.copy(lambda.clauses);
    for (Clause& clause : clauses) {
      const auto parameters = arena_.copy(clause.parameters);
      Bindings cells;
      for (const Variable*& parameter : parameters) moveToCell(parameter, cells);
      clause = {parameters, clause.hasRest, let(cells, convert(*clause.body))};
    }
    return make<Lambda>(lambda.location, clauses, lambda.name);
  }

  /// The cells are made last: a value's continuation may be entered again, and must then make new ones.
  const Expression* convertLet(const Let& original) {
    Bindings bindings(original.bindings);
    Bindings cells;
    for (Binding& binding : bindings) {
      binding.value = convert(*binding.value);
      moveToCell(binding.variable, cells);
    }
    return let(bindings, let(cells, convert(*original.body)));
  }

  /// Built from the inside out. Each procedure is bound just before the first step that can reach it, when
  /// most of what it captures has its value.
  const Expression* convertLetrec(const Letrec& letrec) {
    const llvm::ArrayRef<Definition> definitions = order_.of(letrec.bindings);
    Bindings outermost;
    for (const auto [binding, definition] : llvm::zip(letrec.bindings, definitions)) {
      if (!binding.variable || !definition.isEarly) continue;
      early_.insert(binding.variable);
      outermost.push_back({binding.variable, makeCell(word(datum::Unassigned))});
    }
    std::vector<Bindings> procedures(definitions.size() + 1);
    for (const auto [binding, definition] : llvm::zip(letrec.bindings, definitions)) {
      if (!definition.isInert || definition.neededAt == Definition::Never) continue;
      Bindings& place = isa<Lambda>(binding.value) ? procedures[definition.neededAt] : outermost;
      place.push_back({binding.variable, convert(*binding.value)});
    }
    const auto withProcedures = [&](size_t step, const Expression* body) -> const Expression* {
      if (procedures[step].empty()) return body;
      return make<Letrec>(letrec.location, arena_.copy(procedures[step]), body, false);
    };

    const Expression* result = withProcedures(definitions.size(), convert(*letrec.body));
    Bindings steps(letrec.bindings);
    if (assignsAtEnd(letrec.bindings, letrec.isSequential)) {
      for (auto [step, definition] : llvm::zip(steps, definitions)) {
        if (!step.variable || definition.isInert) continue;
        const Variable* cell = std::exchange(step.variable, temporaryFor(*step.variable));
        result = then(setCell(letrec.location, cell, make<Reference>({}, step.variable)), result);
      }
    }
    for (size_t index = steps.size(); index-- != 0;)
      if (!definitions[index].isInert) result = withProcedures(index, defineBefore(steps[index], result));
    return let(outermost, result);
  }

  const Expression* defineBefore(const Binding& step, const Expression* rest) {
    const Expression* value = convert(*step.value);
    if (!step.variable) return then(value, rest);
    if (early_.contains(step.variable)) return then(setCell(value->location, step.variable, value), rest);
    return let({{step.variable, hasCell(*step.variable) ? makeCell(value) : value}}, rest);
  }

  Arena& arena_;
  DefinitionOrder order_;
  llvm::DenseSet<const Variable*> early_;
  llvm::DenseSet<const Variable*> statics_;
};

} // namespace

Program convertAssignments(const Program& program, Arena& arena) {
  return Converter(arena).convertProgram(program);
}

const Lambda& convertAssignments(const Lambda& lambda, Arena& arena) {
  return *cast<Lambda>(Converter(arena).convertAlone(lambda));
}

} // namespace trefoil::scheme
