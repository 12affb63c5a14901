#include "c/lex/literals.h"
#include "c/preprocess/predefined/definitions.h"
#include "target/c_types.h"

namespace trefoil::c {
namespace {

using llvm::StringRef;

struct IntegerType {
  StringRef spelling;
  StringRef width;
  StringRef maximum;
  StringRef suffix;
  StringRef lengthModifier; ///< In a format.

  bool isSigned() const { return !spelling.contains("unsigned"); }
};
constexpr IntegerType SignedTypes[] = {{"signed char", "8", "127", "", "hh"},
                                       {"short", "16", "32767", "", "h"},
                                       {"int", "32", "2147483647", "", ""},
                                       {"long int", "64", "9223372036854775807L", "L", "l"}};
constexpr IntegerType UnsignedTypes[] = {{"unsigned char", "8", "255", "", "hh"},
                                         {"unsigned short", "16", "65535", "", "h"},
                                         {"unsigned int", "32", "4294967295U", "U", ""},
                                         {"long unsigned int", "64", "18446744073709551615UL", "UL", "l"}};
enum Rank : uint8_t { Char, Short, Int, Long };

/// Defines the macros that tell of one integer type under one name, such as INT_LEAST8.
class IntegerMacros {
public:
  IntegerMacros(Definitions& macros, const IntegerType& type, StringRef family, StringRef bits = "")
      : macros_(macros), type_(type), family_(family), bits_(bits) {}

  IntegerMacros& maximum() { return add("_MAX__", type_.maximum); }
  IntegerMacros& width() { return add("_WIDTH__", type_.width); }
  IntegerMacros& type() { return add("_TYPE__", type_.spelling); }

  IntegerMacros& constants() {
    macros_.add({"__", family_, bits_, "_C(c)"}, {type_.suffix.empty() ? "c" : "c##", type_.suffix});
    return add("_C_SUFFIX__", type_.suffix);
  }

  IntegerMacros& formats(const Dialect& dialect) {
    for (const char& letter : StringRef(type_.isSigned() ? "di" : dialect.isC23() ? "ouxXbB" : "ouxX")) {
      const StringRef conversion(&letter, 1);
      macros_.add({"__", family_, bits_, "_FMT", conversion, "__"},
                  {"\"", type_.lengthModifier, conversion, "\""});
    }
    return *this;
  }

private:
  IntegerMacros& add(StringRef property, StringRef value) {
    macros_.add({"__", family_, bits_, property}, value);
    return *this;
  }

