// Few numbers have a type that can be proved: they come out of vectors, from `read` or from unknown callers,
// and the product of a flonum and one of those may be complex. But programs give themselves away. Evidence
// starts at literals and indices, flows forward through variables, calls and fields, and passes from an
// operand to a neighbour that has none. Since a wrong guess costs only time, none of this has to be sound.

#include "scheme/optimize/guesses.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <deque>

namespace trefoil::scheme::cps {
namespace {

using llvm::dyn_cast;

Guess operator|(Guess left, Guess right) {
  return static_cast<Guess>(static_cast<uint8_t>(left) | static_cast<uint8_t>(right));
}

Guess guessFor(Type type) {
  if (type.mayBe(type::Fixnum) == type.mayBe(type::Flonum)) return Guess::None;
  return type.mayBe(type::Fixnum) ? Guess::Fixnum : Guess::Flonum;
}

bool takesOnlyIntegers(Primitive primitive) {
  return primitive == Primitive::Quotient || primitive == Primitive::Remainder ||
         primitive == Primitive::Modulo;
}

class Guesser {
public:
  void run(Module& module) {
    forEachTerm(*module.root, [&](const Term& term) { walk(term); });
    spread();
    // Flonums speak first: a fixnum literal beside a value says less about it.
    for (const Guess evidence : {Guess::Flonum, Guess::Fixnum})
      for (unsigned round = 0; round < MaxRounds && passToNeighbours(evidence); ++round) spread();
    for (const Let* let : operations_) {
      const Guess guess = combined(*let);
      let->result->guess = guess != Guess::None ? guess : hasFlonums_ ? Guess::Either : Guess::Fixnum;
    }
    for (Value* cell : cells_) cell->guess = contentsOf(cell)->guess;
  }

private:
  static constexpr unsigned MaxRounds = 8;

  struct Edge {
    Value* to;
    const Let* through = nullptr; ///< If it is an operation, whose result `to` is.
  };

  /// Stands for what is returned to a continuation, or kept in a variable's place or in a field.
  Value* contentsOf(const void* place, uint64_t index = 0) {
    Value*& value = contents_[{place, index}];
    if (!value) value = &storage_.emplace_back(Value{Value::Kind::Local});
    return value;
  }
  Value* receiverOf(Continuation& target, size_t index = 0) {
    return target.isReturn() ? contentsOf(&target) : target.parameters[index];
  }

  void flow(Value* from, Value* to, const Let* through = nullptr) {
    edges_[from].push_back({to, through});
    add(from, guessFor(from->type));
    if (from->guess != Guess::None) waiting_.push_back(from);
  }

  void add(Value* value, Guess evidence) {
    hasFlonums_ |= evidence == Guess::Flonum;
    Guess guess = value->guess | evidence;
    // A sum that starts at 0 is a flonum from its first step on.
    if (guess == Guess::Either && value->definition == nullptr && loopVariables_.contains(value) &&
        evidence != Guess::Either)
      guess = Guess::Flonum;
    if (const Guess proved = guessFor(value->type); proved != Guess::None) guess = proved;
    if (std::exchange(value->guess, guess) != guess && ++changes_[value] <= 4) waiting_.push_back(value);
  }

  static Guess guessOf(const Operand& operand) {
    const Guess proved = guessFor(operand.type);
    return proved != Guess::None ? proved : operand.value->guess;
  }

  static Guess combined(const Let& let) {
    if (takesOnlyIntegers(let.primitive)) return Guess::Fixnum;
    const Guess left = guessOf(let.operands[0]);
    const Guess right = guessOf(let.operands[1]);
    if (left == Guess::Flonum || right == Guess::Flonum) return Guess::Flonum;
    return left == Guess::None || right == Guess::None ? Guess::None : left | right;
  }

  void spread() {
    while (!waiting_.empty()) {
      Value* value = waiting_.pop_back_val();
      const auto found = edges_.find(value);
      if (found == edges_.end()) continue;
      for (const Edge edge : found->second) {
        if (!edge.through)
          add(edge.to, value->guess);
        else if (const Guess guess = combined(*edge.through);
                 std::exchange(edge.to->guess, guess) != guess && ++changes_[edge.to] <= 4)
          waiting_.push_back(edge.to);
      }
    }
  }

