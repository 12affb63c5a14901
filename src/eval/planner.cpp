#include "eval/planner.h"

#include "scheme/assign/assignments.h"
#include "scheme/tree/image.h"
#include "scheme/tree/places.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::eval {
namespace {

using namespace scheme;
using datum::Value;
using datum::plan::Node;
using llvm::cast;
using llvm::dyn_cast;
using Fields = llvm::SmallVector<Value, 12>;

// Walking so many calls takes a good part of the time that compiling the procedure will.
constexpr int CallsBeforeOptimizing = 2000;
constexpr int CallsBeforeBaseline = 200;

// For each top-level form.
/// The walker looks for a variable in a list of all that are in scope.
constexpr size_t MaxNodeCount = 10'000;
/// Each that becomes hot is compiled alone, so very many are better compiled together.
constexpr size_t MaxLocalProcedureCount = 32;

constexpr llvm::StringLiteral WalkerUnit = "trefoil.walker";

/// Those that the walker has a procedure for: "do-" and the name.
bool canBeWalked(Primitive primitive) {
  using enum Primitive;
  return llvm::is_contained({IsEq, IsEqv, Cons, List, Vector, UnsafeVectorRef, CallWithValues, MakeBox,
                             BoxRef, BoxSet, ExpectAssigned, Record, IsRecord, RecordRef, RecordSet},
                            primitive);
}

template <typename Number> Value fixnum(Number number) { return Value::fixnum(static_cast<int64_t>(number)); }
/// What is aligned has an address that passes for a fixnum.
Value addressOf(const void* object) { return Value::pointer(object, datum::Tag::Fixnum); }

} // namespace

/// Writes the nodes of one plan, from a program that has been through assignment conversion.
class Planner::Writer {
public:
  Writer(Planner& planner, OptimizationLevel level, bool isFromText)
      : planner_(planner), level_(level), isFromText_(isFromText),
        image_([&planner](llvm::StringRef name) { return planner.runtime_.intern(name); }) {}

  std::optional<Plan> write(const Program& program) {
    Fields steps{fixnum(Node::Sequence)};
    for (const Binding& form : program.forms) {
      nodeCount_ = localProcedureCount_ = 0;
      if (form.variable)
        isRefused_ |= !bindConstant(form);
      else
        steps.push_back(topLevelForm(*form.value, !isFromText_ && &form == &program.forms.back()));
    }
    const Value walker = procedureOfWalker("walked");
    if (isRefused_ || steps.size() == 1) return std::nullopt;
    const Value root = thunk({}, image_.addVector(steps), datum::False, {});
    return Plan{image_.finish(), root, walker, std::move(modules_)};
  }

private:
  /// One that is being written.
  struct Procedure {
    Procedure* outer = nullptr;
    Name name = nullptr;
    llvm::SmallSetVector<uint64_t, 8> captures; ///< Their nodes.
    /// The outer ones whose variables it assigns.
    llvm::SmallSetVector<Procedure*, 2> assignees;
    llvm::SmallVector<Value, 4> innerLambdas;
    /// A loop assigns one of its variables. Compiled alone, the loop would have to leave that on the heap.
    bool needsRegisters = false;
  };

  struct Meaning {
    Value node;
    Procedure* owner = nullptr; ///< Null if the node is a Constant.
    const Lambda* lambda = nullptr;
  };

  Value refuse() {
    isRefused_ = true;
    return datum::False;
  }

  Value topLevelForm(const Expression& form, bool isTail) {
    Procedure top;
    const llvm::SaveAndRestore inside(current_, &top);
    const Value body = node(form, isTail);
    if (!top.needsRegisters) return body;
    const Value procedure = thunk(top, body, planner_.runtime_.intern(TopLevelName), form.location);
    return callNode(planner_.siteAt({}, ""), !isTail, {}, datum::False, procedure, {});
  }

