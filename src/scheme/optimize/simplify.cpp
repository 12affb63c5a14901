// One walk over the old terms writes the new ones. Nothing is written before it is known to be needed: a
// continuation waits until all jumps to it are written, and if there is only one, its body takes that jump's
// place.

#include "scheme/optimize/simplify.h"

#include "scheme/cps/arities.h"
#include "scheme/optimize/expansions.h"
#include "scheme/optimize/fold.h"
#include "scheme/optimize/instances.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::scheme::cps {

/// What becomes of a continuation.
struct Label {
  Continuation* result;
  Facts facts;
  const Continuation* source = nullptr; ///< Null for the return of the function being written.
  Scope* scope = nullptr;
  bool isLoop = false;
  bool isWritten = false;
  std::optional<Facts> outerFacts; ///< Those where it is defined.
  unsigned uses = 0;
  Term** onlyJump = nullptr;
  llvm::SmallVector<Type, 2> types;
};

namespace {

using llvm::cast;
using llvm::dyn_cast;
using Arguments = llvm::SmallVector<Value*, 4>;

/// Whether the body is no more than a jump, or a choice between two.
bool isTiny(const Continuation& continuation) {
  const auto* choice = dyn_cast<If>(continuation.body);
  if (!choice) return llvm::isa<Jump>(continuation.body);
  return llvm::isa<Jump>(choice->consequent) && llvm::isa<Jump>(choice->alternative);
}

class Simplifier {
public:
  Simplifier(Round round, FindImport findImport, Arena& arena)
      : round_(round), findImport_(findImport), out_(arena), facts_(arena) {}

  void run(Module& module) {
    const Term* old = module.root;
    out_.moveTo(&module.root);
    rewrite(old, scopes_.emplace_back());
    while (Function* function = instances_.next()) {
      module.latestPlace = function->owner->site->location;
      writeFunction(*function);
    }
    module.latestPlace = {};
  }

private:
  void writeFunction(Function& function) {
    const Instance& instance = *instances_.of(*function.owner->self);
    source_ = &instance.source->clauses[&function - function.owner->clauses.data()];
    size_ = source_->size;
    const Procedure::Place place = function.owner->place;
    heat_ = place == Procedure::Place::Step                            ? Heat::Once
            : place == Procedure::Place::Inner || source_->isRecursive ? Heat::Loop
                                                                       : Heat::Unknown;
    facts_ = instance.facts;
    Scope& scope =
        scopes_.emplace_back(Scope{.parent = instance.scope, .copyDepth = instance.scope->copyDepth});
    function.parameters = out_.localsLike(source_->parameters);
    if (function.arity.hasRest) function.parameters.back()->type = type::Pair | type::Null;
    scope.bind(source_->parameters, function.parameters);
    scope.bind(source_->exit, labels_.emplace_back(Label{function.exit, facts_}));
    out_.moveTo(&function.body);
    rewrite(source_->body, scope);
  }

  // Terms.

  void rewrite(const Term* term, Scope& scope) {
    while (out_.isOpen()) {
      switch (term->kind) {
      case Term::Kind::Let: {
        const Let& let = *cast<Let>(term);
        const auto operands =
            llvm::map_to_vector<4>(let.operands, [&](Operand each) { return scope.imageOf(each.value); });
        scope.bind(let.result, apply(let.primitive, operands, scope.imageOf(let.site, out_.arena())));
        term = let.next;
        break;
      }
      case Term::Kind::Procedures:
        instances_.declare(*cast<Procedures>(term), scope, facts_);
        term = cast<Procedures>(term)->next;
        break;
      case Term::Kind::Continuations: return rewriteGroup(*cast<Continuations>(term), scope);
      case Term::Kind::Call: return rewriteCall(*cast<Call>(term), scope);
      case Term::Kind::Jump:
        return jump(scope.labelOf(cast<Jump>(term)->target), scope.imagesOf(cast<Jump>(term)->arguments));
      case Term::Kind::If: return rewriteIf(*cast<If>(term), scope);
      case Term::Kind::Stop: out_.add<Stop>(); return;
      }
    }
  }

  Value* apply(Primitive primitive, llvm::ArrayRef<Value*> operands, const Site* site) {
    Term** before = out_.hole();
    Value* result = Folder(out_, facts_, site).apply(primitive, operands);
    if (out_.hole() != before) instances_.want(operands);
    return result;
  }

