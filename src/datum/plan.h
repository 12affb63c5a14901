#pragma once

// A *plan* is code as data, which the library (trefoil walker) runs without any machine code being made. It
// is an ordinary structure on the heap, so it is freed like any other. It also has all that the compiler
// needs to make machine code of one of its procedures, once that has been called often.
//
// Each node is a vector that begins with its kind. The walker knows the kinds and the fields by number.

#include "datum/value.h"

namespace trefoil::datum::plan {

enum class Node : uint8_t { Constant, Local, If, Sequence, Let, Letrec, Lambda, Call };

// The fields. An If and a Sequence have just their parts.

/// If the value is that of an import, or the slot of a top-level variable, `Variable` is the compiler's
/// address for that variable. Otherwise it is 0.
struct Constant {
  enum : uint8_t { Value = 1, Variable };
};

/// One node stands for a variable wherever it is bound or used. None is ever assigned: that takes a cell.
struct Local {
  enum : uint8_t { Name = 1, Lambda /* that it is bound to, or False */ };
};

/// A Local and its value for each binding. A Letrec has only the Locals, since those know their lambdas.
struct Let {
  enum : uint8_t { Body = 1, FirstBinding };
};

struct Lambda {
  enum : uint8_t {
    CallsLeft = 1, ///< Before it is compiled.
    Compiled,      ///< A procedure with its machine code, or False.
    Captures,      ///< A vector of Locals.
    Clauses,       ///< A vector.
    Outer,         ///< The Lambda around it, or False.
    Name,          ///< Or False.
    Location,
    Level, ///< Of optimisation.
  };
};

/// This one has no kind.
struct Clause {
  enum : uint8_t { Body, HasRest, FirstParameter };
};

struct Call {
  enum : uint8_t {
    Site = 1, ///< The address of a Site.
    KeepsFrame,
    Location,
    Primitive, ///< The one that the operator stands in for, or False.
    Flonums,   ///< A bit for each operand that has always been one. False until the call is made.
    Operator,  ///< The operands follow.
  };
};

/// The fields of a procedure that is made from a Lambda. When that is compiled, only the code changes.
struct Closure {
  enum : uint8_t { Code, Lambda, FirstCaptured };
};

/// Where a call was written, as a datum::Site says for compiled code.
struct Site {
  const char* procedure = "";
  const char* file = ""; ///< Empty for what counts as part of the standard libraries.
  uint32_t line = 0;
  uint32_t column = 0;
  const Site* caller = nullptr;
};

} // namespace trefoil::datum::plan