  bool passToNeighbours(Guess evidence) {
    for (const Let* let : operations_) {
      for (const size_t side : {0, 1}) {
        const Operand& other = let->operands[!side];
        // Programs write (* 2 x) and (< x 0) for any x, but seldom (+ x 1) for a flonum.
        const bool isVague = other.value->isFixnum() && hasFlonums_ &&
                             (other.value->bits == 0 || let->primitive == Primitive::Multiply ||
                              let->primitive == Primitive::Divide);
        if (guessOf(let->operands[side]) == Guess::None && guessOf(other) == evidence && !isVague)
          add(let->operands[side].value, evidence);
      }
    }
    return !waiting_.empty();
  }

  void walkLet(const Let& let) {
    const auto operand = [&](size_t index) { return let.operands[index].value; };
    add(let.result, guessFor(let.result->type));
    for (const auto [index, each] : llvm::enumerate(let.operands))
      if (operandType(let.primitive, index).is(type::Fixnum) || takesOnlyIntegers(let.primitive))
        add(each.value, Guess::Fixnum);
    if (isArithmetic(let.primitive) || isNumericComparison(let.primitive)) {
      operations_.push_back(&let);
      for (const Operand& each : let.operands) {
        add(each.value, guessFor(each.value->type));
        if (isArithmetic(let.primitive)) flow(each.value, let.result, &let);
      }
    }
    switch (let.primitive) {
    case Primitive::GuessFlonum: return add(operand(0), Guess::Flonum);
    case Primitive::MakeBox:
      cells_.push_back(let.result);
      loopVariables_.insert(contentsOf(let.result));
      return flow(operand(0), contentsOf(let.result));
    case Primitive::BoxSet:
    case Primitive::SlotSet: return flow(operand(1), contentsOf(operand(0)));
    case Primitive::BoxRef:
    case Primitive::SlotRef: return flow(contentsOf(operand(0)), let.result);
    case Primitive::ExpectAssigned: return flow(operand(0), let.result);
    case Primitive::RecordRef: return flow(contentsOf(operand(1), operand(2)->bits), let.result);
    case Primitive::RecordSet: return flow(operand(4), contentsOf(operand(1), operand(2)->bits));
    case Primitive::Record:
      for (size_t field = 1; field < let.operands.size(); ++field)
        flow(operand(field),
             contentsOf(operand(0), datum::Value::fixnum(static_cast<int64_t>(field) - 1).bits));
      return;
    default: return;
    }
  }

  void walk(const Term& term) {
    if (const auto* let = dyn_cast<Let>(&term)) {
      walkLet(*let);
    } else if (const auto* group = dyn_cast<Continuations>(&term); group && group->isLoop) {
      for (const Continuation* member : membersFrom(group->first))
        loopVariables_.insert_range(member->parameters);
    } else if (const auto* jump = dyn_cast<Jump>(&term)) {
      for (const auto [index, argument] : llvm::enumerate(jump->arguments))
        flow(argument, receiverOf(*jump->target, index));
    } else if (const auto* call = dyn_cast<Call>(&term); call && call->function()) {
      for (const auto [argument, parameter] : llvm::zip(call->arguments, call->function()->parameters))
        flow(argument, parameter);
      flow(receiverOf(*call->function()->exit), receiverOf(*call->target));
    }
  }

  std::vector<const Let*> operations_;
  std::vector<Value*> cells_;
  llvm::DenseMap<const Value*, llvm::SmallVector<Edge, 2>> edges_;
  llvm::DenseMap<std::pair<const void*, uint64_t>, Value*> contents_;
  llvm::DenseMap<const Value*, unsigned> changes_;
  llvm::DenseSet<const Value*> loopVariables_;
  std::deque<Value> storage_;
  llvm::SmallVector<Value*> waiting_;
  bool hasFlonums_ = false;
};

} // namespace

void guessNumbers(Module& module) { Guesser().run(module); }

} // namespace trefoil::scheme::cps
