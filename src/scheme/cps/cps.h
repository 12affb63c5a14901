#pragma once

// Continuation-passing style, after Kennedy's "Compiling with Continuations, Continued". Every intermediate
// result has a name, and so has every place that control can go on at. Continuations are not values: one is
// used only inside the procedure that binds it, so it becomes a basic block, or the procedure's return.
//
// All of it lives in an arena. The fields marked "census" are set by takeCensus.

#include "scheme/cps/types.h"
#include "scheme/tree/core.h"

#include <llvm/ADT/SmallVectorExtras.h>

#include <vector>

namespace trefoil::scheme::cps {

struct Term;
struct Let;
struct Procedure;

/// Where an operation was written, for backtraces.
struct Site {
  llvm::StringRef procedure;
  Location location;
  const Site* caller = nullptr; ///< Set if the procedure has been inlined.
  bool callsBack = false;       ///< A standard library calls a procedure that it was given.
};

/// What was inlined from a standard library counts as written where that was called. Null if there is no such
/// site.
inline const Site* siteInUserCode(const Site* site) {
  while (site && !site->location.isValid()) site = site->caller;
  return site;
}

/// The kinds of number that a value is likely to be. Code is right for any, and quick for these.
enum class Guess : uint8_t { None = 0, Fixnum = 1, Flonum = 2, Either = 3 };

struct Value {
  enum class Kind : uint8_t {
    Local,      ///< A parameter, the result of a Let, or a procedure of this module.
    Word,       ///< `bits`. A symbol also has its `name`.
    Flonum,     ///< `bits` are those of the double.
    Datum,      ///< `datum`: a literal that takes memory.
    Slot,       ///< The place of `variable`, which starts out with `datum` if that is set.
    Import,     ///< The procedure that `variable` is, in another unit.
    RecordType, ///< Either `record` or that of `variable`. With both, this unit exports it.
    External,   ///< The object of the runtime that has this `name`.
    Primitive,  ///< `bits` is a primitive that calls procedures. Only the operator of a Call.
  };

  Kind kind;
  Guess guess = Guess::None;
  Type type = type::Any;
  uint32_t uses = 0;     ///< Census.
  bool isCalled = false; ///< Census.
  llvm::StringRef name;
  uint64_t bits = 0;
  const Syntax* datum = nullptr;
  const Variable* variable = nullptr;
  const RecordTypeExpression* record = nullptr;
  Procedure* procedure = nullptr;  ///< If it names one.
  const Let* definition = nullptr; ///< If it is the result of one.

  bool isLocal() const { return kind == Kind::Local; }
  bool isFixnum() const { return kind == Kind::Word && word().isFixnum(); }
  /// Set for the procedures of the standard libraries.
  const Export* exported() const;
  datum::Value word() const { return {bits}; }
  double flonum() const { return std::bit_cast<double>(bits); }
};

using ValueList = llvm::MutableArrayRef<Value*>;

struct Continuation {
  ValueList parameters;
  Term* body = nullptr; ///< Null for the return of a procedure.
  Continuation* sibling = nullptr;
  const Site* caller = nullptr; ///< Set if it has just been a procedure: where that was called.
  uint32_t uses = 0;            ///< Census.

  bool isReturn() const { return body == nullptr; }
};

/// One clause of a procedure.
struct Function {
  ValueList parameters;
  Arity arity;
  Continuation* exit;
  Term* body;
  Procedure* owner;
  // Census.
  uint32_t size = 0;
  uint32_t calls = 0;
  bool isLive = false;
  bool isActive = false;    ///< While it is being counted.
  bool isRecursive = false; ///< Each cycle of references has one such function.
};

struct Procedure {
  enum class Place : uint8_t {
    Inner,
    TopLevel,
    Step, ///< Holds top-level forms, and so runs once.
  };

  Value* self;
  const Site* site;
  Place place;
  const Export* exported = nullptr;
  llvm::MutableArrayRef<Function> clauses;
  Procedure* sibling = nullptr;
  bool escapes = false; ///< Census: it is used other than by a call whose clause is known.
  // After closure conversion. A procedure without a closure is static, and its `self` is a constant.
  bool hasClosure = false;
  ValueList captured; ///< What the closure holds, as the place that makes it names it.
};

inline const Export* Value::exported() const {
  return kind == Kind::Import ? variable->exported : procedure ? procedure->exported : nullptr;
}

struct Term {
  enum class Kind : uint8_t { Let, Procedures, Continuations, Call, Jump, If, Stop };

