#include "c/preprocess/predefined.h"

#include <llvm/Config/llvm-config.h>

namespace trefoil::c {
namespace {

class Definitions {
public:
  /// The name is given in pieces.
  void add(std::initializer_list<llvm::StringRef> name, llvm::StringRef value) {
    text += "#define ";
    for (const llvm::StringRef piece : name) text += piece;
    ((text += ' ') += value) += '\n';
  }
  void add(llvm::StringRef name, llvm::StringRef value = "1") { add({name}, value); }

  std::string text;
};

/// Trefoil presents itself as clang does: without __GNUC__, glibc erases attributes that change layouts.
void defineCompiler(Definitions& macros) {
  for (const char* name : {"__trefoil__", "__clang__", "__llvm__", "__GNUC_PATCHLEVEL__"}) macros.add(name);
  macros.add("__GNUC__", "4");
  macros.add("__GNUC_MINOR__", "2");
  macros.add("__clang_major__", std::to_string(LLVM_VERSION_MAJOR));
  macros.add("__clang_minor__", std::to_string(LLVM_VERSION_MINOR));
  macros.add("__clang_patchlevel__", std::to_string(LLVM_VERSION_PATCH));
  macros.add("__clang_version__", "\"" LLVM_VERSION_STRING "\"");
  macros.add("__VERSION__", "\"Trefoil, compatible with Clang " LLVM_VERSION_STRING "\"");
}

void defineDialect(Definitions& macros, const Dialect& dialect) {
  for (const char* name : {"__STDC__", "__STDC_HOSTED__", "__STDC_UTF_16__", "__STDC_UTF_32__",
                           "__STDC_NO_ATOMICS__", "__STDC_NO_COMPLEX__"})
    macros.add(name);
  if (dialect.isC23())
    macros.add("__STDC_VERSION__", "202311L");
  else if (dialect.isC11())
    macros.add("__STDC_VERSION__", dialect.year == 2011 ? "201112L" : "201710L");
  else if (dialect.isC99())
    macros.add("__STDC_VERSION__", "199901L");
  macros.add(dialect.isC99() ? "__GNUC_STDC_INLINE__" : "__GNUC_GNU_INLINE__");
  if (!dialect.gnu) return macros.add("__STRICT_ANSI__");
  macros.add("linux");
  macros.add("unix");
}

void defineCodeOptions(Definitions& macros, const Environment& env) {
  macros.add(env.code.isOptimizing() ? "__OPTIMIZE__" : "__NO_INLINE__");
  if (env.code.optimization == OptimizationLevel::Os) macros.add("__OPTIMIZE_SIZE__");
  if (env.code.relocation != Relocation::Static)
    for (const char* name : {"__PIC__", "__pic__"}) macros.add(name, "2");
  if (env.code.relocation == Relocation::PositionIndependent)
    for (const char* name : {"__PIE__", "__pie__"}) macros.add(name, "2");
  if (env.source.unsignedChar) macros.add("__CHAR_UNSIGNED__");
  macros.add("__FINITE_MATH_ONLY__", "0");
}

void defineSystem(Definitions& macros, const Target& target) {
  for (const char* name : {"__linux", "__linux__", "__gnu_linux__", "__unix", "__unix__", "__ELF__", "_LP64",
                           "__LP64__", "__LITTLE_ENDIAN__", "__x86_64", "__x86_64__", "__amd64", "__amd64__",
                           "__code_model_small__", "__SSE_MATH__", "__SSE2_MATH__", "__NO_MATH_INLINES"})
    macros.add(name);
  macros.add("__ORDER_LITTLE_ENDIAN__", "1234");
  macros.add("__ORDER_BIG_ENDIAN__", "4321");
  macros.add("__ORDER_PDP_ENDIAN__", "3412");
  macros.add("__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__");
  macros.add("__USER_LABEL_PREFIX__", "");
  macros.add("__REGISTER_PREFIX__", "");

  constexpr llvm::StringRef FeaturesWithMacros[] = {
      "mmx",   "fxsr", "sse",     "sse2",     "sse3",     "ssse3",    "sse4.1",  "sse4.2", "popcnt",
      "lzcnt", "bmi",  "bmi2",    "movbe",    "aes",      "pclmul",   "sha",     "f16c",   "fma",
      "avx",   "avx2", "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"};
  for (llvm::StringRef feature : target.features) {
    if (!feature.consume_front("+") || !llvm::is_contained(FeaturesWithMacros, feature)) continue;
    std::string name = feature.upper();
    std::ranges::replace(name, '.', '_');
    macros.add({"__", name, "__"}, "1");
  }
}

struct IntegerType {
  llvm::StringRef spelling;
  llvm::StringRef width;
  llvm::StringRef maximum;
  llvm::StringRef suffix;
};
constexpr IntegerType SignedTypes[] = {{"signed char", "8", "127", ""},
                                       {"short", "16", "32767", ""},
                                       {"int", "32", "2147483647", ""},
                                       {"long int", "64", "9223372036854775807L", "L"}};
constexpr IntegerType UnsignedTypes[] = {{"unsigned char", "8", "255", ""},
                                         {"unsigned short", "16", "65535", ""},
                                         {"unsigned int", "32", "4294967295U", "U"},
                                         {"long unsigned int", "64", "18446744073709551615UL", "UL"}};

void defineIntegerTypes(Definitions& macros) {
  const auto limits = [&](llvm::StringRef name, llvm::StringRef bits, const IntegerType& type) {
    macros.add({"__", name, bits, "_MAX__"}, type.maximum);
    macros.add({"__", name, bits, "_WIDTH__"}, type.width);
  };
  const auto typedefName = [&](llvm::StringRef name, llvm::StringRef bits, const IntegerType& type) {
    macros.add({"__", name, bits, "_TYPE__"}, type.spelling);
    limits(name, bits, type);
  };
  const auto constants = [&](llvm::StringRef name, llvm::StringRef bits, const IntegerType& type) {
    macros.add({"__", name, bits, "_C_SUFFIX__"}, type.suffix);
    macros.add({"__", name, bits, "_C(c)"}, type.suffix.empty() ? "c" : "c##" + type.suffix.str());
  };
  for (const auto& [prefix, types] :
       {std::pair{std::string("INT"), &SignedTypes}, {"UINT", &UnsignedTypes}}) {
    for (const IntegerType& type : *types) {
      for (const char* family : {"", "_LEAST", "_FAST"}) typedefName(prefix + family, type.width, type);
      constants(prefix, type.width, type);
    }
    for (const char* family : {"MAX", "PTR"}) typedefName(prefix, family, (*types)[3]);
    constants(prefix, "MAX", (*types)[3]);
  }
  typedefName("SIZE", "", UnsignedTypes[3]);
  typedefName("PTRDIFF", "", SignedTypes[3]);
  typedefName("WCHAR", "", SignedTypes[2]);
  typedefName("WINT", "", UnsignedTypes[2]);
  limits("SIG_ATOMIC", "", SignedTypes[2]);
  for (const auto& [name, type] : llvm::zip(std::array{"SCHAR", "SHRT", "INT", "LONG"}, SignedTypes))
    limits(name, "", type);
  macros.add("__LONG_LONG_MAX__", "9223372036854775807LL");
  macros.add("__CHAR16_TYPE__", UnsignedTypes[1].spelling);
  macros.add("__CHAR32_TYPE__", UnsignedTypes[2].spelling);
  macros.add("__WINT_UNSIGNED__");
  macros.add("__BOOL_WIDTH__");
  macros.add("__LLONG_WIDTH__", "64");
  macros.add("__POINTER_WIDTH__", "64");
  macros.add("__CHAR_BIT__", "8");
}

void defineSizes(Definitions& macros) {
  macros.add("__SIZEOF_SHORT__", "2");
  for (const char* type : {"INT", "FLOAT", "WCHAR_T", "WINT_T"}) macros.add({"__SIZEOF_", type, "__"}, "4");
  for (const char* type : {"LONG", "LONG_LONG", "DOUBLE", "POINTER", "SIZE_T", "PTRDIFF_T"})
    macros.add({"__SIZEOF_", type, "__"}, "8");
  for (const char* type : {"LONG_DOUBLE", "INT128"}) macros.add({"__SIZEOF_", type, "__"}, "16");
  macros.add("__BIGGEST_ALIGNMENT__", "16");
}

void defineFloatingTypes(Definitions& macros) {
  struct Property {
    llvm::StringRef name, ofFloat, ofDouble, ofLongDouble;
  };
  constexpr Property Properties[] = {
      {"MANT_DIG", "24", "53", "64"},
      {"DIG", "6", "15", "18"},
      {"DECIMAL_DIG", "9", "17", "21"},
      {"MIN_EXP", "(-125)", "(-1021)", "(-16381)"},
      {"MAX_EXP", "128", "1024", "16384"},
      {"MIN_10_EXP", "(-37)", "(-307)", "(-4931)"},
      {"MAX_10_EXP", "38", "308", "4932"},
      {"MIN", "1.17549435e-38F", "2.2250738585072014e-308", "3.36210314311209350626e-4932L"},
      {"MAX", "3.40282347e+38F", "1.7976931348623157e+308", "1.18973149535723176502e+4932L"},
      {"NORM_MAX", "__FLT_MAX__", "__DBL_MAX__", "__LDBL_MAX__"},
      {"EPSILON", "1.19209290e-7F", "2.2204460492503131e-16", "1.08420217248550443401e-19L"},
      {"DENORM_MIN", "1.40129846e-45F", "4.9406564584124654e-324", "3.64519953188247460253e-4951L"},
      {"HAS_DENORM", "1", "1", "1"},
      {"HAS_INFINITY", "1", "1", "1"},
      {"HAS_QUIET_NAN", "1", "1", "1"},
  };
  for (const Property& property : Properties) {
    macros.add({"__FLT_", property.name, "__"}, property.ofFloat);
    macros.add({"__DBL_", property.name, "__"}, property.ofDouble);
    macros.add({"__LDBL_", property.name, "__"}, property.ofLongDouble);
  }
  macros.add("__FLT_RADIX__", "2");
  macros.add("__FLT_EVAL_METHOD__", "0");
  macros.add("__DECIMAL_DIG__", "__LDBL_DECIMAL_DIG__");
}

} // namespace

std::string predefinedMacros(const Environment& env) {
  Definitions macros;
  defineCompiler(macros);
  defineDialect(macros, env.dialect);
  defineCodeOptions(macros, env);
  defineSystem(macros, env.target);
  defineIntegerTypes(macros);
  defineSizes(macros);
  defineFloatingTypes(macros);
  return std::move(macros.text);
}

std::string commandLineDirectives(const SourceOptions& options) {
  // A line break in an option must not start another directive, nor a final backslash swallow the next.
  const auto firstLine = [](llvm::StringRef text) {
    text = text.take_until([](char c) { return c == '\n' || c == '\r'; });
    return text.str() + (text.rtrim().ends_with("\\") ? "/**/" : "");
  };
  std::string text;
  for (const auto& [option, undefine] : options.macros) {
    const auto [name, value] = llvm::StringRef(option).split('=');
    if (undefine)
      text += "#undef " + firstLine(option) + '\n';
    else
      text += "#define " + firstLine(name) + ' ' + (name == option ? "1" : firstLine(value)) + '\n';
  }
  for (const std::string& path : options.forcedIncludes) text += "#include \"" + firstLine(path) + "\"\n";
  return text;
}

} // namespace trefoil::c
