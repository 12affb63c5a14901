#pragma once

#include "scheme/expand/lists.h"
#include "scheme/tree/core.h"

namespace trefoil::scheme {

/// Makes nodes of the core language that all have one place. It copies the arrays that it is given.
class Builder {
public:
  Builder(Arena& arena, Location location, Location expanded = {})
      : arena_(arena), written_(location), location_(expanded.isValid() ? expanded : location) {}

  const Expression* constant(const Syntax& datum) const { return make<Constant>(&datum); }
  const Expression* word(datum::Value value) const { return constant(*makeWord(value, {}, arena_)); }
  const Expression* unspecified() const { return word(datum::Unspecified); }
  const Expression* index(size_t number) const { return word(datum::Value::fixnum(number)); }
  const Expression* string(llvm::StringRef text) const {
    return constant(*arena_.make<StringSyntax>(SyntaxOf<Syntax::Kind::String>({}), arena_.copyText(text)));
  }

  const Expression* reference(const Variable* variable) const { return make<Reference>(variable); }
  const Expression* assignment(const Variable* variable, const Expression* value, bool isDefinition) const {
    return make<Assignment>(variable, value, isDefinition);
  }
  const Expression* branch(const Expression* test, const Expression* consequent,
                           const Expression* alternative) const {
    return make<If>(test, consequent, alternative);
  }

  const Expression* caseLambda(llvm::ArrayRef<Clause> clauses, Name name = nullptr) const {
    return arena_.make<Lambda>(Lambda::ExpressionOf(written_), arena_.copy(clauses), name);
  }
  const Expression* lambda(llvm::ArrayRef<const Variable*> parameters, const Expression* body,
                           bool hasRest = false) const {
    return caseLambda({Clause{arena_.copy(parameters), hasRest, body}});
  }
  const Expression* call(const Expression* callee, Expressions operands) const {
    return make<Call>(callee, arena_.copy(operands));
  }
  const Expression* primitive(Primitive primitive, Expressions operands) const {
    return make<PrimitiveCall>(primitive, arena_.copy(operands));
  }

  const Expression* sequence(Expressions steps) const {
    if (steps.size() > 1) return make<Sequence>(arena_.copy(steps));
    return steps.empty() ? unspecified() : steps.front();
  }
  const Expression* let(llvm::ArrayRef<Binding> bindings, const Expression* body) const {
    return bindings.empty() ? body : make<Let>(arena_.copy(bindings), body);
  }
  const Expression* letrec(llvm::ArrayRef<Binding> bindings, const Expression* body,
                           bool isSequential) const {
    return bindings.empty() ? body : make<Letrec>(arena_.copy(bindings), body, isSequential);
  }
  const Expression* recordType(Name name, llvm::ArrayRef<Name> fields, bool hasHiddenField) const {
    return make<RecordTypeExpression>(name, arena_.copy(fields), hasHiddenField);
  }

private:
  template <typename Node, typename... Fields> const Expression* make(Fields... fields) const {
    return arena_.make<Node>(typename Node::ExpressionOf(location_), fields...);
  }

  Arena& arena_;
  Location written_;
  Location location_;
};

} // namespace trefoil::scheme
