#include "cli/code_values.h"

#include "cli/choice.h"
#include "target/select_target.h"

#include <llvm/TargetParser/ARMTargetParserCommon.h>

namespace trefoil::cli {
namespace {

using llvm::opt::Arg;
using llvm::opt::ArgList;

bool hasLevel(const ArgList& arguments, llvm::StringRef level) {
  return arguments.getLastArgValue(option::Optimize) == level;
}

llvm::Error readNumber(const ArgList& arguments, option::Id id, uint32_t& result) {
  const Arg* argument = arguments.getLastArg(id);
  if (argument && llvm::StringRef(argument->getValue()).getAsInteger(10, result))
    return failure(msg::ValueNotOfForm, argument->getAsString(arguments), "a number");
  return llvm::Error::success();
}

Relocation readRelocation(const ArgList& arguments, Goal goal) {
  if (goal == Goal::Loaded) return Relocation::SharedLibrary;
  const Arg* last = arguments.getLastArg(option::Pic, option::Pie, option::NoPic);
  if (last ? last->getOption().matches(option::Pic) : arguments.hasArg(option::Shared))
    return Relocation::SharedLibrary;
  return last && last->getOption().matches(option::NoPic) ? Relocation::Static
                                                          : Relocation::PositionIndependent;
}

llvm::Error readDebugOptions(const ArgList& arguments, CodeOptions& code) {
  using namespace option;
  const Arg* last = arguments.getLastArg(Debug, DwarfVersion, NoDebug);
  // The counters for coverage find their lines in the debug information.
  code.debugInfo = (last && !last->getOption().matches(NoDebug)) || code.instrumentation.hasCoverage();
  for (const Arg* map : arguments.filtered(FilePrefixMap, DebugPrefixMap, MacroPrefixMap)) {
    const llvm::StringRef value = map->getValue();
    if (!value.contains('=')) return failure(msg::ValueNotOfForm, map->getAsString(arguments), "OLD=NEW");
    const PathMap::Rule rule{value.split('=').first.str(), value.split('=').second.str()};
    if (!map->getOption().matches(MacroPrefixMap)) code.debugPaths.rules.push_back(rule);
    if (!map->getOption().matches(DebugPrefixMap)) code.macroPaths.rules.push_back(rule);
  }
  return choose<uint8_t>(arguments, DwarfVersion, code.dwarfVersion,
                         {{"2", 2}, {"3", 3}, {"4", 4}, {"5", 5}});
}

llvm::Error readBranchProtection(const ArgList& arguments, const llvm::Triple& triple, Hardening& hardening) {
  const Arg* argument = arguments.getLastArg(option::BranchProtection);
  if (!argument) return llvm::Error::success();
  const std::string spelling = argument->getAsString(arguments);
  if (!triple.isAArch64()) return notForTarget(spelling, triple);
  llvm::ARM::ParsedBranchProtection parsed;
  llvm::StringRef wrongPart;
  if (!llvm::ARM::parseBranchProtection(argument->getValue(), parsed, wrongPart) ||
      parsed.BranchProtectionPAuthLR)
    return failure(msg::InvalidValue, spelling,
                   "none, standard, bti, gcs, pac-ret, pac-ret+leaf, pac-ret+b-key");
  using enum Hardening::SignedReturns;
  hardening.marksBranchTargets = parsed.BranchTargetEnforcement;
  hardening.allowsShadowStack = parsed.GuardedControlStack;
  hardening.signedReturns = parsed.Scope == "none" ? None : parsed.Scope == "all" ? All : NonLeaf;
  hardening.signsWithKeyB = parsed.Key == "b_key";
  return llvm::Error::success();
}

llvm::Error readControlFlowProtection(const ArgList& arguments, const llvm::Triple& triple,
                                      Hardening& hardening) {
  std::pair<bool, bool> kinds;
  if (llvm::Error error = choose(arguments, option::ControlFlowProtection, kinds,
                                 {{"full", {true, true}},
                                  {"branch", {true, false}},
                                  {"return", {false, true}},
                                  {"none", {false, false}}}))
    return error;
  if (!triple.isX86() && (kinds.first || kinds.second)) return notForTarget("-fcf-protection", triple);
  std::tie(hardening.marksBranchTargets, hardening.allowsShadowStack) = kinds;
  return llvm::Error::success();
}

llvm::Error readHardening(const ArgList& arguments, const llvm::Triple& triple, Hardening& hardening) {
  using enum Hardening::StackProtector;
  hardening.probesStack = arguments.hasFlag(option::StackClash, option::NoStackClash, false);
  if (llvm::Error error = choose(arguments, option::StackProtector, hardening.stackProtector,
                                 {{"", Basic}, {"-strong", Strong}, {"-all", All}, {"-none", None}}))
    return error;
  if (llvm::Error error = readNumber(arguments, option::BufferSize, hardening.protectedBufferSize))
    return error;
  if (const Arg* argument = arguments.getLastArg(option::ZeroRegisters)) {
    constexpr llvm::StringRef Kinds[] = {"skip",        "used-gpr-arg", "used-gpr", "used-arg", "used",
                                         "all-gpr-arg", "all-gpr",      "all-arg",  "all"};
    if (!llvm::is_contained(Kinds, argument->getValue()))
      return failure(msg::InvalidValue, argument->getAsString(arguments),
                     llvm::join(llvm::ArrayRef(Kinds), ", "));
    hardening.zeroedRegisters = argument->getValue();
  }
  if (llvm::Error error = readControlFlowProtection(arguments, triple, hardening)) return error;
  return readBranchProtection(arguments, triple, hardening);
}

llvm::Error readInstrumentation(const ArgList& arguments, Instrumentation& instrumentation) {
  using namespace option;
  std::vector<llvm::StringRef> sanitizers;
  for (const Arg* argument : arguments.filtered(Sanitize, NoSanitize)) {
    for (const llvm::StringRef name : argument->getValues()) {
      if (argument->getOption().matches(Sanitize))
        sanitizers.push_back(name);
      else
        std::erase_if(sanitizers, [&](llvm::StringRef other) { return name == "all" || name == other; });
    }
  }
  for (const llvm::StringRef name : sanitizers)
    if (name != "address") return failure(msg::UnsupportedSanitizer, name);
  instrumentation.checksAddresses = !sanitizers.empty();
  const bool hasCoverage = arguments.hasArg(Coverage);
  instrumentation.countsArcs = arguments.hasFlag(CountArcs, NoCountArcs, hasCoverage);
  instrumentation.writesNotes = arguments.hasFlag(CoverageNotes, NoCoverageNotes, hasCoverage);
  instrumentation.countsCalls = arguments.hasArg(CountCalls);
  return choose(arguments, CounterUpdate, instrumentation.countsAtomically,
                {{"single", false}, {"atomic", true}, {"prefer-atomic", true}});
}

/// An option that stands for several overrides those before it, and yields to those after it.
llvm::Error readFloatOptions(const ArgList& arguments, FloatOptions& floats) {
  using namespace option;
  const auto isRelaxed = [&](Id relaxes, Id restores, bool isPartOfUnsafeMath) {
    const Arg* last = isPartOfUnsafeMath ? arguments.getLastArg(relaxes, restores, FastMath, NoFastMath,
                                                                UnsafeMath, NoUnsafeMath)
                                         : arguments.getLastArg(relaxes, restores, FastMath, NoFastMath);
    if (!last) return hasLevel(arguments, "fast");
    return llvm::is_contained({relaxes, FastMath, UnsafeMath}, last->getOption().getID());
  };
  floats.setsErrno = !isRelaxed(NoMathErrno, MathErrno, false);
  floats.isFiniteOnly = isRelaxed(FiniteMath, NoFiniteMath, false);
  floats.hasSignedZeros = !isRelaxed(NoSignedZeros, SignedZeros, true);
  floats.reassociates = isRelaxed(AssociativeMath, NoAssociativeMath, true) && !floats.hasSignedZeros;
  floats.usesReciprocals = isRelaxed(ReciprocalMath, NoReciprocalMath, true);
  floats.approximates = isRelaxed(UnsafeMath, NoUnsafeMath, true);
  floats.readsEnvironment =
      (arguments.hasArg(RoundingMath) && !isRelaxed(NoRoundingMath, RoundingMath, false)) ||
      (arguments.hasArg(TrappingMath) && !isRelaxed(NoTrappingMath, TrappingMath, true));
  using enum FloatOptions::Contraction;
  if (floats.approximates) floats.contraction = Anywhere;
  return choose(arguments, Contraction, floats.contraction,
                {{"off", Off}, {"on", InExpressions}, {"fast", Anywhere}});
}

llvm::Error readTuning(const ArgList& arguments, Tuning& tuning) {
  using namespace option;
  const auto setting = [&](Id on, Id off, Id otherOn, Id otherOff) -> std::optional<bool> {
    const Arg* last = arguments.getLastArg(on, off, otherOn, otherOff);
    if (!last) return std::nullopt;
    return last->getOption().matches(on) || last->getOption().matches(otherOn);
  };
  tuning.unrollsLoops = setting(UnrollLoops, NoUnrollLoops, UnrollLoops, NoUnrollLoops);
  tuning.vectorizesLoops = setting(Vectorize, NoVectorize, TreeVectorize, NoTreeVectorize);
  tuning.vectorizesStraightCode = setting(SlpVectorize, NoSlpVectorize, TreeSlpVectorize, NoTreeSlpVectorize);
  if (!arguments.hasFlag(InlineFunctions, NoInlineFunctions, true))
    tuning.inlining = Tuning::Inlining::OnlyHinted;
  if (!arguments.hasFlag(Inline, NoInline, true)) tuning.inlining = Tuning::Inlining::OnlyForced;
  tuning.minimizesSize = hasLevel(arguments, "z");
  tuning.makesTailCalls = arguments.hasFlag(SiblingCalls, NoSiblingCalls, true);
  tuning.makesJumpTables = arguments.hasFlag(JumpTables, NoJumpTables, true);
  tuning.deletesNullChecks = arguments.hasFlag(DeleteNullChecks, NoDeleteNullChecks, true);
  uint32_t alignment = 0;
  if (llvm::Error error = readNumber(arguments, AlignFunctions, alignment)) return error;
  constexpr uint32_t MaxAlignment = 65536;
  tuning.functionAlignment = alignment > 1 ? std::bit_ceil(std::min(alignment, MaxAlignment)) : 0;
  return llvm::Error::success();
}

llvm::Error readConventions(const ArgList& arguments, Conventions& conventions) {
  using namespace option;
  conventions.letsExceptionsPass = arguments.hasFlag(Exceptions, NoExceptions, false);
  if (!arguments.hasFlag(AsynchronousUnwindTables, NoAsynchronousUnwindTables, true))
    conventions.unwindTables = arguments.hasFlag(UnwindTables, NoUnwindTables, false)
                                   ? Conventions::UnwindTables::AtCalls
                                   : Conventions::UnwindTables::None;
  conventions.callsThroughPlt = arguments.hasFlag(Plt, NoPlt, true);
  conventions.allowsInterposition = arguments.hasFlag(Interposition, NoInterposition, false);
  conventions.usesRedZone = arguments.hasFlag(RedZone, NoRedZone, true);
  conventions.realignsStack = arguments.hasFlag(RealignStack, NoRealignStack, false);
  conventions.omitsLeafFramePointers = arguments.hasFlag(OmitLeafFramePointer, NoOmitLeafFramePointer, false);
  using enum Conventions::ThreadLocals;
  return choose(arguments, ThreadLocalModel, conventions.threadLocals,
                {{"global-dynamic", GlobalDynamic},
                 {"local-dynamic", LocalDynamic},
                 {"initial-exec", InitialExec},
                 {"local-exec", LocalExec}});
}

/// The baseline generator writes DWARF 4, calls through the PLT, makes jump tables, and takes the red zone
/// and the registers of every x86-64 for granted.
bool needsLlvm(const ArgList& arguments, const Request& request) {
  const CodeOptions& code = request.code;
  const auto removesRegisters = [](llvm::StringRef feature) {
    return llvm::is_contained({"no-sse", "no-sse2", "no-x87", "no-80387", "general-regs-only"}, feature);
  };
  return (code.debugInfo && arguments.hasArg(option::DwarfVersion) && code.dwarfVersion != 4) ||
         !code.conventions.callsThroughPlt || !code.conventions.usesRedZone || !code.tuning.makesJumpTables ||
         code.instrumentation.checksAddresses || code.instrumentation.countsArcs ||
         llvm::any_of(request.target.features, removesRegisters);
}

} // namespace

llvm::Error readCodeOptions(const ArgList& arguments, const llvm::Triple& triple, Request& request) {
  using namespace option;
  using enum OptimizationLevel;
  CodeOptions& code = request.code;
  // Old makefiles ask for levels such as -O6, and get the highest there is.
  if (unsigned level = 0; !arguments.getLastArgValue(Optimize).getAsInteger(10, level) && level > 3)
    code.optimization = O3;
  else if (llvm::Error error = choose(arguments, Optimize, code.optimization,
                                      {{"0", O0},
                                       {"1", O1},
                                       {"2", O2},
                                       {"3", O3},
                                       {"s", Os},
                                       {"z", Os},
                                       {"g", O1},
                                       {"fast", O3},
                                       {"", O1}}))
    return error;
  if (llvm::Error error = readHardening(arguments, triple, code.hardening)) return error;
  if (llvm::Error error = readInstrumentation(arguments, code.instrumentation)) return error;
  if (llvm::Error error = readDebugOptions(arguments, code)) return error;
  if (llvm::Error error = readFloatOptions(arguments, code.floats)) return error;
  if (llvm::Error error = readTuning(arguments, code.tuning)) return error;
  if (llvm::Error error = readConventions(arguments, code.conventions)) return error;
  code.relocation = readRelocation(arguments, request.goal);
  code.framePointers = arguments.hasFlag(NoOmitFramePointer, OmitFramePointer, !code.isOptimizing()) ||
                       code.instrumentation.countsCalls;

  EmitOptions& emit = request.emit;
  emit.functionSections = arguments.hasFlag(FunctionSections, NoFunctionSections, false);
  emit.dataSections = arguments.hasFlag(DataSections, NoDataSections, false);
  emit.forJit = request.goal == Goal::Loaded;
  llvm::Error error = choose(arguments, Backend, emit.allowsBaseline, {{"baseline", true}, {"llvm", false}});
  if (needsLlvm(arguments, request)) emit.allowsBaseline = false;
  return error;
}

} // namespace trefoil::cli
