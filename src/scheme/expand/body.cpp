#include "scheme/expand/body.h"

#include "scheme/expand/forms/forms.h"
#include "support/activity.h"

namespace trefoil::scheme {

using Storage = Variable::Storage;

void Body::scan(Forms forms) {
  for (const Syntax* form : forms) scanForm(*form);
}

void Body::scanForm(const Syntax& written) {
  const Expander::Nesting nesting(expander, written);
  if (!nesting) return;
  auto [form, head] = expander.expandMacros(written);
  if (isTopLevel_ && !head.isBound() && headOf(*form)) {
    if (scanDeclaration(*form)) return;
    // A portable program chooses its imports with this, before it has any.
    if (expander.environment.isKeyword(*headOf(*form), Keyword::CondExpand)) head = Keyword::CondExpand;
  }

  const Handler handler = head.keyword() ? handlerOf(*head.keyword()) : Handler();
  if (!handler.scan && !handler.splice) {
    addStep(nullptr, [this, form = form] { return expander.expand(*form); });
    endsWithExpression_ = true;
  } else if (const std::optional<Use> use = expander.parseUse(*form, *head.keyword())) {
    // An empty `begin` or `cond-expand` may end a body.
    endsWithExpression_ = handler.splice != nullptr;
    handler.splice ? scan(handler.splice(expander, *use)) : handler.scan(*this, *use);
  }
}

/// Takes an `import` or a `define-library`. Returns false for any other form.
bool Body::scanDeclaration(const Syntax& form) {
  const Environment& environment = expander.environment;
  if (environment.isKeyword(*headOf(form), Keyword::DefineLibrary)) {
    expander.session.libraries.define(expander, form);
    return true;
  }
  if (!environment.isKeyword(*headOf(form), Keyword::Import)) return false;
  if (const std::optional<Forms> parts = expander.expectList(form, "(import library ...)"))
    for (const Syntax* importSet : parts->drop_front())
      expander.session.libraries.import(expander, *importSet);
  return true;
}

std::vector<Binding> Body::finish() {
  TopLevel& top = expander.environment.top();
  const uint32_t end = top.now;
  std::vector<Binding> bindings;
  for (const Step& step : steps_) {
    if (isTopLevel_) {
      top.now = step.time;
      expander.resetWork();
    }
    const Expression* value = step.value();
    bindings.push_back(step.variable ? expander.initialize(step.variable, value) : Binding{nullptr, value});
  }
  top.now = end;
  return bindings;
}

void Body::addStep(Variable* variable, Deferred value) {
  TopLevel& top = expander.environment.top();
  steps_.push_back({variable, std::move(value), isTopLevel_ ? top.now++ : 0});
  if (variable && isTopLevel_ && top.isStandard) top.variables.push_back(variable);
}

void Body::addAssignment(const Identifier& name, const Variable* variable, Deferred value) {
  addStep(nullptr, [this, &name, variable, value = std::move(value)] {
    return expander.at(name).assignment(variable, expander.withName(value(), name.name),
                                        variable->storage == Storage::Live);
  });
}

Storage Body::storage() const { return isTopLevel_ ? expander.environment.top().storage : Storage::Local; }

void Body::bind(const Identifier& name, Meaning meaning, Origin origin) {
  if (isTopLevel_)
    expander.environment.top().bind(keyOf(name), meaning, origin, name.range, expander.arena);
  else
    expander.bindLocal(name, meaning, origin);
}

void Body::define(const Identifier& name, Deferred value) {
  const Entry* earlier = isTopLevel_ ? expander.environment.top().find(keyOf(name)) : nullptr;
  Variable* existing = earlier ? earlier->meaning.variable() : nullptr;
  if (existing && !earlier->isImported() && earlier->origin != Origin::RecordType) {
    existing->isAssigned = true;
    if (earlier->origin == Origin::Awaited) bind(name, existing, Origin::Definition);
    return addAssignment(name, existing, std::move(value));
  }

  Variable* variable = expander.makeVariable(name, storage());
  const Variable* hidden = existing && earlier->isImported() && !existing->foreign ? existing : nullptr;
  bind(name, variable, Origin::Definition);
  if (variable->storage != Storage::Live) {
    variable->hidden = hidden;
    return addStep(variable, std::move(value));
  }
  if (hidden)
    addAssignment(name, variable, [this, &name, hidden] { return expander.at(name).reference(hidden); });
  addAssignment(name, variable, std::move(value));
}

const Variable* Body::defineRecordType(const Identifier& name, const Expression* type) {
  if (storage() == Storage::Live) {
    const Variable* variable = defineTemporary(name.name->text(), [type] { return type; });
    define(name, [this, &name, variable] { return expander.at(name).reference(variable); });
    return variable;
  }
  Variable* variable = expander.makeVariable(name, storage());
  bind(name, variable, Origin::RecordType);
  addStep(variable, [type] { return type; });
  return variable;
}

const Variable* Body::defineTemporary(llvm::StringRef name, Deferred value) {
  Variable* variable = expander.makeTemporary(name);
  variable->storage = storage() == Storage::Live ? Storage::Global : storage();
  addStep(variable, std::move(value));
  return variable;
}

void Body::defineSyntax(const Identifier& name, Meaning meaning) { bind(name, meaning, Origin::Definition); }

const Expression* expandBody(Expander& expander, Forms forms, const Syntax& whole) {
  const Environment::Region region(expander.environment);
  expander.environment.openScope();
  Body body(expander);
  body.scan(forms);
  const std::vector<Binding> bindings = body.finish();
  // After an error, the form that would have been the expression may be missing.
  if (!body.endsWithExpression() && !expander.session.isCourse() && !expander.session.diagnostics.hasErrors())
    expander.report(forms.empty() ? whole : *forms.back(), msg::NoExpressionInBody);

  size_t definitionsEnd = bindings.size();
  while (definitionsEnd != 0 && !bindings[definitionsEnd - 1].variable) --definitionsEnd;
  llvm::SmallVector<const Expression*, 4> steps;
  for (const Binding& binding : llvm::drop_begin(bindings, definitionsEnd)) steps.push_back(binding.value);
  const Builder build = expander.at(whole);
  return build.letrec(llvm::ArrayRef(bindings).take_front(definitionsEnd), build.sequence(steps),
                      /*isSequential=*/true);
}

std::vector<Binding> expandTopLevel(Expander& expander, Forms forms) {
  const Activity activity(
      [&](llvm::raw_ostream& out) { describePlace(expander.session.sources, expander.latestPlace, out); });
  Body body(expander);
  for (const Syntax* form : forms) {
    expander.resetWork();
    body.scan(form);
  }
  return body.finish();
}

} // namespace trefoil::scheme
