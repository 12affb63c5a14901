// Every option of every command. Help text is for those that people type; docs/command-line.md has them all.

include "llvm/Option/OptParser.td"

class Section<string title> : OptionGroup<title> { let HelpText = title; }
def GeneralSection : Section<"General">;
def OutputSection : Section<"What to make">;
def SourceSection : Section<"Reading source">;
def DependencySection : Section<"Rules for make">;
def WarningSection : Section<"Diagnostics">;
def CodeSection : Section<"Code">;
def CheckSection : Section<"Hardening and instrumentation">;
def LinkSection : Section<"Linking">;

class Unlisted<string name> : Flag<["-"], name>;
class Switch<string name, string help> : Unlisted<name> { let HelpText = help; }
class Attached<string name, string value, string help> : Joined<["-"], name> {
  let MetaVarName = value;
  let HelpText = help;
}
class Valued<string name, string value, string help> : JoinedOrSeparate<["-"], name> {
  let MetaVarName = value;
  let HelpText = help;
}
// -fNAME and -fno-NAME, or the same after another letter.
multiclass Toggle<string name, string help = "", string negativeHelp = "", string letter = "f"> {
  def NAME : Unlisted<letter # name> { let HelpText = help; }
  def No # NAME : Unlisted<letter # "no-" # name> { let HelpText = negativeHelp; }
}

let Group = GeneralSection in {
  def Help : Flag<["--"], "help">, HelpText<"Print this text">;
  def : Unlisted<"h">, Alias<Help>;
  def Version : Flag<["--"], "version">, HelpText<"Print the version">;
  def Verbose : Switch<"v", "Print the version, the folders of headers and the linker's command">;
  def : Flag<["--"], "verbose">, Alias<Verbose>;
  def Query : Joined<["-", "--"], "print-">, MetaVarName<"WHAT">, HelpText<"Print runtime-dir, search-dirs, file-name=FILE or another fact">;
  def : Unlisted<"dumpmachine">, Alias<Query>, AliasArgs<["target-triple"]>;
  def DumpVersion : Unlisted<"dumpversion">;
  def : Unlisted<"dumpfullversion">, Alias<DumpVersion>;
  def Sysroot : Separate<["--"], "sysroot">, MetaVarName<"FOLDER">, HelpText<"Find the system's headers and libraries under FOLDER">;
  def : Joined<["--"], "sysroot=">, Alias<Sysroot>;
  def Time : Flag<["--"], "time">, HelpText<"Print the time that each stage took">;
  def Jobs : Valued<"j", "THREADS", "Use at most this many threads">;
  def UseCache : Flag<["--"], "cache">, HelpText<"Keep optimised code for later builds (the default, except for cc)">;
  def NoCache : Flag<["--"], "no-cache">, HelpText<"Neither read nor write the cache">;
  def VerifyIr : Flag<["--"], "verify-ir">, HelpText<"Check the IR that the front end makes">;
  def Language : Valued<"x", "LANGUAGE", "Read the files that follow as LANGUAGE; 'none' goes by extension">;
}

let Group = OutputSection in {
  def Output : Valued<"o", "FILE", "Write to FILE; '-' is standard output">;
  def Compile : Switch<"c", "An object file for each source">;
  def Assembly : Switch<"S", "Assembly for each source">;
  def Preprocess : Switch<"E", "Preprocessed source">;
  def SyntaxOnly : Switch<"fsyntax-only", "Diagnostics only">;
  def EmitLlvm : Switch<"emit-llvm", "LLVM IR: text with -S, bitcode with -c">;
  def Shared : Switch<"shared", "A shared library">;
  def : Flag<["--"], "shared">, Alias<Shared>;
  def Partial : Switch<"r", "One object from several">;
  def Header : Separate<["--"], "header">, MetaVarName<"FILE">, HelpText<"Also write C declarations of what Kaleidoscope and Scheme export">;
  def : Joined<["--"], "header=">, Alias<Header>;
  def Function : Separate<["--"], "function">, MetaVarName<"NAME">, HelpText<"The one function to show, or to open the explorer at">;
  def : Joined<["--"], "function=">, Alias<Function>;
}

