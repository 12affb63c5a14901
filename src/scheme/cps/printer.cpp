// A body is printed as a row of forms, each of which has the rest of the row as its scope. What follows a
// call is printed after it, so that the text reads in the order of evaluation.

#include "scheme/cps/printer.h"

#include "scheme/tree/printer.h"

#include <map>

namespace trefoil::scheme::cps {
namespace {

using llvm::cast;

Location placeOf(const Site* site) {
  site = siteInUserCode(site);
  return site ? site->location : Location();
}

class Printer {
public:
  explicit Printer(const Module& module) : isFlat_(!module.procedures.empty()) {}

  Form procedureForm(const Procedure& procedure) {
    if (procedure.clauses.size() == 1) return clauseForm({"define"}, procedure.clauses.front());
    Form form = Form::list({"define-cases", valueForm(*procedure.self)});
    // The optimiser does not write the body of a clause that nothing calls.
    for (const Function& clause : procedure.clauses)
      if (clause.body && (clause.isLive || !isFlat_)) form.add(clauseForm({}, clause));
    return form;
  }

private:
  Form clauseForm(std::vector<Form> head, const Function& function) {
    std::vector<Form> signature{valueForm(*function.owner->self)};
    signature.push_back(names_.of(function.exit, "return"));
    for (const Value* parameter : function.parameters) {
      if (function.arity.hasRest && signature.size() == 2 + function.arity.required && !isFlat_)
        signature.emplace_back(".");
      signature.push_back(valueForm(*parameter));
    }
    head.push_back(Form::list(std::move(signature)));
    Form form = Form::list(std::move(head));
    addBody(form, function.body);
    return form;
  }

  Form valueForm(const Value& value) {
    switch (value.kind) {
    case Value::Kind::Word:
      if (value.word().isSymbol()) return "'" + value.name.str();
      return constantForm(WordSyntax{WordSyntax::SyntaxOf({}), value.word()});
    case Value::Kind::Flonum: return constantForm(FlonumSyntax{FlonumSyntax::SyntaxOf({}), value.flonum()});
    case Value::Kind::Datum: return constantForm(*value.datum);
    case Value::Kind::Primitive: return "%" + value.name.str();
    default: return names_.of(&value, value.name.empty() ? "t" : value.name);
    }
  }

  Form nameOf(const Continuation* continuation) { return names_.of(continuation, "k"); }

  Form application(std::vector<Form> head, llvm::ArrayRef<Value*> values) {
    for (const Value* value : values) head.push_back(valueForm(*value));
    return Form::list(std::move(head));
  }

  Form letForm(const Let& let) {
    std::vector<Form> call{"%" + infoOf(let.primitive).name.str()};
    for (const Operand& operand : let.operands) call.push_back(valueForm(*operand.value));
    return Form::list({"let", valueForm(*let.result), Form::list(std::move(call))}).from(placeOf(let.site));
  }

  Form callForm(const Call& call) {
    static constexpr const char* Styles[] = {"call", "call-known", "apply", "spread"};
    return application(
               {Styles[static_cast<size_t>(call.style)], valueForm(*call.callee.value), nameOf(call.target)},
               call.arguments)
        .from(placeOf(call.site));
  }

  Form branchForm(const Term* term) {
    if (llvm::isa<Jump>(term)) return jumpForm(*cast<Jump>(term));
    Form form = Form::list({"begin"});
    addBody(form, term);
    return form;
  }

  Form jumpForm(const Jump& jump) { return application({nameOf(jump.target)}, jump.arguments); }

  void addProcedures(Form& form, const Procedures& group) {
    for (const Procedure* procedure : membersFrom(group.first)) {
      if (isFlat_)
        form.add(
            Form::list({"let", valueForm(*procedure->self), application({"%closure"}, procedure->captured)})
                .from(placeOf(procedure->site)));
      else
        form.add(procedureForm(*procedure).from(placeOf(procedure->site)));
    }
  }

  void addContinuations(Form& form, const Continuations& group) {
    addBody(form, group.next);
    for (const Continuation* member : membersFrom(group.first)) {
      Form definition =
          Form::list({group.isLoop ? "loop" : "label", application({nameOf(member)}, member->parameters)});
      addBody(group.isLoop ? definition : form.add(definition), member->body);
      if (group.isLoop) form.add(std::move(definition));
    }
  }

  void addBody(Form& form, const Term* term) {
    switch (term->kind) {
    case Term::Kind::Let: return addBody(form.add(letForm(*cast<Let>(term))), cast<Let>(term)->next);
    case Term::Kind::Procedures:
      addProcedures(form, *cast<Procedures>(term));
      return addBody(form, cast<Procedures>(term)->next);
    case Term::Kind::Continuations: return addContinuations(form, *cast<Continuations>(term));
    case Term::Kind::Call: form.add(callForm(*cast<Call>(term))); return;
    case Term::Kind::Jump: form.add(jumpForm(*cast<Jump>(term))); return;
    case Term::Kind::If: {
      const auto& choice = *cast<If>(term);
      Form branches = Form::list({"if", valueForm(*choice.test)});
      branches.add(branchForm(choice.consequent));
      branches.add(branchForm(choice.alternative));
      const Let* test = choice.test->definition;
      form.add(std::move(branches).from(placeOf(test ? test->site : nullptr)));
      return;
    }
    case Term::Kind::Stop: return;
    }
  }

  const bool isFlat_;
  UniqueNames names_;
};

} // namespace

void printModule(const Module& module, llvm::raw_ostream& out, Observer* observer) {
  Printer printer(module);
  std::vector<Procedure*> procedures = module.procedures;
  if (const auto* group = llvm::dyn_cast<Procedures>(module.root); group && procedures.empty())
    llvm::append_range(procedures, membersFrom(group->first));
  // In the order of the source, and then those that have no place in it.
  std::multimap<uint32_t, const Procedure*> ordered;
  for (const Procedure* procedure : procedures) ordered.emplace(procedure->site->location.raw - 1, procedure);
  for (const auto& [place, procedure] : ordered)
    printer.procedureForm(*procedure).from(placeOf(procedure->site)).print(out, observer);
}

} // namespace trefoil::scheme::cps
