#include "eval/hot_procedures.h"

#include "datum/plan.h"
#include "scheme/expand/builder.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace trefoil::eval {
namespace {

using namespace scheme;
using datum::Value;
using datum::plan::Node;
namespace plan = datum::plan;

Node kindOf(Value node) { return static_cast<Node>(node.field(0).asFixnum()); }
Location locationIn(Value field) { return {static_cast<uint32_t>(field.asFixnum())}; }

llvm::ArrayRef<Value> fieldsOf(Value vector, size_t first = 0) {
  return {&vector.field(first), vector.length() - first};
}

OptimizationLevel levelOf(Value lambda) {
  return static_cast<OptimizationLevel>(lambda.field(plan::Lambda::Level).asFixnum());
}

/// Takes the size of a plan's node off the budget, and stops once that is below zero.
void charge(Value node, int& budget) {
  if (--budget < 0) return;
  const auto chargeAll = [&](llvm::ArrayRef<Value> parts) {
    for (const Value part : parts) charge(part, budget);
  };
  switch (kindOf(node)) {
  case Node::Constant:
  case Node::Local: return;
  case Node::If:
  case Node::Sequence:
  case Node::Let: return chargeAll(fieldsOf(node, 1));
  case Node::Call: return chargeAll(fieldsOf(node, plan::Call::Operator));
  case Node::Letrec:
    for (const Value local : fieldsOf(node, plan::Let::FirstBinding))
      charge(local.field(plan::Local::Lambda), budget);
    return charge(node.field(plan::Let::Body), budget);
  case Node::Lambda:
    for (const Value clause : fieldsOf(node.field(plan::Lambda::Clauses)))
      charge(clause.field(plan::Clause::Body), budget);
  }
}

const Expression* makeLambda(Value node, LiveData& data, Arena& arena,
                             llvm::function_ref<Clause(Value)> clauseFor) {
  const Value name = node.field(plan::Lambda::Name);
  return Builder(arena, locationIn(node.field(plan::Lambda::Location)))
      .caseLambda(llvm::map_to_vector<2>(fieldsOf(node.field(plan::Lambda::Clauses)), clauseFor),
                  name == datum::False ? nullptr : data.nameOf(name));
}

/// Recovers one clause of the procedure.
class Recovery {
public:
  Recovery(Value closure, LiveData& data, Arena& arena)
      : closure_(closure), lambda_(closure.field(plan::Closure::Lambda)), data_(data), arena_(arena) {}

  Clause recover(Value clause, Value arguments) {
    const Builder build(arena_, locationIn(lambda_.field(plan::Lambda::Location)));
    openClosure(closure_, addToPrologue(build.primitive(Primitive::Self, {})));
    const llvm::ArrayRef<Value> locals = fieldsOf(clause, plan::Clause::FirstParameter);
    const bool hasRest = clause.field(plan::Clause::HasRest) == datum::True;
    llvm::SmallVector<const Variable*> parameters;
    llvm::SmallVector<const Expression*> operands;
    for (const Value local : locals) {
      parameters.push_back(variableFor(local));
      const bool isFlonum = arguments.isPair() && arguments.car().isFlonum();
      inner_[local.bits] = addToPrologue(withHint(build.reference(parameters.back()), isFlonum));
      operands.push_back(build.reference(inner_[local.bits]));
      if (arguments.isPair()) arguments = arguments.cdr();
    }

    // One that calls itself needs a copy anyway, and so need not be written twice.
    const std::optional<Value> name = hasRest ? std::nullopt : ownName();
    const Expression* body = name ? build.call(build.reference(copyOf(*name)), operands)
                                  : expression(clause.field(plan::Clause::Body));
    for (const Value local : locals) inner_.erase(local.bits);

    llvm::SmallVector<Binding> copies;
    while (!uncopied_.empty()) {
      const Value local = uncopied_.pop_back_val();
      const Captured original = outer_.at(local.bits);
      openClosure(original.value, original.variable);
      copies.push_back({original.copy, lambda(local.field(plan::Local::Lambda))});
    }
    body = build.letrec(copies, body, /*isSequential=*/false);
    for (const Binding& binding : llvm::reverse(prologue_)) body = build.let(binding, body);
    return {arena_.copy(parameters), hasRest, body};
  }

private:
  /// A variable from outside the procedure.
  struct Captured {
    const Variable* variable;
    Value value; ///< In this closure.
    const Variable* copy = nullptr;
  };