let Group = SourceSection in {
  def Standard : Attached<"std=", "NAME", "The language standard">;
  def : Joined<["--"], "std=">, Alias<Standard>;
  def : Unlisted<"ansi">, Alias<Standard>, AliasArgs<["c89"]>;
  def Define : Valued<"D", "NAME[=VALUE]", "Define a macro">;
  def Undefine : Valued<"U", "NAME", "Undefine a macro">;
  def IncludeFolder : Valued<"I", "FOLDER", "Search FOLDER for headers">;
  def QuoteFolder : Valued<"iquote", "FOLDER", "Search FOLDER for headers named in quotes">;
  def SystemFolder : Valued<"isystem", "FOLDER", "Search FOLDER for system headers">;
  def ForcedInclude : Valued<"include", "FILE", "Include FILE before the source">;
  def : Separate<["--"], "include">, Alias<ForcedInclude>;
  def : Joined<["--"], "include=">, Alias<ForcedInclude>;
  def MacroFile : Valued<"imacros", "FILE", "Take only the macros of FILE before the source">;
  def LastFolder : Valued<"idirafter", "FOLDER", "Search FOLDER after the system's folders">;
  def HeaderSysroot : JoinedOrSeparate<["-"], "isysroot">;
  def PrecompiledHeader : Separate<["-"], "include-pch">;
  def NoStandardIncludes : Switch<"nostdinc", "Do not search the system's folders for headers">;
  def Preprocessed : Switch<"fpreprocessed", "Take the source as already preprocessed">;
  def NoLineMarkers : Switch<"P", "With -E, print no line markers">;
  def ListMacros : Switch<"dM", "With -E, print the macros in place of the text">;
  def KeepDefinitions : Switch<"dD", "With -E, also print the definitions of macros">;
  def UnsignedChar : Switch<"funsigned-char", "Make plain char unsigned">;
  def : Unlisted<"fno-signed-char">, Alias<UnsignedChar>;
  def SignedChar : Unlisted<"fsigned-char">;
  def : Unlisted<"fno-unsigned-char">, Alias<SignedChar>;
  def Freestanding : Switch<"ffreestanding", "Assume that there is no C library">;
  def Hosted : Unlisted<"fhosted">;
  defm ShortEnums : Toggle<"short-enums">;
  defm GnuInline : Toggle<"gnu89-inline">;
  def AssemblerArguments : CommaJoined<["-"], "Wa,">;
  def AssemblerArgument : Separate<["-"], "Xassembler">;
}

let Group = DependencySection in {
  def AllRulesOnly : Switch<"M", "Print a rule that lists the files that each source reads">;
  def UserRulesOnly : Switch<"MM", "The same, without system headers">;
  def AllRules : Switch<"MD", "Compile, and write the rule of -M to a .d file">;
  def UserRules : Switch<"MMD", "Compile, and write the rule of -MM to a .d file">;
  def RuleFile : Valued<"MF", "FILE", "Write the rules to FILE">;
  def RuleTarget : Valued<"MT", "TARGET", "Name the rule's target, as make is to read it">;
  def QuotedRuleTarget : Valued<"MQ", "FILE", "Name the rule's target, and quote it for make">;
  def EmptyRules : Switch<"MP", "Add an empty rule for each header">;
  def MissingHeaders : Switch<"MG", "With -M or -MM, list a missing header as one to be generated">;
}

let Group = WarningSection in {
  def NoWarnings : Switch<"w", "Give no warnings">;
  def WarningsAsErrors : Switch<"Werror", "Make all warnings errors">;
  def NoWarningsAsErrors : Unlisted<"Wno-error">;
  def Warning : Attached<"W", "[no-][error=]NAME", "Turn a warning on or off, or change whether it is an error">;
  def : Unlisted<"Werror-implicit-function-declaration">, Alias<Warning>, AliasArgs<["error=implicit-function-declaration"]>;
  def : Flag<["-", "--"], "pedantic">, Alias<Warning>, AliasArgs<["pedantic"]>;
  def : Flag<["-", "--"], "pedantic-errors">, Alias<Warning>, AliasArgs<["error=pedantic"]>;
  def DiagnosticFormat : Joined<["--"], "diagnostics=">, MetaVarName<"text|json">, HelpText<"The form of diagnostics">;
  def Color : Attached<"fdiagnostics-color=", "WHEN", "Use colour: auto, always or never">;
  def : Unlisted<"fdiagnostics-color">, Alias<Color>, AliasArgs<["always"]>;
  def : Unlisted<"fcolor-diagnostics">, Alias<Color>, AliasArgs<["always"]>;
  def : Unlisted<"fno-color-diagnostics">, Alias<Color>, AliasArgs<["never"]>;
  def : Unlisted<"fno-diagnostics-color">, Alias<Color>, AliasArgs<["never"]>;
}

