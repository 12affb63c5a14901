#include "scheme/tree/printer.h"

#include <llvm/ADT/Twine.h>

namespace trefoil::scheme {
namespace {

using llvm::cast;

class Printer {
public:
  Form topLevelForm(const Binding& binding) {
    if (!binding.variable) return formOf(*binding.value);
    return headed({"define", nameOf(*binding.variable)}, binding.value).from(binding.value->location);
  }

private:
  /// A variable of another unit goes by its symbol.
  Form nameOf(const Variable& variable) {
    if (variable.storage == Variable::Storage::Imported) return variable.exported->symbol.str();
    return names_.of(&variable, variable.name->text());
  }

  Form headed(std::vector<Form> head, Expressions rest) {
    Form form = Form::list(std::move(head));
    for (const Expression* expression : rest) form.add(formOf(*expression));
    return form;
  }

  /// Braces would copy the forms, which may be large.
  static std::vector<Form> pairOf(Form first, Form second) {
    std::vector<Form> both;
    both.push_back(std::move(first));
    both.push_back(std::move(second));
    return both;
  }

  static Expressions stepsOf(const Expression* const& body) {
    const auto* sequence = llvm::dyn_cast<Sequence>(body);
    return sequence ? sequence->steps : body;
  }

  Form parametersOf(const Clause& clause) {
    if (clause.hasRest && clause.parameters.size() == 1) return nameOf(*clause.parameters[0]);
    std::vector<Form> names;
    for (const Variable* parameter : clause.parameters) names.push_back(nameOf(*parameter));
    if (clause.hasRest) names.insert(names.end() - 1, ".");
    return Form::list(std::move(names));
  }

  Form lambdaForm(const Lambda& lambda) {
    if (lambda.clauses.size() == 1)
      return headed({"lambda", parametersOf(lambda.clauses[0])}, stepsOf(lambda.clauses[0].body));
    Form form = Form::list({"case-lambda"});
    for (const Clause& clause : lambda.clauses)
      form.add(headed({parametersOf(clause)}, stepsOf(clause.body)));
    return form;
  }

  template <typename Node> Form letForm(const char* keyword, const Node& let) {
    Form bindings = Form::list();
    for (const Binding& binding : let.bindings)
      bindings.add(headed({binding.variable ? nameOf(*binding.variable) : "_"}, binding.value));
    return headed(pairOf(keyword, std::move(bindings)), stepsOf(let.body));
  }

  Form callForm(const Call& call) {
    std::vector<Form> head;
    head.push_back(formOf(*call.callee));
    return headed(std::move(head), call.operands);
  }

  static Form recordTypeForm(const RecordTypeExpression& type) {
    Form form = Form::list({"record-type", type.name->text().str()});
    for (const Name field : type.fields) form.add(field->text().str());
    if (type.hasHiddenField) form.add("#<hidden>");
    return form;
  }

  Form formOf(const Expression& expression) { return shapeOf(expression).from(expression.location); }

  Form shapeOf(const Expression& expression) {
    switch (expression.kind) {
    case Expression::Kind::Constant: return constantForm(*cast<Constant>(expression).datum);
    case Expression::Kind::Reference: return nameOf(*cast<Reference>(expression).variable);
    case Expression::Kind::Assignment: {
      const auto& assignment = cast<Assignment>(expression);
      return headed({assignment.isDefinition ? "define" : "set!", nameOf(*assignment.variable)},
                    assignment.value);
    }
    case Expression::Kind::If: {
      const auto& branch = cast<If>(expression);
      return headed(pairOf("if", formOf(*branch.test)), {branch.consequent, branch.alternative});
    }
    case Expression::Kind::Lambda: return lambdaForm(cast<Lambda>(expression));
    case Expression::Kind::Call: return callForm(cast<Call>(expression));
    case Expression::Kind::PrimitiveCall: {
      const auto& call = cast<PrimitiveCall>(expression);
      return headed({"%" + infoOf(call.primitive).name.str()}, call.operands);
    }
    case Expression::Kind::Sequence: return headed({"begin"}, cast<Sequence>(expression).steps);
    case Expression::Kind::Let: return letForm("let", cast<Let>(expression));
    case Expression::Kind::Letrec:
      return letForm(cast<Letrec>(expression).isSequential ? "letrec*" : "letrec", cast<Letrec>(expression));
    case Expression::Kind::RecordType: return recordTypeForm(cast<RecordTypeExpression>(expression));
    }
    llvm_unreachable("every kind is handled");
  }

  UniqueNames names_;
};

} // namespace

std::string UniqueNames::of(const void* thing, llvm::StringRef name) {
  std::string& given = given_[thing];
  if (!given.empty()) return given;
  // The program itself may have a name such as x.2.
  given = name;
  while (counts_[given] != 0) given = (name + "." + llvm::Twine(++counts_[name])).str();
  counts_[given] = 1;
  return given;
}

void printProgram(const Program& program, llvm::raw_ostream& out, Observer* observer) {
  Printer printer;
  for (const Binding& binding : program.forms) printer.topLevelForm(binding).print(out, observer);
}

} // namespace trefoil::scheme