  Kind kind;
};

template <Term::Kind K> struct TermOf : Term {
  TermOf() : Term{K} {}
  static bool classof(const Term* term) { return term->kind == K; }
};

/// A value, and what is known of it where it is used.
struct Operand {
  Value* value;
  Type type;
};

struct Let : TermOf<Term::Kind::Let> {
  Primitive primitive;
  /// For an operation on a record: its type has been checked before. For making a cell: see findPrivateCells.
  bool isProved;
  Value* result;
  llvm::MutableArrayRef<Operand> operands;
  const Site* site;
  Term* next;
};

/// They can refer to each other. After closure conversion, this makes their closures.
struct Procedures : TermOf<Term::Kind::Procedures> {
  Procedure* first;
  Term* next;
};

struct Continuations : TermOf<Term::Kind::Continuations> {
  Continuation* first;
  bool isLoop; ///< Whether they jump to each other. Only jumps lead to those that do.
  Term* next;
};

struct Call : TermOf<Term::Kind::Call> {
  enum class Style : uint8_t {
    Plain,
    Known,  ///< Of one `clause`, with an argument for each of its parameters.
    Apply,  ///< The last argument is a list of further ones.
    Spread, ///< The only argument is a procedure's result, which may stand for any number of values.
  };

  Style style;
  uint32_t clause;
  Operand callee;
  ValueList arguments;
  Continuation* target;
  const Site* site;

  /// Null unless the call is known, and of a procedure of this module.
  Function* function() const {
    return style == Style::Known && callee.value->procedure ? &callee.value->procedure->clauses[clause]
                                                            : nullptr;
  }
};

struct Jump : TermOf<Term::Kind::Jump> {
  Continuation* target;
  ValueList arguments;
};

struct If : TermOf<Term::Kind::If> {
  Value* test;
  Term* consequent;
  Term* alternative;
};

/// Follows a primitive that never returns.
struct Stop : TermOf<Term::Kind::Stop> {};

struct Module {
  /// The top-level procedures, then a Let that exports some. The first is the body, or #f if there is none.
  Term* root;
  /// What the module defines besides procedures: its slots and its exported record types.
  std::vector<Value*> statics;
  /// After closure conversion: all procedures, none of which has a free variable.
  std::vector<Procedure*> procedures;
  Location latestPlace; ///< Of the procedure that the simplifier is writing, for the report of a crash.

  Let& exports() const {
    const auto* group = llvm::dyn_cast<Procedures>(root);
    return *llvm::cast<Let>(group ? group->next : root);
  }
};

/// The members of a group, from its first.
template <typename Member> llvm::SmallVector<Member*, 4> membersFrom(Member* first) {
  llvm::SmallVector<Member*, 4> members;
  for (; first; first = first->sibling) members.push_back(first);
  return members;
}

/// Calls `visit` with each place that holds a term directly inside this one, but for procedures' bodies.
template <typename Visitor> void forEachChild(Term& term, Visitor visit) {
  if (auto* let = llvm::dyn_cast<Let>(&term)) {
    visit(let->next);
  } else if (auto* procedures = llvm::dyn_cast<Procedures>(&term)) {
    visit(procedures->next);
  } else if (auto* group = llvm::dyn_cast<Continuations>(&term)) {
    visit(group->next);
    for (Continuation* member = group->first; member; member = member->sibling) visit(member->body);
  } else if (auto* choice = llvm::dyn_cast<If>(&term)) {
    visit(choice->consequent);
    visit(choice->alternative);
  }
}

/// Calls `visit` with this term and all inside it, the live clauses of procedures included.
template <typename Visitor> void forEachTerm(Term& term, const Visitor& visit) {
  visit(term);
  if (const auto* group = llvm::dyn_cast<Procedures>(&term))
    for (const Procedure* procedure = group->first; procedure; procedure = procedure->sibling)
      for (const Function& clause : procedure->clauses)
        if (clause.isLive) forEachTerm(*clause.body, visit);
  forEachChild(term, [&](Term* child) { forEachTerm(*child, visit); });
}

/// Calls `visit` with each place where the term itself uses a value.
template <typename Visitor> void forEachUse(Term& term, Visitor visit) {
  if (auto* let = llvm::dyn_cast<Let>(&term)) {
    for (Operand& operand : let->operands) visit(operand.value);
  } else if (auto* call = llvm::dyn_cast<Call>(&term)) {
    visit(call->callee.value);
    for (Value*& argument : call->arguments) visit(argument);
  } else if (auto* jump = llvm::dyn_cast<Jump>(&term)) {
    for (Value*& argument : jump->arguments) visit(argument);
  } else if (auto* choice = llvm::dyn_cast<If>(&term)) {
    visit(choice->test);
  }
}

} // namespace trefoil::scheme::cps