  Value node(const Expression& expression, bool isTail = false) {
    if (isRefused_ || ++nodeCount_ > MaxNodeCount) return refuse();
    switch (expression.kind) {
    case Expression::Kind::Constant: return constant(image_.add(*cast<Constant>(expression).datum));
    case Expression::Kind::RecordType:
      return constant(Value::pointer(planner_.makeRecordType(cast<RecordTypeExpression>(expression)),
                                     datum::Tag::Object));
    case Expression::Kind::Reference: return reference(cast<Reference>(expression));
    case Expression::Kind::Assignment: {
      const auto& assignment = cast<Assignment>(expression);
      return standIn(Primitive::SlotSet, expression, {slotOf(*assignment.variable), node(*assignment.value)});
    }
    case Expression::Kind::If: {
      const auto& choice = cast<If>(expression);
      return image_.addVector({fixnum(Node::If), node(*choice.test), node(*choice.consequent, isTail),
                               node(*choice.alternative, isTail)});
    }
    case Expression::Kind::Lambda: return lambda(cast<Lambda>(expression));
    case Expression::Kind::Call: return call(cast<Call>(expression), isTail);
    case Expression::Kind::PrimitiveCall: return primitiveCall(cast<PrimitiveCall>(expression), isTail);
    case Expression::Kind::Sequence: {
      const Expressions steps = cast<Sequence>(expression).steps;
      Fields fields{fixnum(Node::Sequence)};
      for (const Expression* const& step : steps)
        fields.push_back(node(*step, isTail && &step == &steps.back()));
      return image_.addVector(fields);
    }
    case Expression::Kind::Let: return let(cast<Let>(expression), isTail);
    case Expression::Kind::Letrec: return letrec(cast<Letrec>(expression), isTail);
    }
    llvm_unreachable("every kind is handled");
  }

  Fields nodes(Expressions expressions) {
    return llvm::map_to_vector<12>(expressions, [&](const Expression* each) { return node(*each); });
  }

  Value constant(Value value, const Variable* variable = nullptr) {
    return image_.addVector({fixnum(Node::Constant), value, addressOf(variable)});
  }

  Value symbol(Name name) const { return name ? planner_.runtime_.intern(name->text()) : datum::False; }

  // What the running process has.

  void* find(llvm::StringRef unit, const llvm::Twine& symbol) {
    llvm::SmallString<64> text;
    void* address = planner_.loader_.find(symbol.toStringRef(text));
    if (!llvm::is_contained(units_, unit)) {
      text.clear();
      units_.push_back(unit);
      modules_.push_back(static_cast<datum::Module*>(planner_.loader_.find((unit + ":").toStringRef(text))));
    }
    if (!address) refuse();
    return address;
  }

  Value procedureOfWalker(const llvm::Twine& name) {
    return Value::pointer(find(WalkerUnit, WalkerUnit + ":" + name), datum::Tag::Procedure);
  }

  Value slotOf(const Variable& variable) {
    if (variable.storage == Variable::Storage::Live) return constant({variable.address}, &variable);
    if (variable.storage != Variable::Storage::Imported) return refuse();
    return constant(addressOf(find(variable.exported->unit, variable.exported->symbol)), &variable);
  }

  // Variables.

  static bool isStaticImport(const Variable& variable) {
    return variable.storage == Variable::Storage::Imported && variable.exported->kind != Export::Kind::Slot;
  }

  Value reference(const Reference& reference) {
    const Variable& variable = *reference.variable;
    if (const auto found = meanings_.find(&variable); found != meanings_.end()) {
      const Meaning& meaning = found->second;
      Procedure* user = current_;
      while (meaning.owner && user != meaning.owner && user->captures.insert(meaning.node.bits))
        user = user->outer;
      return meaning.node;
    }
    if (!isStaticImport(variable))
      return standIn(Primitive::SlotRef, reference, {slotOf(variable), constant(symbol(variable.name))});
    const Export& exported = *variable.exported;
    const datum::Tag tag =
        exported.kind == Export::Kind::Procedure ? datum::Tag::Procedure : datum::Tag::Object;
    return constant(Value::pointer(find(exported.unit, exported.symbol), tag), &variable);
  }

  /// Puts a constant in the place of the variable, so that a hot procedure still knows it. False for any
  /// other value.
  bool bindConstant(const Binding& binding) {
    const auto* other = dyn_cast<Reference>(binding.value);
    if (other ? !isStaticImport(*other->variable) : !llvm::isa<Constant, RecordTypeExpression>(binding.value))
      return false;
    const Value value = node(*binding.value);
    meanings_[binding.variable] = {value};
    return true;
  }

  void noteAssignment(const Variable& cell) {
    Procedure* owner = meanings_.at(&cell).owner;
    Procedure* user = current_;
    while (user != owner && user->assignees.insert(owner)) user = user->outer;
  }