  Definitions& macros_;
  const IntegerType& type_;
  StringRef family_;
  StringRef bits_;
};

void defineStdintTypes(Definitions& macros, const Dialect& dialect) {
  for (const auto& [type, twin] : llvm::zip(SignedTypes, UnsignedTypes)) {
    IntegerMacros(macros, type, "INT", type.width).type().maximum().formats(dialect).constants();
    IntegerMacros(macros, twin, "UINT", type.width).type().maximum().formats(dialect).constants();
    for (const StringRef family : {"UINT_LEAST", "UINT_FAST"}) {
      IntegerMacros(macros, type, family.drop_front(), type.width).type().maximum().formats(dialect).width();
      IntegerMacros(macros, twin, family, type.width).type().maximum().formats(dialect);
    }
  }
  for (const auto& [family, type] : {std::pair{"INT", &SignedTypes[Long]}, {"UINT", &UnsignedTypes[Long]}}) {
    IntegerMacros(macros, *type, family, "MAX").type().maximum().formats(dialect).width().constants();
    IntegerMacros(macros, *type, family, "PTR").type().maximum().formats(dialect).width();
  }
}

void defineIntegerTypes(Definitions& macros, const Environment& env) {
  const bool isWideCharSigned = cTypesOf(env.target.triple).isWideCharSigned;
  IntegerMacros(macros, UnsignedTypes[Long], "SIZE").type().maximum().width().formats(env.dialect);
  IntegerMacros(macros, SignedTypes[Long], "PTRDIFF").type().maximum().width().formats(env.dialect);
  IntegerMacros(macros, (isWideCharSigned ? SignedTypes : UnsignedTypes)[Int], "WCHAR")
      .type()
      .maximum()
      .width();
  IntegerMacros(macros, UnsignedTypes[Int], "WINT").type().maximum().width();
  IntegerMacros(macros, SignedTypes[Int], "SIG_ATOMIC").maximum().width();
  IntegerMacros(macros, SignedTypes[Char], "SCHAR").maximum();
  IntegerMacros(macros, SignedTypes[Short], "SHRT").maximum().width();
  IntegerMacros(macros, SignedTypes[Int], "INT").maximum().width();
  IntegerMacros(macros, SignedTypes[Long], "LONG").maximum().width();
  if (env.dialect.isC23()) IntegerMacros(macros, UnsignedTypes[Char], "CHAR8").type();
  IntegerMacros(macros, UnsignedTypes[Short], "CHAR16").type();
  IntegerMacros(macros, UnsignedTypes[Int], "CHAR32").type();
  macros.add("__LONG_LONG_MAX__", "9223372036854775807LL");
  macros.addIf(env.source.unsignedChar, "__CHAR_UNSIGNED__");
  macros.addIf(!isWideCharSigned, "__WCHAR_UNSIGNED__");
  macros.addFlags({"__WINT_UNSIGNED__", "__BOOL_WIDTH__"});
  macros.add("__LLONG_WIDTH__", "64");
  macros.add("__POINTER_WIDTH__", "64");
  macros.add("__CHAR_BIT__", "8");
  macros.add("__BITINT_MAXWIDTH__", std::to_string(MaxBitIntWidth));
}

void defineSizes(Definitions& macros) {
  macros.add("__SIZEOF_SHORT__", "2");
  for (const char* type : {"INT", "FLOAT", "WCHAR_T", "WINT_T"}) macros.add({"__SIZEOF_", type, "__"}, "4");
  for (const char* type : {"LONG", "LONG_LONG", "DOUBLE", "POINTER", "SIZE_T", "PTRDIFF_T"})
    macros.add({"__SIZEOF_", type, "__"}, "8");
  for (const char* type : {"LONG_DOUBLE", "INT128"}) macros.add({"__SIZEOF_", type, "__"}, "16");
  macros.add("__BIGGEST_ALIGNMENT__", "16");
}

struct FloatFormat {
  StringRef significandBits, digits, decimalDigits;
  StringRef minExponent, maxExponent, minDecimalExponent, maxDecimalExponent;
  StringRef minimum, maximum, epsilon, leastSubnormal;
};
constexpr FloatFormat Half{"11",
                           "3",
                           "5",
                           "(-13)",
                           "16",
                           "(-4)",
                           "4",
                           "6.103515625e-5F16",
                           "6.5504e+4F16",
                           "9.765625e-4F16",
                           "5.9604644775390625e-8F16"};
constexpr FloatFormat Single{"24",
                             "6",
                             "9",
                             "(-125)",
                             "128",
                             "(-37)",
                             "38",
                             "1.17549435e-38F",
                             "3.40282347e+38F",
                             "1.19209290e-7F",
                             "1.40129846e-45F"};
constexpr FloatFormat Double{"53",
                             "15",
                             "17",
                             "(-1021)",
                             "1024",
                             "(-307)",
                             "308",
                             "2.2250738585072014e-308",
                             "1.7976931348623157e+308",
                             "2.2204460492503131e-16",
                             "4.9406564584124654e-324"};
constexpr FloatFormat Extended{"64",
                               "18",
                               "21",
                               "(-16381)",
                               "16384",
                               "(-4931)",
                               "4932",
                               "3.36210314311209350626e-4932L",
                               "1.18973149535723176502e+4932L",
                               "1.08420217248550443401e-19L",
                               "3.64519953188247460253e-4951L"};
constexpr FloatFormat Quad{"113",
                           "33",
                           "36",
                           "(-16381)",
                           "16384",
                           "(-4931)",
                           "4932",
                           "3.36210314311209350626267781732175260e-4932L",
                           "1.18973149535723176508575932662800702e+4932L",
                           "1.92592994438723585305597794258492732e-34L",
                           "6.47517511943802511092443895822764655e-4966L"};

void defineFloatingType(Definitions& macros, StringRef prefix, const FloatFormat& format) {
  const auto add = [&](StringRef property, StringRef value) { macros.add({prefix, property, "__"}, value); };
  add("MANT_DIG", format.significandBits);
  add("DIG", format.digits);
  add("DECIMAL_DIG", format.decimalDigits);
  add("MIN_EXP", format.minExponent);
  add("MAX_EXP", format.maxExponent);
  add("MIN_10_EXP", format.minDecimalExponent);
  add("MAX_10_EXP", format.maxDecimalExponent);
  add("MIN", format.minimum);
  add("MAX", format.maximum);
  add("NORM_MAX", format.maximum);
  add("EPSILON", format.epsilon);
  add("DENORM_MIN", format.leastSubnormal);
  for (const char* property : {"HAS_DENORM", "HAS_INFINITY", "HAS_QUIET_NAN"}) add(property, "1");
}

void defineFloatingTypes(Definitions& macros, const CTypeFacts& facts) {
  defineFloatingType(macros, "__FLT16_", Half);
  defineFloatingType(macros, "__FLT_", Single);
  defineFloatingType(macros, "__DBL_", Double);
  defineFloatingType(macros, "__LDBL_", facts.hasQuadLongDouble ? Quad : Extended);
  macros.addIf(!facts.hasQuadLongDouble, "__FLOAT128__");
  macros.addIf(!facts.hasQuadLongDouble, "__SIZEOF_FLOAT128__", "16");
  macros.add("__FLT_RADIX__", "2");
  macros.add("__FLT_EVAL_METHOD__", "0");
  macros.add("__DECIMAL_DIG__", "__LDBL_DECIMAL_DIG__");
}

} // namespace

void defineTypes(Definitions& macros, const Environment& env) {
  defineStdintTypes(macros, env.dialect);
  defineIntegerTypes(macros, env);
  defineSizes(macros);
  defineFloatingTypes(macros, cTypesOf(env.target.triple));
}

} // namespace trefoil::c
