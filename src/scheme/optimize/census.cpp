// A scope is counted before what it binds, and a procedure or continuation only once something refers to it.
// So one walk removes dead code with all that only it used, cycles included.

#include "scheme/optimize/census.h"

#include "scheme/cps/arities.h"

namespace trefoil::scheme::cps {
namespace {

using llvm::cast;

uint32_t count(Term*& term);

void resetUses(ValueList values) {
  for (Value* value : values) value->uses = 0;
}

void visit(Function& function) {
  function.isRecursive |= function.isActive;
  if (std::exchange(function.isLive, true)) return;
  resetUses(function.parameters);
  function.isActive = true;
  function.size = count(function.body);
  function.isActive = false;
}

void use(Value* value) {
  ++value->uses;
  if (!value->procedure) return;
  value->procedure->escapes = true;
  for (Function& clause : value->procedure->clauses) visit(clause);
}

uint32_t sizeOf(const Let& let) {
  if (let.primitive == Primitive::GuessFlonum) return 0;
  switch (infoOf(let.primitive).effect) {
  case Effect::Makes: return 2 + let.operands.size();
  case Effect::Checked:
  case Effect::Compare:
  case Effect::Acts: return 2;
  default: return 1;
  }
}

uint32_t countLet(Term*& term) {
  Let& let = *cast<Let>(term);
  let.result->uses = 0;
  const uint32_t rest = count(let.next);
  const Effect effect = infoOf(let.primitive).effect;
  if (let.result->uses == 0 &&
      llvm::is_contained({Effect::Pure, Effect::Test, Effect::Makes, Effect::Reads}, effect)) {
    term = let.next;
    return rest;
  }
  forEachUse(let, use);
  return rest + sizeOf(let);
}

template <typename Member, typename Predicate> void removeMembers(Member*& first, Predicate isDead) {
  for (Member** link = &first; *link;) {
    if (isDead(**link))
      *link = (*link)->sibling;
    else
      link = &(*link)->sibling;
  }
}

uint32_t countProcedures(Term*& term) {
  Procedures& group = *cast<Procedures>(term);
  for (Procedure* procedure : membersFrom(group.first)) {
    procedure->self->uses = 0;
    procedure->escapes = false;
    for (Function& clause : procedure->clauses) {
      clause.size = clause.calls = 0;
      clause.isLive = clause.isRecursive = false;
    }
  }
  uint32_t size = count(group.next);
  removeMembers(group.first, [](const Procedure& procedure) { return procedure.self->uses == 0; });
  for (const Procedure* procedure : membersFrom(group.first))
    for (const Function& clause : procedure->clauses) size += 2 + clause.size;
  if (!group.first) term = group.next;
  return size;
}

uint32_t countContinuations(Term*& term) {
  Continuations& group = *cast<Continuations>(term);
  auto waiting = membersFrom(group.first);
  const auto totalUses = [&] {
    uint64_t total = 0;
    for (const Continuation* member = group.first; member; member = member->sibling) total += member->uses;
    return total;
  };
  for (Continuation* member : waiting) member->uses = 0;
  uint32_t size = count(group.next);
  const uint64_t usesFromOutside = totalUses();
  const auto countIfUsed = [&](Continuation* member) {
    if (member->uses == 0) return false;
    resetUses(member->parameters);
    size += count(member->body);
    return true;
  };
  for (size_t before = 0; before != waiting.size();) {
    before = waiting.size();
    llvm::erase_if(waiting, countIfUsed);
  }
  group.isLoop = totalUses() != usesFromOutside;
  removeMembers(group.first, [](const Continuation& member) { return member.uses == 0; });
  if (!group.first) term = group.next;
  return size;
}

/// A call of a clause with a rest parameter stays as it is: the simplifier has to make the list.
void resolve(Call& call) {
  const Procedure* callee = call.callee.value->procedure;
  if (call.style != Call::Style::Plain || !callee) return;
  const std::optional<uint32_t> clause = clauseFor(*aritiesOf(*callee->self), call.arguments.size());
  if (!clause || callee->clauses[*clause].arity.hasRest) return;
  call.style = Call::Style::Known;
  call.clause = *clause;
}

uint32_t countCall(Call& call) {
  resolve(call);
  ++call.target->uses;
  call.callee.value->isCalled = true;
  llvm::for_each(call.arguments, use);
  const uint32_t size = 3 + call.arguments.size() / 2;
  Function* function = call.function();
  if (!function) {
    use(call.callee.value);
    return size;
  }
  ++call.callee.value->uses;
  ++function->calls;
  visit(*function);
  // Whoever copies this call will copy its callee too.
  const bool willBeCopied = !function->isRecursive && function->size <= SmallSize;
  return willBeCopied ? function->size : size;
}

uint32_t count(Term*& term) {
  switch (term->kind) {
  case Term::Kind::Let: return countLet(term);
  case Term::Kind::Procedures: return countProcedures(term);
  case Term::Kind::Continuations: return countContinuations(term);
  case Term::Kind::Call: return countCall(*cast<Call>(term));
  case Term::Kind::Jump:
    ++cast<Jump>(term)->target->uses;
    forEachUse(*term, use);
    return 0;
  case Term::Kind::If:
    forEachUse(*term, use);
    return 1 + count(cast<If>(term)->consequent) + count(cast<If>(term)->alternative);
  case Term::Kind::Stop: return 0;
  }
  llvm_unreachable("unknown term");
}

} // namespace

uint32_t takeCensus(Module& module) { return count(module.root); }

} // namespace trefoil::scheme::cps