let Group = CodeSection in {
  def Optimize : Attached<"O", "LEVEL", "Optimise: 0, 1, 2, 3, or s or z for size">;
  def Debug : Switch<"g", "Add DWARF debug information">;
  foreach spelling = ["g1", "g2", "g3", "ggdb", "ggdb1", "ggdb2", "ggdb3", "gdwarf", "gline-tables-only", "gmlt"] in
    def : Unlisted<spelling>, Alias<Debug>;
  def DwarfVersion : Joined<["-"], "gdwarf-">;
  def NoDebug : Unlisted<"g0">;
  def : Unlisted<"ggdb0">, Alias<NoDebug>;
  def FilePrefixMap : Attached<"ffile-prefix-map=", "OLD=NEW", "Rewrite paths in debug information and __FILE__">;
  def DebugPrefixMap : Joined<["-"], "fdebug-prefix-map=">;
  def MacroPrefixMap : Joined<["-"], "fmacro-prefix-map=">;
  def Triple : Separate<["--", "-"], "target">, MetaVarName<"TRIPLE">, HelpText<"Make code for another system, such as aarch64-linux-gnu">;
  def : Joined<["--"], "target=">, Alias<Triple>;
  def Cpu : Attached<"march=", "CPU", "Use the instructions of CPU; 'native' is this machine's">;
  def TuneCpu : Attached<"mtune=", "CPU", "Schedule for CPU">;
  def CpuModel : Joined<["-"], "mcpu=">;
  def Feature : Attached<"m", "[no-]FEATURE", "Use or avoid instructions such as avx2">;
  def Pic : Switch<"fPIC", "Make code for a shared library">;
  def : Unlisted<"fpic">, Alias<Pic>;
  def Pie : Switch<"fPIE", "Make code for a position-independent executable (the default)">;
  def : Unlisted<"fpie">, Alias<Pie>;
  def NoPic : Switch<"fno-pic", "Make code for a fixed address">;
  foreach spelling = ["fno-PIC", "fno-pie", "fno-PIE"] in
    def : Unlisted<spelling>, Alias<NoPic>;
  defm OmitFramePointer : Toggle<"omit-frame-pointer", "", "Keep frame pointers (the default at -O0)">;
  defm StrictAliasing : Toggle<"strict-aliasing", "", "Let pointers to different types alias">;
  defm Wrap : Toggle<"wrapv", "Make signed overflow wrap">;
  defm StrictOverflow : Toggle<"strict-overflow">;
  defm Builtin : Toggle<"builtin", "", "Assume nothing about the C library's functions">;
  def UnknownFunction : Attached<"fno-builtin-", "NAME", "Assume nothing about one of them">;
  defm Common : Toggle<"common", "Merge tentative definitions across files">;
  defm FastMath : Toggle<"fast-math", "Treat floating-point numbers as if they were real numbers">;
  def SymbolVisibility : Attached<"fvisibility=", "default|hidden", "Whether a shared library exports its symbols">;
  def Backend : Joined<["--"], "backend=">, MetaVarName<"baseline|llvm">, HelpText<"The code generator for -O0">;
  defm FunctionSections : Toggle<"function-sections", "Give each function its own section">;
  defm DataSections : Toggle<"data-sections", "Give each variable its own section">;
}

// The parts of -ffast-math
defm MathErrno : Toggle<"math-errno">;
defm FiniteMath : Toggle<"finite-math-only">;
defm SignedZeros : Toggle<"signed-zeros">;
defm AssociativeMath : Toggle<"associative-math">;
defm ReciprocalMath : Toggle<"reciprocal-math">;
defm UnsafeMath : Toggle<"unsafe-math-optimizations">;
defm RoundingMath : Toggle<"rounding-math">;
defm TrappingMath : Toggle<"trapping-math">;
def Contraction : Joined<["-"], "ffp-contract=">;

// Single optimisations
defm UnrollLoops : Toggle<"unroll-loops">;
defm Vectorize : Toggle<"vectorize">;
defm TreeVectorize : Toggle<"tree-vectorize">;
defm SlpVectorize : Toggle<"slp-vectorize">;
defm TreeSlpVectorize : Toggle<"tree-slp-vectorize">;
defm Inline : Toggle<"inline">;
defm InlineFunctions : Toggle<"inline-functions">;
defm SiblingCalls : Toggle<"optimize-sibling-calls">;
defm JumpTables : Toggle<"jump-tables">;
defm DeleteNullChecks : Toggle<"delete-null-pointer-checks">;
def AlignFunctions : Joined<["-"], "falign-functions=">;

// Conventions
defm AsynchronousUnwindTables : Toggle<"asynchronous-unwind-tables">;
defm UnwindTables : Toggle<"unwind-tables">;
defm Exceptions : Toggle<"exceptions">;
defm Plt : Toggle<"plt">;
defm Interposition : Toggle<"semantic-interposition">;
defm RedZone : Toggle<"red-zone", "", "", "m">;
defm RealignStack : Toggle<"stackrealign", "", "", "m">;
defm OmitLeafFramePointer : Toggle<"omit-leaf-frame-pointer", "", "", "m">;
def ThreadLocalModel : Joined<["-"], "ftls-model=">;