  const Variable* variableFor(Value local) {
    return arena_.make<Variable>(data_.nameOf(local.field(plan::Local::Name)));
  }

  const Variable* temporary() { return arena_.make<Variable>(data_.names().intern("value")); }

  const Variable* addToPrologue(const Expression* value) {
    prologue_.push_back({temporary(), value});
    return prologue_.back().variable;
  }

  /// The optimiser guesses from literals which numbers are flonums, and those outside the procedure are lost
  /// to it. So it is told which values have been flonums so far.
  const Expression* withHint(const Expression* value, bool isFlonum) {
    if (!isFlonum) return value;
    const Variable* number = temporary();
    const Expression* use = unplaced_.reference(number);
    return unplaced_.let(Binding{number, value},
                         unplaced_.sequence({unplaced_.primitive(Primitive::GuessFlonum, use), use}));
  }

  /// Names what a closure has captured. `holder` is the variable for the closure.
  void openClosure(Value closure, const Variable* holder) {
    size_t field = plan::Closure::FirstCaptured;
    for (const Value local : fieldsOf(closure.field(plan::Closure::Lambda).field(plan::Lambda::Captures))) {
      const Value value = closure.field(field++);
      if (outer_.contains(local.bits)) continue;
      // The primitive counts from the field after the code.
      const Expression* read =
          unplaced_.primitive(Primitive::Captured, {unplaced_.reference(holder), unplaced_.index(field - 2)});
      outer_[local.bits] = {addToPrologue(withHint(read, value.isFlonum())), value};
    }
  }

  /// The Local by which the procedure refers to itself.
  std::optional<Value> ownName() const {
    for (const Value local : fieldsOf(lambda_.field(plan::Lambda::Captures)))
      if (local.field(plan::Local::Lambda) == lambda_) return local;
    return std::nullopt;
  }

  const Variable* copyOf(Value local) {
    const Variable*& copy = outer_[local.bits].copy;
    if (!copy) uncopied_.push_back(local);
    return copy ? copy : copy = variableFor(local);
  }

  /// A copy can be inlined, but is compiled again with each hot procedure that calls it.
  bool isWorthCopying(Value local) {
    if (!isOuter(local) || local.field(plan::Local::Lambda) == datum::False) return false;
    if (outer_.at(local.bits).copy || local.field(plan::Local::Lambda) == lambda_) return true;
    int rest = nodesToCopy_;
    charge(local.field(plan::Local::Lambda), rest);
    if (rest >= 0) nodesToCopy_ = rest;
    return rest >= 0;
  }

  bool isOuter(Value node) const { return kindOf(node) == Node::Local && !inner_.contains(node.bits); }

  const Expression* expression(Value node) {
    switch (kindOf(node)) {
    case Node::Constant:
      if (const auto* variable = reinterpret_cast<const Variable*>(node.field(plan::Constant::Variable).bits))
        return unplaced_.reference(variable);
      return unplaced_.constant(data_.constantFor(node.field(plan::Constant::Value)));
    case Node::Local:
      return unplaced_.reference(isOuter(node) ? outer_.at(node.bits).variable : inner_.at(node.bits));
    case Node::If: {
      const auto parts = expressions(fieldsOf(node, 1));
      return unplaced_.branch(parts[0], parts[1], parts[2]);
    }
    case Node::Sequence: return unplaced_.sequence(expressions(fieldsOf(node, 1)));
    case Node::Let: return let(node);
    case Node::Letrec: return letrec(node);
    case Node::Lambda: return lambda(node);
    case Node::Call: return call(node);
    }
    llvm_unreachable("every kind is handled");
  }

  llvm::SmallVector<const Expression*, 4> expressions(llvm::ArrayRef<Value> nodes) {
    return llvm::map_to_vector<4>(nodes, [&](Value node) { return expression(node); });
  }

  // A copy may hold the procedure itself, and so bind variables that are also among the outer ones.

  const Variable* bind(Value local) { return inner_[local.bits] = variableFor(local); }

  const Expression* scopeOf(llvm::ArrayRef<Value> locals, Value body) {
    const Expression* result = expression(body);
    for (const Value local : locals) inner_.erase(local.bits);
    return result;
  }