  Value bind(const Variable& variable, const Lambda* lambda = nullptr) {
    if (lambda && ++localProcedureCount_ > MaxLocalProcedureCount) refuse();
    const Value local = image_.addVector({fixnum(Node::Local), symbol(variable.name), datum::False});
    meanings_[&variable] = {local, current_, lambda};
    return local;
  }

  Value let(const Let& let, bool isTail) {
    Fields fields{fixnum(Node::Let), datum::False};
    for (const Binding& binding : let.bindings) {
      if (bindConstant(binding)) continue;
      const auto* procedure = dyn_cast<Lambda>(binding.value);
      const Value local = bind(*binding.variable, procedure);
      fields.append({local, node(*binding.value)});
      if (procedure) image_.setElement(local, datum::plan::Local::Lambda, fields.back());
    }
    fields[datum::plan::Let::Body] = node(*let.body, isTail);
    return image_.addVector(fields);
  }

  Value letrec(const Letrec& letrec, bool isTail) {
    Fields fields{fixnum(Node::Letrec), datum::False};
    for (const Binding& binding : letrec.bindings)
      fields.push_back(bind(*binding.variable, cast<Lambda>(binding.value)));
    for (const auto [binding, local] :
         llvm::zip_equal(letrec.bindings, llvm::drop_begin(fields, datum::plan::Let::FirstBinding)))
      image_.setElement(local, datum::plan::Local::Lambda,
                        lambda(*cast<Lambda>(binding.value), binding.variable));
    fields[datum::plan::Let::Body] = node(*letrec.body, isTail);
    return image_.addVector(fields);
  }

  // Procedures.

  Value lambda(const Lambda& lambda, const Variable* self = nullptr) {
    Procedure procedure{current_, lambda.name || !self ? lambda.name : self->name};
    current_ = &procedure;
    Fields clauses;
    for (const Clause& clause : lambda.clauses) {
      Fields fields{datum::False, Value::boolean(clause.hasRest)};
      for (const Variable* parameter : clause.parameters) fields.push_back(bind(*parameter));
      fields[datum::plan::Clause::Body] = node(*clause.body, /*isTail=*/true);
      clauses.push_back(image_.addVector(fields));
    }
    current_ = procedure.outer;
    if (self && procedure.captures.contains(meanings_.at(self).node.bits) && level_ != OptimizationLevel::O0)
      for (Procedure* owner : procedure.assignees) owner->needsRegisters = true;
    const Value result = lambdaNode(procedure, clauses, symbol(procedure.name), lambda.location);
    for (const Value inner : procedure.innerLambdas)
      image_.setElement(inner, datum::plan::Lambda::Outer, result);
    return current_->innerLambdas.emplace_back(result);
  }

  Value thunk(const Procedure& procedure, Value body, Value name, Location location) {
    return lambdaNode(procedure, image_.addVector({body, datum::False}), name, location);
  }

  Value lambdaNode(const Procedure& procedure, llvm::ArrayRef<Value> clauses, Value name, Location location) {
    const int callCount = level_ == OptimizationLevel::O0 ? CallsBeforeBaseline : CallsBeforeOptimizing;
    const Value captures = image_.addVector(
        llvm::map_to_vector<8>(procedure.captures, [](uint64_t bits) { return Value{bits}; }));
    return image_.addVector({fixnum(Node::Lambda), fixnum(procedure.needsRegisters ? 0 : callCount),
                             datum::False, captures, image_.addVector(clauses), datum::False, name,
                             fixnum(location.raw), fixnum(level_)});
  }

  // Calls.

  /// The top level of an evaluated datum has no site, so that its errors are put down to the call of `eval`.
  const datum::plan::Site* siteAt(Location location) const {
    if (current_->outer) return planner_.siteAt(location, procedureName(current_->name));
    return location == planner_.datumPlace_ ? planner_.siteAt({}, "")
                                            : planner_.siteAt(location, TopLevelName);
  }

  Value callNode(const datum::plan::Site* site, bool keepsFrame, Location location, Value primitive,
                 Value callee, llvm::ArrayRef<Value> operands) {
    Fields fields{
        fixnum(Node::Call), addressOf(site), Value::boolean(keepsFrame), fixnum(location.raw), primitive,
        datum::False,       callee};
    llvm::append_range(fields, operands);
    return image_.addVector(fields);
  }

