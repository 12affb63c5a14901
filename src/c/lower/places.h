#pragma once

#include "c/lower/function_lowering.h"

namespace trefoil::c {

/// What an lvalue designates.
struct Place {
  QualType type;
  ir::Address address;                       ///< For a bit-field, that of its unit.
  std::optional<ir::Variables::Id> variable; ///< In place of an address.
  const Field* bitField = nullptr;
  AccessPath path;
};

/// Also takes a value that is not an lvalue, and puts it in a temporary.
Place emitPlace(FunctionLowering& state, const Expr& expr);
Place placeOfGlobal(FunctionLowering& state, const Symbol& symbol);
Place placeOfMember(FunctionLowering& state, const Place& record, const Field& field);

llvm::Value* load(FunctionLowering& state, const Place& place);
/// Returns the value that the place then holds, which differs for a bit-field.
llvm::Value* store(FunctionLowering& state, const Place& place, llvm::Value* value);

} // namespace trefoil::c
