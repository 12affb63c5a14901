#pragma once

// The signature of a builtin is its result and then its parameters, separated by spaces. A type is spelled
//
//     ["k" for const] ["w" for volatile] [the lanes of a vector] ["u" for unsigned] letter {"*"}
//
//     v void    ! void, and never returns    b _Bool    c char    s short    i int    l long    x long long
//     z size_t    f float    d double    e long double    V va_list    T the family's type    C complex T
//
// A parameter that begins with `[` may be left out, and `...` stands for any further arguments. One that
// ends in `:` is a constant; a number after that is its greatest value, and `scale`, `rounding` and
// `exceptions` name the sets of values that x86 has for those purposes.
//
// A generic builtin has one parameter `?kind`, where the kinds are listed in signature.cpp. Then
//
//     G that argument's type, or for `?kind*` the type of the value that it points to    E the element of G
//     S G, with no conversion    D what is added to a G

#include "c/check/builtins/call.h"

namespace trefoil::c {

/// It has no prototype unless the signature fixes the number and the types of the arguments.
QualType typeOfBuiltin(TypeTable& types, const BuiltinInfo& info);

/// Does what the builtin's prototype left undone: gives a generic call its type, converts its arguments, and
/// folds those that have to be constants.
bool applySignature(BuiltinCall& call);

} // namespace trefoil::c