  /// Whether a tail call may keep its frame, as it often does in compiled code, so that an error has a place.
  /// The procedures of a text are walked only so many times, but `eval` can make new ones without end.
  bool mayKeepFrame(const Call& call) const {
    const auto takesOperands = [&](Arity arity) { return arity.accepts(call.operands.size()); };
    const auto* name = dyn_cast<Reference>(call.callee);
    if (name && isStaticImport(*name->variable)) {
      const Export& exported = *name->variable->exported;
      return exported.isTailBounded || isFromText_ || llvm::none_of(exported.clauses, takesOperands);
    }
    const Lambda* known = name ? meanings_.lookup(name->variable).lambda : dyn_cast<Lambda>(call.callee);
    return known &&
           llvm::none_of(known->clauses, [&](const Clause& each) { return takesOperands(each.arity()); });
  }

  Value call(const Call& call, bool isTail) {
    const Value callee = node(*call.callee);
    return callNode(siteAt(call.location), !isTail || mayKeepFrame(call), call.location, datum::False, callee,
                    nodes(call.operands));
  }

  Value standIn(Primitive primitive, const Expression& use, llvm::ArrayRef<Value> operands) {
    return callNode(siteAt(use.location), true, use.location, fixnum(primitive),
                    constant(procedureOfWalker("do-" + infoOf(primitive).name)), operands);
  }

  Value primitiveCall(const PrimitiveCall& call, bool isTail) {
    const auto datumAt = [&](size_t index) { return cast<Constant>(call.operands[index])->datum; };
    // Reading a slot checks it anyway.
    if (call.primitive == Primitive::ExpectAssigned && llvm::isa<Reference>(call.operands[0]))
      return node(*call.operands[0]);
    if (call.primitive == Primitive::BoxSet) noteAssignment(*cast<Reference>(call.operands[0])->variable);
    llvm::StringRef name = infoOf(call.primitive).name;
    if (call.primitive == Primitive::Runtime) name = cast<StringSyntax>(datumAt(0))->text;
    if (!canBeWalked(call.primitive) && name != "trefoilSplice" && name != "trefoilSplicedVector")
      return refuse();

    // The mistake is with whoever calls an accessor, not with the record's definition.
    const bool isAccess = call.primitive == Primitive::RecordRef || call.primitive == Primitive::RecordSet;
    const datum::plan::Site* site =
        isAccess ? planner_.siteAt({}, cast<Identifier>(datumAt(3))->name->text()) : siteAt(call.location);
    const Value callee = constant(procedureOfWalker("do-" + name));
    return callNode(site, !isTail || call.primitive != Primitive::CallWithValues, call.location,
                    fixnum(call.primitive), callee, nodes(call.operands));
  }

  Planner& planner_;
  const OptimizationLevel level_;
  const bool isFromText_;
  Image image_;
  llvm::SmallDenseMap<const Variable*, Meaning, 16> meanings_;
  llvm::SmallVector<llvm::StringRef, 8> units_;
  std::vector<datum::Module*> modules_;
  Procedure* current_ = nullptr;
  size_t nodeCount_ = 0;
  size_t localProcedureCount_ = 0;
  bool isRefused_ = false;
};

std::optional<Plan> Planner::plan(const Program& program, bool isFromText) {
  char* start = scratch_.position();
  std::optional<Plan> plan =
      Writer(*this, loader_.levelFor(program), isFromText).write(convertAssignments(program, scratch_));
  scratch_.rewind(start);
  return plan;
}

const datum::plan::Site* Planner::siteAt(Location location, llvm::StringRef procedure) {
  const datum::plan::Site*& site = sites_[{location.raw, procedure.data()}];
  if (site) return site;
  for (const CodePlace& place : placesOf(location, procedure, sources_))
    site = new (lasting_) datum::plan::Site{keep(place.name), keep(place.position.path), place.position.line,
                                            place.position.column, site};
  return site;
}

const datum::RecordType* Planner::makeRecordType(const RecordTypeExpression& record) {
  return new (lasting_.Allocate<datum::RecordType>())
      datum::RecordType(keep(record.names()), record.fieldCount(), record.fields.size());
}

} // namespace trefoil::eval
