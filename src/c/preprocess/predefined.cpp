#include "c/preprocess/predefined.h"

#include "c/preprocess/predefined/definitions.h"

#include <llvm/Config/llvm-config.h>

namespace trefoil::c {
namespace {

/// Trefoil presents itself as clang does: without __GNUC__, glibc erases attributes that change layouts.
void defineCompiler(Definitions& macros) {
  macros.addFlags({"__trefoil__", "__clang__", "__llvm__", "__GNUC_PATCHLEVEL__", "__GCC_ASM_FLAG_OUTPUTS__",
                   "__PRAGMA_REDEFINE_EXTNAME"});
  macros.add("__GNUC__", "4");
  macros.add("__GNUC_MINOR__", "2");
  macros.add("__clang_major__", std::to_string(LLVM_VERSION_MAJOR));
  macros.add("__clang_minor__", std::to_string(LLVM_VERSION_MINOR));
  macros.add("__clang_patchlevel__", std::to_string(LLVM_VERSION_PATCH));
  macros.add("__clang_version__", "\"" LLVM_VERSION_STRING "\"");
  macros.add("__VERSION__", "\"Trefoil, compatible with Clang " LLVM_VERSION_STRING "\"");
  macros.add("__clang_literal_encoding__", "\"UTF-8\"");
  macros.add("__clang_wide_literal_encoding__", "\"UTF-32\"");
}

/// Empty before there was such a macro.
llvm::StringRef standardVersion(const Dialect& dialect) {
  if (dialect.isC23()) return "202311L";
  if (dialect.isC11()) return dialect.year == 2011 ? "201112L" : "201710L";
  if (dialect.isC99()) return "199901L";
  return dialect.year > 1990 ? "199409L" : "";
}

void defineDialect(Definitions& macros, const Dialect& dialect, const SourceOptions& source) {
  macros.addFlags({"__STDC__", "__STDC_UTF_16__", "__STDC_UTF_32__"});
  macros.add("__STDC_HOSTED__", source.isHosted ? "1" : "0");
  const llvm::StringRef version = standardVersion(dialect);
  macros.addIf(!version.empty(), "__STDC_VERSION__", version);
  macros.addIf(source.isAssembly, "__ASSEMBLER__");
  macros.add(dialect.isC99() && !source.gnuInline ? "__GNUC_STDC_INLINE__" : "__GNUC_GNU_INLINE__");
  if (dialect.gnu)
    macros.addFlags({"linux", "unix"});
  else
    macros.add("__STRICT_ANSI__");
}

/// The operands and results of builtins and directives.
void defineNamedConstants(Definitions& macros) {
  constexpr std::pair<llvm::StringRef, llvm::StringRef> Constants[] = {{"__ATOMIC_RELAXED", "0"},
                                                                       {"__ATOMIC_CONSUME", "1"},
                                                                       {"__ATOMIC_ACQUIRE", "2"},
                                                                       {"__ATOMIC_RELEASE", "3"},
                                                                       {"__ATOMIC_ACQ_REL", "4"},
                                                                       {"__ATOMIC_SEQ_CST", "5"},
                                                                       {"__FPCLASS_SNAN", "0x0001"},
                                                                       {"__FPCLASS_QNAN", "0x0002"},
                                                                       {"__FPCLASS_NEGINF", "0x0004"},
                                                                       {"__FPCLASS_NEGNORMAL", "0x0008"},
                                                                       {"__FPCLASS_NEGSUBNORMAL", "0x0010"},
                                                                       {"__FPCLASS_NEGZERO", "0x0020"},
                                                                       {"__FPCLASS_POSZERO", "0x0040"},
                                                                       {"__FPCLASS_POSSUBNORMAL", "0x0080"},
                                                                       {"__FPCLASS_POSNORMAL", "0x0100"},
                                                                       {"__FPCLASS_POSINF", "0x0200"},
                                                                       {"__STDC_EMBED_NOT_FOUND__", "0"},
                                                                       {"__STDC_EMBED_FOUND__", "1"},
                                                                       {"__STDC_EMBED_EMPTY__", "2"}};
  for (const auto& [name, value] : Constants) macros.add(name, value);
}

void defineAtomics(Definitions& macros, const Dialect& dialect) {
  for (const char* prefix : {"__GCC_ATOMIC_", "__CLANG_ATOMIC_"}) {
    for (const char* type :
         {"BOOL", "CHAR", "CHAR16_T", "CHAR32_T", "WCHAR_T", "SHORT", "INT", "LONG", "LLONG", "POINTER"})
      macros.add({prefix, type, "_LOCK_FREE"}, "2");
    if (dialect.isC23()) macros.add({prefix, "CHAR8_T_LOCK_FREE"}, "2");
  }
  for (const char* size : {"1", "2", "4", "8"}) macros.add({"__GCC_HAVE_SYNC_COMPARE_AND_SWAP_", size}, "1");
  macros.add("__GCC_ATOMIC_TEST_AND_SET_TRUEVAL");
}

void defineCodeOptions(Definitions& macros, const CodeOptions& code) {
  macros.addIf(code.isOptimizing(), "__OPTIMIZE__");
  macros.addIf(code.optimization == OptimizationLevel::Os, "__OPTIMIZE_SIZE__");
  macros.addIf(!code.isOptimizing() || code.tuning.inlining == Tuning::Inlining::OnlyForced, "__NO_INLINE__");
  for (const char* name : {"__PIC__", "__pic__"})
    macros.addIf(code.relocation != Relocation::Static, name, "2");
  for (const char* name : {"__PIE__", "__pie__"})
    macros.addIf(code.relocation == Relocation::PositionIndependent, name, "2");

  macros.addIf(code.floats.isFastMath(), "__FAST_MATH__");
  macros.addIf(!code.floats.setsErrno, "__NO_MATH_ERRNO__");
  macros.add("__FINITE_MATH_ONLY__", code.floats.isFiniteOnly ? "1" : "0");

  using enum Hardening::StackProtector;
  macros.addIf(code.hardening.stackProtector == Basic, "__SSP__");
  macros.addIf(code.hardening.stackProtector == Strong, "__SSP_STRONG__", "2");
  macros.addIf(code.hardening.stackProtector == All, "__SSP_ALL__", "3");
  macros.addIf(code.conventions.letsExceptionsPass, "__EXCEPTIONS");
  macros.addIf(code.instrumentation.checksAddresses, "__SANITIZE_ADDRESS__");
  macros.addIf(code.conventions.unwindTables != Conventions::UnwindTables::None || code.debugInfo,
               "__GCC_HAVE_DWARF2_CFI_ASM");
}

void defineSystem(Definitions& macros) {
  macros.addFlags({"__linux", "__linux__", "__gnu_linux__", "__unix", "__unix__", "__ELF__", "_LP64",
                   "__LP64__", "__LITTLE_ENDIAN__"});
  macros.add("__ORDER_LITTLE_ENDIAN__", "1234");
  macros.add("__ORDER_BIG_ENDIAN__", "4321");
  macros.add("__ORDER_PDP_ENDIAN__", "3412");
  macros.add("__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__");
  macros.add("__USER_LABEL_PREFIX__", "");
}

} // namespace

std::string predefinedMacros(const Environment& env) {
  Definitions macros;
  defineCompiler(macros);
  defineDialect(macros, env.dialect, env.source);
  defineNamedConstants(macros);
  defineAtomics(macros, env.dialect);
  defineCodeOptions(macros, env.code);
  defineSystem(macros);
  defineProcessor(macros, env);
  defineTypes(macros, env);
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