let Group = CheckSection in {
  def StackProtector : Attached<"fstack-protector", "[-strong|-all]", "Check for overwritten return addresses">;
  def : Unlisted<"fno-stack-protector">, Alias<StackProtector>, AliasArgs<["-none"]>;
  def BufferSize : Joined<["--"], "param=ssp-buffer-size=">;
  defm StackClash : Toggle<"stack-clash-protection", "Touch each page of a large frame">;
  def ControlFlowProtection : Attached<"fcf-protection=", "KIND", "On x86-64: full, branch, return or none">;
  def : Unlisted<"fcf-protection">, Alias<ControlFlowProtection>, AliasArgs<["full"]>;
  def BranchProtection : Attached<"mbranch-protection=", "KIND", "On AArch64: standard, bti, pac-ret or none">;
  def ZeroRegisters : Joined<["-"], "fzero-call-used-regs=">;
  def Sanitize : CommaJoined<["-"], "fsanitize=">, MetaVarName<"address">, HelpText<"Catch wrong uses of memory">;
  def NoSanitize : CommaJoined<["-"], "fno-sanitize=">;
  def Coverage : Flag<["--", "-"], "coverage">, HelpText<"Count how often each line runs, for gcov">;
  defm CountArcs : Toggle<"profile-arcs">;
  defm CoverageNotes : Toggle<"test-coverage">;
  def CounterUpdate : Joined<["-"], "fprofile-update=">;
  def CountCalls : Switch<"pg", "Count calls, for gprof">;
}

def LinkerOption : OptionGroup<"passed on with its value">;
foreach spelling = ["e", "rpath", "u", "z"] in
  def : Separate<["-"], spelling>, Group<LinkerOption>;

let Group = LinkSection in {
  def Library : Valued<"l", "NAME", "Link the library NAME">;
  def LibraryFolder : Valued<"L", "FOLDER", "Search FOLDER for libraries">;
  def LinkerArguments : CommaJoined<["-"], "Wl,">, MetaVarName<"ARG,...">, HelpText<"Pass arguments to the linker">;
  def LinkerArgument : Separate<["-"], "Xlinker">, MetaVarName<"ARG">, HelpText<"Pass one argument to the linker">;
  def Linker : Attached<"fuse-ld=", "NAME", "Link with ld.NAME, or with the linker at a path">;
  def : Joined<["--"], "ld-path=">, Alias<Linker>;
  def ToolFolder : JoinedOrSeparate<["-"], "B">;
  def LinkerScript : JoinedOrSeparate<["-"], "T">;
  def Static : Switch<"static", "Link no shared libraries">;
  def : Flag<["--"], "static">, Alias<Static>;
  def StaticPie : Switch<"static-pie", "The same, for a position-independent executable">;
  def StaticLibgcc : Unlisted<"static-libgcc">;
  def SharedLibgcc : Unlisted<"shared-libgcc">;
  def NoStandardLibraries : Switch<"nostdlib", "Link neither start files nor the system's libraries">;
  def NoStartFiles : Unlisted<"nostartfiles">;
  def NoDefaultLibraries : Unlisted<"nodefaultlibs">;
  def NoCLibrary : Unlisted<"nolibc">;
  def LinkPie : Unlisted<"pie">;
  def LinkNoPie : Switch<"no-pie", "Link an executable with a fixed address">;
  def ExportAll : Switch<"rdynamic", "Let shared libraries see the executable's symbols">;
  def Strip : Switch<"s", "Leave out the symbol table">;
  def Threads : Switch<"pthread", "Compile and link for POSIX threads">;
}

// Under `run` nothing has unwrapped this, and -W would take it for the name of a warning.
def Unsupported : Joined<["-"], "Wp,">;

// These ask for what Trefoil does anyway, or allow what it need not do.
foreach spelling = ["pipe", "m64", "mlittle-endian", "mfpmath=sse", "mcmodel=small", "Qunused-arguments",
                    "integrated-as", "fintegrated-as", "fident", "fno-ident", "fno-trapv", "fno-stack-check",
                    "fmerge-constants", "fmerge-all-constants", "fno-merge-all-constants", "fsigned-bitfields",
                    "fzero-initialized-in-bss", "fdollars-in-identifiers", "finput-charset=UTF-8",
                    "fexec-charset=UTF-8", "fexcess-precision=standard", "fexcess-precision=fast",
                    "fdiagnostics-show-option", "fvisibility-inlines-hidden", "fno-rtti", "static-libsan",
                    "fsanitize-address-use-after-scope", "fno-sanitize-recover",
                    "flto", "fno-lto", "ffat-lto-objects", "fno-fat-lto-objects",
                    "emit-pch", "fpch-instantiate-templates", "fpch-preprocess", "fno-pch-timestamp"] in
  def : Unlisted<spelling>;
foreach spelling = ["flto=", "fno-sanitize-recover=", "fmessage-length=", "ferror-limit=", "fmax-errors="] in
  def : Joined<["-"], spelling>;
