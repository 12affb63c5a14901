#include "scheme/foreign/definitions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace trefoil::scheme {
namespace {

using foreign::Declaration;
using foreign::Type;

/// The optimiser knows the type of a result by its primitive.
Primitive callFor(const Type& result) {
  if (result.is(Type::Kind::Real)) return Primitive::ForeignCallForFlonum;
  const bool isSmall = result.is(Type::Kind::Integer) && result.size < sizeof(int64_t);
  return isSmall ? Primitive::ForeignCallForFixnum : Primitive::ForeignCall;
}

} // namespace

const Expression* ForeignDefinitions::runtime(const Builder& build, llvm::StringRef function,
                                              Expressions operands) {
  llvm::SmallVector<const Expression*> all{build.string(function)};
  llvm::append_range(all, operands);
  return build.primitive(Primitive::Runtime, all);
}

const Variable* ForeignDefinitions::parameter(llvm::StringRef name) {
  return session_.arena.make<Variable>(session_.names.intern(name));
}

const Expression* ForeignDefinitions::type(const Builder& build, const Type& type,
                                           llvm::StringRef exportedAs) {
  const size_t next = uses.types.size();
  const size_t index = exportedAs.empty() ? typeIndices_.try_emplace(&type, next).first->second : next;
  if (index == next) uses.types.push_back({&type, exportedAs.str()});
  return build.primitive(Primitive::ForeignType, build.index(index));
}

const Expression* ForeignDefinitions::indexOf(const Builder& build, const Declaration& declaration) {
  uses.symbols.push_back(declaration);
  return build.index(uses.symbols.size() - 1);
}

const Expression* ForeignDefinitions::address(const Builder& build, const Declaration& declaration) {
  return build.primitive(Primitive::ForeignVariable, indexOf(build, declaration));
}

const Expression* ForeignDefinitions::integer(const Builder& build, const llvm::APSInt& number) {
  if (number.isRepresentableByInt64() && datum::Value::fitsFixnum(number.getExtValue()))
    return build.word(datum::Value::fixnum(number.getExtValue()));
  return build.constant(*session_.arena.make<NumberSyntax>(
      NumberSyntax::SyntaxOf({}), session_.arena.copyText(llvm::toString(number, 10))));
}

const Expression* ForeignDefinitions::constant(const Builder& build, const Declaration& declaration) {
  if (const auto* real = std::get_if<double>(&declaration.value))
    return build.constant(*session_.arena.make<FlonumSyntax>(FlonumSyntax::SyntaxOf({}), *real));
  if (const auto* text = std::get_if<llvm::StringRef>(&declaration.value)) {
    if (llvm::json::isUTF8(*text)) return build.string(*text);
    return build.constant(*session_.arena.make<BytevectorSyntax>(BytevectorSyntax::SyntaxOf({}), *text));
  }
  const auto& number = std::get<llvm::APSInt>(declaration.value);
  const Type& given = *declaration.type;
  if (given.is(Type::Kind::Bool)) return build.word(datum::Value::boolean(!number.isZero()));
  if (!given.is(Type::Kind::Pointer)) return integer(build, number);
  if (number.isZero()) return build.word(datum::False);
  return runtime(build, "trefoilCCast", {type(build, *given.element), integer(build, number)});
}

const Expression* ForeignDefinitions::function(const Declaration& declaration) {
  const Type& signature = *declaration.type;
  llvm::SmallVector<const Variable*> parameters;
  llvm::SmallVector<const Expression*> operands{indexOf(build_, declaration)};
  while (parameters.size() < signature.parameters.size() + signature.isVariadic) {
    parameters.push_back(parameter("argument"));
    operands.push_back(build_.reference(parameters.back()));
  }
  return build_.lambda(parameters, build_.primitive(callFor(*signature.element), operands),
                       signature.isVariadic);
}

const Expression* ForeignDefinitions::access(const Type& record, const foreign::Field& field,
                                             const Variable* object, const Variable* value) {
  llvm::SmallVector<const Expression*> operands{build_.reference(object), type(build_, record),
                                                type(build_, *field.type), build_.index(field.offset),
                                                build_.index(field.firstBit << 8 | field.width)};
  if (value) operands.push_back(build_.reference(value));
  return runtime(build_, value ? "trefoilCSetField" : "trefoilCField", operands);
}

/// It takes no arguments, or one for each field.
const Expression* ForeignDefinitions::constructor(const Type& record) {
  const auto blank = [&] { return runtime(build_, "trefoilCNew", {type(build_, record), build_.index(1)}); };
  if (record.fields.empty() || record.fieldsOverlap) return build_.lambda({}, blank());
  const Variable* object = parameter("object");
  llvm::SmallVector<const Variable*> parameters;
  llvm::SmallVector<const Expression*> steps;
  for (const foreign::Field& field : record.fields) {
    parameters.push_back(parameter(field.name));
    steps.push_back(access(record, field, object, parameters.back()));
  }
  steps.push_back(build_.reference(object));
  const Expression* filled = build_.let(Binding{object, blank()}, build_.sequence(steps));
  return build_.caseLambda(
      {Clause{{}, false, blank()}, Clause{session_.arena.copy(parameters), false, filled}});
}

const Expression* ForeignDefinitions::procedure(const ForeignName& name, const Declaration* declaration) {
  using enum ForeignName::Role;
  if (declaration) return function(*declaration);
  if (name.role == Constructor) return constructor(*name.record);
  const Variable* object = parameter("object");
  if (name.role == Predicate)
    return build_.lambda(
        object, runtime(build_, "trefoilCPointsTo", {build_.reference(object), type(build_, *name.record)}));
  if (name.role == Accessor) return build_.lambda(object, access(*name.record, *name.field, object));
  const Variable* value = parameter("value");
  return build_.lambda({object, value}, access(*name.record, *name.field, object, value));
}

} // namespace trefoil::scheme
