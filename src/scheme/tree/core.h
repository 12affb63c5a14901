#pragma once

// The language that the expander leaves: no macros, no libraries, and every name resolved to its variable.
// All of it lives in an arena. Later passes build new nodes and never change these.

#include "scheme/tree/primitives.h"
#include "scheme/tree/syntax.h"

#include <optional>
#include <string>

namespace trefoil::scheme {

struct Expression;
struct ForeignName;
struct ForeignUses;
struct Lambda;

struct Arity {
  uint32_t required = 0;
  bool hasRest = false;

  bool accepts(size_t count) const { return hasRest ? count >= required : count == required; }
};

/// What is known of a top-level variable of the standard libraries, which are compiled ahead. A *unit* is one
/// such library and its object file.
struct Export {
  enum class Kind : uint8_t {
    Slot,       ///< A place that the unit fills when the program starts.
    Procedure,  ///< Defined as a Lambda and never assigned.
    RecordType, ///< Defined as a RecordTypeExpression and never assigned.
  };

  Kind kind;
  llvm::StringRef unit; ///< Such as "trefoil.lists" or "srfi.1".
  /// Unique over all units, such as "trefoil.lists:map". It names the slot or the static object.
  llvm::StringRef symbol;
  llvm::ArrayRef<Arity> clauses;
  /// No chain of tail calls leads from it to a procedure that it was given. So a call of it may keep the
  /// caller's frame, for backtraces, without breaking the promise of proper tail calls.
  bool isTailBounded = false;
  /// Its library does not export it under this name, so the name would mean nothing in a backtrace.
  bool isHelper = false;
  /// The primitive of the same name.
  std::optional<Primitive> primitive;
};

struct Variable {
  enum class Storage : uint8_t {
    Local,
    Global,   ///< Defined at the top level of this Program.
    Imported, ///< Of another unit.
    Live,     ///< Of the REPL or `eval`: a slot of the running process, which may still be Unassigned.
  };

  Name name;
  SourceRange range;
  Storage storage = Storage::Local;
  bool isAssigned = false; ///< By set!, or by a second definition.
  /// For Storage::Imported, and for Storage::Global when a unit is compiled.
  const Export* exported = nullptr;
  /// For a Storage::Global that hides an imported variable: that one, whose value it has until it is defined.
  const Variable* hidden = nullptr;
  uint64_t address = 0; ///< For Storage::Live.
  /// For a Storage::Global that a file of another language provides.
  const ForeignName* foreign = nullptr;
};

struct Expression {
  enum class Kind : uint8_t {
    Constant,
    Reference,
    Assignment,
    If,
    Lambda,
    Call,
    PrimitiveCall,
    Sequence,
    Let,
    Letrec,
    RecordType,
  };

  Kind kind;
  /// Always in a file that the user can open: what a standard macro wrote is placed at the macro's use.
  /// What the template of another macro wrote is in that Expansion, unless it is a Lambda.
  /// Invalid in the standard libraries. Under `eval` it is the start of an empty file.
  Location location;
};

template <Expression::Kind K> struct ExpressionOf : Expression {
  explicit ExpressionOf(Location location) : Expression{K, location} {}
  static bool classof(const Expression* expression) { return expression->kind == K; }
};

using Expressions = llvm::ArrayRef<const Expression*>;

struct Constant : ExpressionOf<Expression::Kind::Constant> {
  const Syntax* datum;
};

struct Reference : ExpressionOf<Expression::Kind::Reference> {
  const Variable* variable;
};

/// Never of Storage::Imported, but for one that a standard macro makes to a variable of its own library.
struct Assignment : ExpressionOf<Expression::Kind::Assignment> {
  const Variable* variable;
  const Expression* value;
  bool isDefinition = false; ///< Of a Storage::Live variable, which therefore need not have a value yet.
};

struct If : ExpressionOf<Expression::Kind::If> {
  const Expression* test;
  const Expression* consequent;
  const Expression* alternative;
};

struct Clause {
  llvm::ArrayRef<const Variable*> parameters; ///< With `hasRest`, the last is the list of the others.
  bool hasRest;
  const Expression* body;

  Arity arity() const { return {static_cast<uint32_t>(parameters.size() - hasRest), hasRest}; }
};

/// A case-lambda has any number of clauses, and a lambda one.
struct Lambda : ExpressionOf<Expression::Kind::Lambda> {
  llvm::ArrayRef<Clause> clauses;
  Name name = nullptr; ///< Of the variable that it was bound to where it was written, if any.
};

/// The operator is evaluated first, and then the operands from left to right.
struct Call : ExpressionOf<Expression::Kind::Call> {
  const Expression* callee;
  Expressions operands;
};

/// The primitive accepts this number of operands.
struct PrimitiveCall : ExpressionOf<Expression::Kind::PrimitiveCall> {
  Primitive primitive;
  Expressions operands;
};

struct Sequence : ExpressionOf<Expression::Kind::Sequence> {
  Expressions steps; ///< At least one.
};

struct Binding {
  const Variable* variable; ///< In a Letrec, null for an expression between definitions.
  const Expression* value;
};

struct Let : ExpressionOf<Expression::Kind::Let> {
  llvm::ArrayRef<Binding> bindings;
  const Expression* body;
};

struct Letrec : ExpressionOf<Expression::Kind::Letrec> {
  llvm::ArrayRef<Binding> bindings;
  const Expression* body;
  bool isSequential; ///< For letrec* and bodies.
};

/// One static type, however often this is evaluated. A define-record-type inside a procedure gets a new type
/// each time from a last, hidden field that holds a fresh object.
struct RecordTypeExpression : ExpressionOf<Expression::Kind::RecordType> {
  Name name;
  llvm::ArrayRef<Name> fields;
  bool hasHiddenField;

  size_t fieldCount() const { return fields.size() + hasHiddenField; }
  /// As a datum::RecordType has them, but for the last zero.
  std::string names() const {
    std::string text = name->text().str();
    for (const Name field : fields) (text += '\0') += field->text();
    return text;
  }
};

/// Finds the source of the small procedures of other units.
class InlineBodies {
public:
  virtual ~InlineBodies() = default;
  /// Null if there is none. The same variable always gives the same Lambda.
  virtual const Lambda* find(const Variable& imported) = 0;
};

/// All that goes into one module: a program with the user's libraries, a unit, or one input to `eval`.
struct Program {
  /// In the order of evaluation. Each variable is of Storage::Global and is bound once. The value of the last
  /// form is that of the program.
  llvm::ArrayRef<Binding> forms;
  llvm::StringRef unit; ///< Empty unless this is a unit.
  /// False for a unit, and for a file that holds only libraries.
  bool isRunnable = true;
  const ForeignUses* foreign = nullptr; ///< Null if it has nothing to do with other languages.
};

} // namespace trefoil::scheme
