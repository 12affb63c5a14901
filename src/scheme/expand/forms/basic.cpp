// Constants, variables and procedures.

#include "scheme/expand/forms/forms.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::scheme {

const Expression* expandQuote(Expander& expander, const Use& use) {
  return expander.at(use.form).constant(*use.operands[0]);
}

Forms spliceBegin(Expander& /*expander*/, const Use& use) { return use.operands; }

const Expression* expandSet(Expander& expander, const Use& use) {
  const Identifier* name = expander.expectIdentifier(*use.operands[0]);
  const Entry* entry = name ? expander.findVariable(*name) : nullptr;
  const Expression* value = expander.expand(*use.operands[1]);
  if (!entry) return value;

  Variable* variable = entry->meaning.variable();
  if (variable->foreign)
    return expander.session.libraries.foreign().assignment(expander, *name, *variable, value);
  // A unit that is finished has made constants of the variables that it did not know to be assigned.
  if (entry->isImported() || (variable->exported && !variable->isAssigned))
    expander.report(*name, msg::AssignedImport, name->name->text());
  else if (entry->origin == Origin::RecordType)
    expander.report(*name, msg::AssignedRecordType, name->name->text());
  else
    variable->isAssigned = true;
  return expander.at(use.form).assignment(variable, expander.withName(value, name->name),
                                          /*isDefinition=*/false);
}

const Expression* expandCExport(Expander& expander, const Use& use) {
  return expander.session.libraries.foreign().exportToC(expander, *use.operands[0],
                                                        expander.expand(*use.operands[1]));
}

const Expression* expandStandard(Expander& expander, const Use& use) {
  const Builder build = expander.at(use.form);
  const Identifier* name = expander.expectIdentifier(*use.operands[0]);
  if (!name) return build.unspecified();
  const Variable* variable = expander.session.libraries.courseMeaning(*name).variable();
  return variable ? build.reference(variable) : expander.reportExpected(*name, "the name of a primitive");
}

Formals parseFormals(Expander& expander, const Syntax& formals) {
  const ListShape shape = shapeOf(formals);
  if (!shape.tail) {
    expander.report(formals, msg::Circular);
    return {};
  }
  Formals parsed;
  for (const Syntax* element : firstElements(formals, shape.length, expander.arena))
    if (const Identifier* name = expander.expectIdentifier(*element)) parsed.names.push_back(name);
  if (const Identifier* rest = shape.isProper() ? nullptr : expander.expectIdentifier(*shape.tail)) {
    parsed.names.push_back(rest);
    parsed.hasRest = true;
  }
  return parsed;
}

llvm::SmallVector<const Variable*, 4> bindAll(Expander& expander, const Formals& formals) {
  llvm::SmallVector<const Variable*, 4> variables;
  for (const Identifier* name : formals.names) variables.push_back(expander.bindVariable(*name));
  return variables;
}

Clause expandClause(Expander& expander, const Formals& formals, Forms body, const Syntax& whole) {
  const llvm::SaveAndRestore inProcedure(expander.isInProcedure, true);
  const Environment::Region region(expander.environment);
  expander.environment.openScope();
  return {expander.arena.copy(bindAll(expander, formals)), formals.hasRest,
          expandBody(expander, body, whole)};
}

const Expression* expandLambda(Expander& expander, const Use& use) {
  const Formals formals = parseFormals(expander, *use.operands[0]);
  return expander.at(use.form).caseLambda(
      expandClause(expander, formals, use.operands.drop_front(), use.form));
}

const Expression* expandCaseLambda(Expander& expander, const Use& use) {
  llvm::SmallVector<Clause, 4> clauses;
  for (const Syntax* clause : use.operands)
    if (const std::optional<Forms> parts = expander.expectList(*clause, "a clause (parameters body ...)", 2))
      clauses.push_back(
          expandClause(expander, parseFormals(expander, *parts->front()), parts->drop_front(), *clause));
  return expander.at(use.form).caseLambda(clauses);
}

void scanDefine(Body& body, const Use& use) {
  Expander& expander = body.expander;
  const auto* header = llvm::dyn_cast<PairSyntax>(use.operands[0]);
  const Identifier* name = expander.expectIdentifier(header ? *header->car : *use.operands[0]);
  if (!name) return;
  body.define(*name, [&expander, use, header] {
    const Forms rest = use.operands.drop_front();
    if (header ? rest.empty() : rest.size() != 1) return expander.reportMalformed(use.form, use.keyword);
    if (!header) return expander.expand(*rest[0]);
    const Expander::Nesting nesting(expander, use.form);
    return expander.at(use.form).caseLambda(
        expandClause(expander, parseFormals(expander, *header->cdr), rest, use.form));
  });
}

} // namespace trefoil::scheme