  const Expression* let(Value node) {
    llvm::SmallVector<Value, 4> locals;
    llvm::SmallVector<Binding, 4> bindings;
    for (size_t field = plan::Let::FirstBinding; field < node.length(); field += 2) {
      const Expression* value = expression(node.field(field + 1));
      bindings.push_back({bind(locals.emplace_back(node.field(field))), value});
    }
    return unplaced_.let(bindings, scopeOf(locals, node.field(plan::Let::Body)));
  }

  const Expression* letrec(Value node) {
    const llvm::ArrayRef<Value> locals = fieldsOf(node, plan::Let::FirstBinding);
    auto bindings = llvm::map_to_vector<4>(locals, [&](Value local) { return Binding{bind(local)}; });
    for (auto [binding, local] : llvm::zip_equal(bindings, locals))
      binding.value = lambda(local.field(plan::Local::Lambda));
    return unplaced_.letrec(bindings, scopeOf(locals, node.field(plan::Let::Body)), /*isSequential=*/false);
  }

  const Expression* lambda(Value node) {
    return makeLambda(node, data_, arena_, [&](Value clause) {
      const llvm::ArrayRef<Value> locals = fieldsOf(clause, plan::Clause::FirstParameter);
      const auto parameters = llvm::map_to_vector<4>(locals, [&](Value local) { return bind(local); });
      return Clause{arena_.copy(parameters), clause.field(plan::Clause::HasRest) == datum::True,
                    scopeOf(locals, clause.field(plan::Clause::Body))};
    });
  }

  const Expression* call(Value node) {
    const Builder build(arena_, locationIn(node.field(plan::Call::Location)));
    const llvm::ArrayRef<Value> operands = fieldsOf(node, plan::Call::Operator + 1);
    if (const Value primitive = node.field(plan::Call::Primitive); primitive != datum::False)
      return primitiveCall(build, static_cast<Primitive>(primitive.asFixnum()), operands);
    const Value callee = node.field(plan::Call::Operator);
    const Expression* procedure =
        isWorthCopying(callee) ? build.reference(copyOf(callee)) : expression(callee);
    auto values = expressions(operands);
    const Value flonums = node.field(plan::Call::Flonums);
    uint64_t bits = flonums.isFixnum() ? flonums.asFixnum() : 0;
    for (size_t index = 0; bits != 0; ++index, bits >>= 1) values[index] = withHint(values[index], bits & 1);
    return build.call(procedure, values);
  }

  const Expression* primitiveCall(const Builder& build, Primitive primitive, llvm::ArrayRef<Value> nodes) {
    const auto variable = [&] { return llvm::cast<Reference>(expression(nodes[0]))->variable; };
    switch (primitive) {
    case Primitive::SlotRef: return build.reference(variable());
    // The check that `set!` makes is a node of its own.
    case Primitive::SlotSet: return build.assignment(variable(), expression(nodes[1]), /*isDefinition=*/true);
    case Primitive::BoxRef:
      return withHint(build.primitive(primitive, expression(nodes[0])),
                      isOuter(nodes[0]) && outer_.at(nodes[0].bits).value.field(0).isFlonum());
    case Primitive::Runtime: {
      auto operands = expressions(nodes.drop_front());
      operands.insert(operands.begin(),
                      build.constant(data_.syntaxFor(nodes[0].field(plan::Constant::Value))));
      return build.primitive(primitive, operands);
    }
    default: return build.primitive(primitive, expressions(nodes));
    }
  }

  const Value closure_;
  const Value lambda_;
  LiveData& data_;
  Arena& arena_;
  /// For what makes no call, and so needs no place.
  const Builder unplaced_{arena_, Location()};
  // By their Locals.
  llvm::DenseMap<uint64_t, const Variable*> inner_;
  llvm::DenseMap<uint64_t, Captured> outer_;
  llvm::SmallVector<Value> uncopied_;
  llvm::SmallVector<Binding> prologue_;
  int nodesToCopy_ = 150;
};

} // namespace

HotProcedure recoverProcedure(Value closure, Value arguments, LiveData& data, Arena& arena) {
  const Value lambda = closure.field(plan::Closure::Lambda);
  const Binding form{nullptr, makeLambda(lambda, data, arena, [&](Value clause) {
                       return Recovery(closure, data, arena).recover(clause, arguments);
                     })};
  return {{arena.copy(llvm::ArrayRef(form))}, levelOf(lambda)};
}

} // namespace trefoil::eval