  void rewriteIf(const If& old, Scope& scope) {
    Value* test = scope.imageOf(old.test);
    std::array<const Term*, 2> sides{old.consequent, old.alternative};
    while (test->definition && test->definition->primitive == Primitive::Not) {
      test = test->definition->operands[0].value;
      std::swap(sides[0], sides[1]);
    }
    if (const std::optional<bool> truth = facts_.truthOf(*test)) return rewrite(sides[!*truth], scope);
    If* choice = out_.add<If>(test);
    const Facts before = facts_;
    for (const bool isTrue : {true, false}) {
      facts_ = before;
      facts_.assume(*test, isTrue);
      out_.moveTo(isTrue ? &choice->consequent : &choice->alternative);
      rewrite(sides[!isTrue], scope);
    }
  }

  // Continuations.

  void rewriteGroup(const Continuations& old, Scope& scope) {
    Continuations* group = out_.add<Continuations>(nullptr, old.isLoop);
    llvm::SmallVector<Label*, 2> labels;
    for (const Continuation* source : membersFrom(old.first)) {
      labels.push_back(
          &labels_.emplace_back(Label{out_.continuation({}), facts_, source, &scope, old.isLoop}));
      scope.bind(source, *labels.back());
    }
    rewrite(old.next, scope);
    const Heat outerHeat = heat_;
    for (bool isDone = false; !std::exchange(isDone, true);) {
      for (Label* label : labels) {
        if (label->uses == 0 || std::exchange(label->isWritten, true)) continue;
        heat_ = old.isLoop ? Heat::Loop : outerHeat;
        writeContinuation(*label, *group);
        isDone = false;
      }
    }
    heat_ = outerHeat;
  }

  void writeContinuation(Label& label, Continuations& group) {
    const Continuation& source = *label.source;
    Scope& scope = source.caller ? scopes_.emplace_back(label.scope->inner()) : *label.scope;
    if (source.caller) scope.caller = label.scope->imageOf(source.caller, out_.arena());
    facts_ = label.facts;
    if (label.onlyJump) {
      scope.bind(source.parameters, cast<Jump>(*label.onlyJump)->arguments);
      out_.moveTo(label.onlyJump);
    } else {
      Continuation& result = *label.result;
      result.parameters = out_.localsLike(source.parameters);
      for (auto [parameter, type] : llvm::zip(result.parameters, label.types)) parameter->type = type;
      scope.bind(source.parameters, result.parameters);
      result.sibling = std::exchange(group.first, &result);
      out_.moveTo(&result.body);
    }
    rewrite(source.body, scope);
  }

  /// Notes one more way to a label, with arguments of these types.
  void arrive(Label& label, llvm::ArrayRef<Type> types) {
    if (label.onlyJump) instances_.want(cast<Jump>(*std::exchange(label.onlyJump, nullptr))->arguments);
    const bool isFirst = label.uses++ == 0;
    if (label.isLoop || !label.source) return;
    if (isFirst) label.types.assign(types.begin(), types.end());
    if (isFirst)
      label.outerFacts = std::exchange(label.facts, facts_);
    else if (!label.facts.meet(facts_))
      label.facts = *label.outerFacts;
    for (auto [type, other] : llvm::zip(label.types, types)) type = type | other;
  }

  /// A choice that is still open is not copied into the copy of another, since each would double the code.
  bool copyTiny(const Label& label, llvm::ArrayRef<Value*> arguments) {
    Scope& scope = scopes_.emplace_back(label.scope->inner());
    scope.bind(label.source->parameters, arguments);
    const auto* choice = dyn_cast<If>(label.source->body);
    const bool isOpen = choice && !facts_.truthOf(*scope.imageOf(choice->test));
    if (isOpen && isCopyingChoice_) return false;
    const llvm::SaveAndRestore copying(isCopyingChoice_, isCopyingChoice_ || isOpen);
    rewrite(label.source->body, scope);
    return true;
  }

  void jump(Label& label, llvm::ArrayRef<Value*> arguments) {
    const bool isJoin = label.source && !label.isLoop;
    if (isJoin && isTiny(*label.source) && copyTiny(label, arguments)) return;
    arrive(label, llvm::map_to_vector<4>(arguments, [&](const Value* each) { return facts_.typeOf(*each); }));
    if (isJoin && label.uses == 1)
      label.onlyJump = out_.hole();
    else
      instances_.want(arguments);
    out_.jump(label.result, arguments);
  }

