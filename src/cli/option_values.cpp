#include "cli/option_values.h"

#include "cli/choice.h"
#include "cli/code_values.h"
#include "cli/resource_values.h"
#include "driver/dependencies.h"
#include "target/architectures.h"
#include "target/c_types.h"

namespace trefoil::cli {
namespace {

using llvm::opt::Arg;
using llvm::opt::ArgList;

/// As with gcc, an empty entry is the working folder.
void addFoldersOfVariable(const char* name, std::vector<std::string>& folders) {
  const llvm::StringRef list = std::getenv(name);
  if (list.empty()) return;
  for (const llvm::StringRef folder : llvm::split(list, ':'))
    folders.push_back(folder.empty() ? "." : folder.str());
}

std::vector<Input> readInputs(const ArgList& arguments) {
  using enum LinkInput::Kind;
  std::vector<Input> inputs;
  std::string language;
  for (const Arg* argument : arguments) {
    if (argument->getOption().matches(option::LinkerOption)) {
      inputs.push_back({Argument, argument->getSpelling().str()});
      inputs.push_back({Argument, argument->getValue()});
    }
    for (const llvm::StringRef value : argument->getValues()) {
      switch (argument->getOption().getID()) {
      case option::Language: language = value == "none" ? "" : value; break;
      case option::INPUT: inputs.push_back({File, value.str(), language}); break;
      case option::Library: inputs.push_back({Library, value.str()}); break;
      case option::LinkerScript: inputs.push_back({Argument, "-T" + value.str()}); break;
      case option::LinkerArgument:
      case option::LinkerArguments: inputs.push_back({Argument, value.str()}); break;
      default: break;
      }
    }
  }
  if (!inputs.empty() && arguments.hasArg(option::Threads)) inputs.push_back({Library, "pthread"});
  return inputs;
}

llvm::Error readSourceOptions(const ArgList& arguments, const llvm::Triple& triple, SourceOptions& source) {
  source.standard = arguments.getLastArgValue(option::Standard);
  if (arguments.hasArg(option::Threads)) source.macros.push_back({"_REENTRANT"});
  for (const Arg* macro : arguments.filtered(option::Define, option::Undefine))
    source.macros.push_back({macro->getValue(), macro->getOption().matches(option::Undefine)});
  source.quoteFolders = arguments.getAllArgValues(option::QuoteFolder);
  source.includeFolders = arguments.getAllArgValues(option::IncludeFolder);
  source.systemFolders = arguments.getAllArgValues(option::SystemFolder);
  source.lastFolders = arguments.getAllArgValues(option::LastFolder);
  source.macroFiles = arguments.getAllArgValues(option::MacroFile);
  source.forcedIncludes = arguments.getAllArgValues(option::ForcedInclude);
  source.standardIncludes = !arguments.hasArg(option::NoStandardIncludes);
  source.isPreprocessed = arguments.hasArg(option::Preprocessed);
  source.lineMarkers = !arguments.hasArg(option::NoLineMarkers);
  source.listMacros = arguments.hasArg(option::ListMacros);
  source.keepsDefinitions = arguments.hasArg(option::KeepDefinitions);
  source.allowsMissingHeaders = arguments.hasArg(option::MissingHeaders);
  source.strictAliasing = arguments.hasFlag(option::StrictAliasing, option::NoStrictAliasing, true);
  source.wrapSignedOverflow =
      arguments.hasFlag(option::Wrap, option::NoWrap,
                        arguments.hasFlag(option::NoStrictOverflow, option::StrictOverflow, false));
  source.isHosted = arguments.hasFlag(option::Hosted, option::Freestanding, true);
  source.libraryKnowledge = source.isHosted && arguments.hasFlag(option::Builtin, option::NoBuiltin, true);
  source.unknownFunctions = arguments.getAllArgValues(option::UnknownFunction);
  source.commonSymbols = arguments.hasFlag(option::Common, option::NoCommon, false);
  source.shortEnums = arguments.hasFlag(option::ShortEnums, option::NoShortEnums, false);
  source.gnuInline = arguments.hasFlag(option::GnuInline, option::NoGnuInline, false);
  source.unsignedChar = arguments.hasFlag(option::UnsignedChar, option::SignedChar,
                                          isFullTarget(triple) && !cTypesOf(triple).isCharSigned);
  return choose(arguments, option::SymbolVisibility, source.hiddenVisibility,
                {{"default", false}, {"hidden", true}, {"internal", true}});
}

llvm::Error readDependencyOptions(const ArgList& arguments, DependencyOptions& dependencies) {
  using namespace option;
  const Arg* last = arguments.getLastArg(AllRulesOnly, UserRulesOnly, AllRules, UserRules);
  const bool isAlone = arguments.hasArg(AllRulesOnly, UserRulesOnly);
  if (arguments.hasArg(MissingHeaders) && !isAlone) return failure(msg::OptionNeeds, "-MG", "'-M' or '-MM'");
  if (!last) {
    const Arg* detail = arguments.getLastArg(RuleTarget, QuotedRuleTarget);
    return detail ? failure(msg::OptionNeeds, detail->getSpelling(), "'-M', '-MM', '-MD' or '-MMD'")
                  : llvm::Error::success();
  }
  dependencies.mode = isAlone ? DependencyOptions::Mode::Instead : DependencyOptions::Mode::Beside;
  dependencies.listsSystemHeaders =
      last->getOption().matches(AllRulesOnly) || last->getOption().matches(AllRules);
  dependencies.addsEmptyRules = arguments.hasArg(EmptyRules);
  dependencies.file = arguments.getLastArgValue(RuleFile);
  for (const Arg* target : arguments.filtered(RuleTarget, QuotedRuleTarget)) {
    std::string& text = dependencies.targets.emplace_back(target->getValue());
    if (target->getOption().matches(QuotedRuleTarget))
      if (llvm::Error error = quoteForMake(target->getValue()).moveInto(text)) return error;
  }
  return llvm::Error::success();
}

llvm::Error readAssemblerOptions(const ArgList& arguments, AssemblerOptions& assembler) {
  std::vector<llvm::StringRef> words;
  for (const Arg* argument : arguments.filtered(option::AssemblerArguments, option::AssemblerArgument))
    llvm::append_range(words, argument->getValues());
  for (size_t next = 0; next < words.size();) {
    llvm::StringRef word = words[next++];
    const auto value = [&] { return word.empty() && next < words.size() ? words[next++] : word; };
    if (word.consume_front("-I")) {
      assembler.includeFolders.push_back(value().str());
    } else if (word.consume_front("--defsym") || word.consume_front("-defsym")) {
      word.consume_front("=");
      const auto [name, number] = value().split('=');
      if (number.getAsInteger(0, assembler.symbols.emplace_back(name, 0).second))
        return failure(msg::ValueNotOfForm, "-Wa,--defsym", "NAME=NUMBER");
    } else if (word == "--fatal-warnings") {
      assembler.warningsAreErrors = true;
    } else if (word == "--execstack" || word == "--noexecstack") {
      assembler.hasExecutableStack = word == "--execstack";
    } else if (word != "--64") {
      return failure(msg::UnknownOption, "-Wa," + word.str(), "");
    }
  }
  return llvm::Error::success();
}

WarningOptions::Rule warningRule(llvm::StringRef name) {
  using enum WarningOptions::Request;
  const bool isNegated = name.consume_front("no-");
  if (name.consume_front("error=")) return {name.str(), isNegated ? NotAsError : AsError};
  return {name.str(), isNegated ? Disable : Enable};
}

WarningOptions readWarningOptions(const ArgList& arguments) {
  WarningOptions warnings;
  warnings.silenced = arguments.hasArg(option::NoWarnings, option::AllRulesOnly, option::UserRulesOnly);
  warnings.asErrors = arguments.hasFlag(option::WarningsAsErrors, option::NoWarningsAsErrors, false);
  for (const Arg* warning : arguments.filtered(option::Warning))
    warnings.rules.push_back(warningRule(warning->getValue()));
  return warnings;
}

TargetRequest readTargetRequest(const ArgList& arguments) {
  return {
      .cpu = arguments.getLastArgValue(option::Cpu).str(),
      .tuneCpu = arguments.getLastArgValue(option::TuneCpu).str(),
      .triple = arguments.getLastArgValue(option::Triple).str(),
      .model = arguments.getLastArgValue(option::CpuModel).str(),
      .features = arguments.getAllArgValues(option::Feature),
      .sysroot = arguments.getLastArgValue(option::HeaderSysroot, arguments.getLastArgValue(option::Sysroot))
                     .rtrim('/')
                     .str(),
  };
}

LinkOptions readLinkOptions(const ArgList& arguments, const CodeOptions& code) {
  using namespace option;
  const bool isPie = arguments.hasFlag(LinkPie, LinkNoPie, code.relocation != Relocation::Static);
  return {
      .shared = arguments.hasArg(Shared),
      .isStatic = arguments.hasArg(Static, StaticPie),
      .positionIndependent = arguments.hasArg(StaticPie) || (isPie && !arguments.hasArg(Static)),
      .exportAll = arguments.hasArg(ExportAll),
      .strip = arguments.hasArg(Strip),
      .isPartial = arguments.hasArg(Partial),
      .startFiles = !arguments.hasArg(NoStandardLibraries, NoStartFiles, Partial),
      .defaultLibraries = !arguments.hasArg(NoStandardLibraries, NoDefaultLibraries, Partial),
      .cLibrary = !arguments.hasArg(NoCLibrary),
      .staticLibgcc = arguments.hasFlag(StaticLibgcc, SharedLibgcc, false),
      .flushesDenormals = code.floats.approximates,
      .countsCalls = code.instrumentation.countsCalls,
      .sysroot = arguments.getLastArgValue(Sysroot).rtrim('/').str(),
      .toolFolders = arguments.getAllArgValues(ToolFolder),
      .linker = arguments.getLastArgValue(Linker).str(),
      .libraryFolders = arguments.getAllArgValues(LibraryFolder),
  };
}

} // namespace

llvm::Error readOptions(const ArgList& arguments, Request& request) {
  request.target = readTargetRequest(arguments);
  llvm::Expected<llvm::Triple> triple = parseTriple(request.target.triple);
  if (!triple) return triple.takeError();
  if (llvm::Error error = readSourceOptions(arguments, *triple, request.source)) return error;
  if (llvm::Error error = readCodeOptions(arguments, *triple, request)) return error;
  if (llvm::Error error = readDependencyOptions(arguments, request.dependencies)) return error;
  if (llvm::Error error = readAssemblerOptions(arguments, request.assembler)) return error;
  if (llvm::Error error = readResourceOptions(arguments, !request.followsGcc, request.resources))
    return error;
  request.inputs = readInputs(arguments);
  request.output = arguments.getLastArgValue(option::Output, request.output).str();
  request.function = arguments.getLastArgValue(option::Function);
  request.header = arguments.getLastArgValue(option::Header);
  request.precompiledHeaders = arguments.getAllArgValues(option::PrecompiledHeader);
  request.warnings = readWarningOptions(arguments);
  request.link = readLinkOptions(arguments, request.code);
  request.isVerbose = arguments.hasArg(option::Verbose);
  request.verifyIr = arguments.hasArg(option::VerifyIr) || std::getenv("TREFOIL_VERIFY_IR");
  if (request.followsGcc) {
    addFoldersOfVariable("CPATH", request.source.includeFolders);
    addFoldersOfVariable("C_INCLUDE_PATH", request.source.systemFolders);
    if (isHost(*triple)) addFoldersOfVariable("LIBRARY_PATH", request.link.libraryFolders);
  }
  return llvm::Error::success();
}

llvm::Error readConsoleOptions(const ArgList& arguments, ConsoleOptions& console) {
  using enum ConsoleOptions::Color;
  console.showTimes = arguments.hasArg(option::Time);
  if (llvm::Error error =
          choose(arguments, option::DiagnosticFormat, console.json, {{"text", false}, {"json", true}}))
    return error;
  return choose(arguments, option::Color, console.color,
                {{"auto", Auto}, {"always", Always}, {"never", Never}});
}

} // namespace trefoil::cli