  /// Skips continuations that only hand their value on, which finds more tail calls.
  static Label& finalTarget(Label& label) {
    const auto* jump = label.source ? dyn_cast<Jump>(label.source->body) : nullptr;
    if (!jump || jump->arguments != label.source->parameters) return label;
    Label& next = label.scope->labelOf(jump->target);
    return next.isLoop ? label : finalTarget(next);
  }

  // Calls.

  void rewriteCall(const Call& old, Scope& scope) {
    Arguments arguments = scope.imagesOf(old.arguments);
    Call call = old;
    call.callee.value = scope.imageOf(old.callee.value);
    call.arguments = arguments;
    if (const Term* expansion = expand(call, facts_, out_.arena())) return rewrite(expansion, scope);
    call.site = scope.imageOf(old.site, out_.arena());
    if (call.style == Call::Style::Plain && !chooseClause(call)) return;
    Label& target = finalTarget(scope.labelOf(call.target));
    if (call.style == Call::Style::Known && inlineCall(call, target, scope)) return;

    if (Function* function = call.function())
      instances_.want(*function);
    else
      instances_.want(call.callee.value);
    instances_.want(call.arguments);
    Value* callee = call.callee.value;
    out_.add<Call>(call.style, call.clause, Operand{callee, facts_.typeOf(*callee)},
                   out_.arena().copy(call.arguments), target.result, call.site);
    facts_.learn(*callee, type::Procedure);
    arrive(target, {type::Any});
  }

  /// Makes the call known, if its callee is. Returns false if it has written an error in its place.
  bool chooseClause(Call& call) {
    const std::optional<Arities> arities = aritiesOf(*call.callee.value);
    if (!arities) return true;
    const std::optional<uint32_t> clause = clauseFor(*arities, call.arguments.size());
    if (!clause) {
      writeCountFault(out_, *call.callee.value, out_.fixnum(std::ssize(call.arguments)), call.site);
      return false;
    }
    call.style = Call::Style::Known;
    call.clause = *clause;
    if (const Arity arity = (*arities)[*clause]; arity.hasRest) {
      Arguments arguments(call.arguments.take_front(arity.required));
      arguments.push_back(apply(Primitive::List, call.arguments.drop_front(arity.required), call.site));
      call.arguments = out_.arena().copy(arguments);
    }
    return true;
  }

  bool inlineCall(const Call& call, Label& target, const Scope& scope) {
    Value* callee = call.callee.value;
    const Instance* instance = instances_.of(*callee);
    const Procedure* source = instance                              ? instance->source
                              : round_.level >= Inlining::Libraries ? findImport_(*callee)
                                                                    : nullptr;
    if (!source) return false;
    const Function& body = source->clauses[call.clause];
    const CallContext context{.arguments = call.arguments,
                              .isImport = !instance,
                              .isOnlyUse = instance && source->self->uses == 1 && !source->escapes &&
                                           instance->scope->copyDepth == scope.copyDepth,
                              .heat = heat_,
                              .isSelfCall = &body == source_,
                              .copyDepth = scope.copyDepth,
                              .repeats = scope.repeatsOf(body),
                              .callerSize = size_};
    const Verdict verdict = judge(body, context, round_);
    if (verdict == Verdict::Call) return false;
    if (verdict == Verdict::Copy || source->place != Procedure::Place::Inner) size_ += body.size;
    Scope& inner = scopes_.emplace_back(Scope{instance ? instance->scope : nullptr, call.site, &scope, &body,
                                              scope.copyDepth + (verdict == Verdict::Copy)});
    if (!instance) inner.bind(source->self, callee);
    inner.bind(body.parameters, call.arguments);
    inner.bind(body.exit, target);
    rewrite(body.body, inner);
    return true;
  }

  const Round round_;
  const FindImport findImport_;
  Builder out_;
  Facts facts_;
  std::deque<Scope> scopes_;
  std::deque<Label> labels_;
  Instances instances_{out_};
  // Of the function that is being written.
  const Function* source_ = nullptr;
  uint32_t size_ = 0;
  Heat heat_ = Heat::Once;
  bool isCopyingChoice_ = false;
};

} // namespace

void simplify(Module& module, Round round, FindImport findImport, Arena& arena) {
  Simplifier(round, findImport, arena).run(module);
}

} // namespace trefoil::scheme::cps
