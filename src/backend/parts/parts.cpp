#include "backend/parts/parts.h"

#include "backend/elf/merge.h"
#include "backend/inline_assembly.h"
#include "backend/llvm_diagnostics.h"
#include "backend/optimize.h"
#include "backend/parts/call_numbers.h"
#include "backend/parts/debug_lists.h"
#include "backend/parts/line_restoration.h"
#include "backend/parts/partition.h"
#include "backend/parts/stable_names.h"
#include "backend/startup.h"
#include "support/activity.h"
#include "support/workers.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>

#include <deque>
#include <numeric>

namespace trefoil::parts {
namespace {

using Bytes = llvm::SmallString<0>;

/// Some of LLVM's passes recurse over the code.
constexpr size_t StackSize = size_t{256} << 20;

/// They are offsets in the source, which any edit shifts.
void dropSourceLocations(llvm::Module& part) {
  const unsigned kind = part.getContext().getMDKindID("srcloc");
  for (llvm::Function& function : part)
    for (llvm::Instruction& instruction : llvm::instructions(function))
      if (instruction.hasMetadataOtherThanDebugLoc()) instruction.setMetadata(kind, nullptr);
}

class Builder {
public:
  Builder(llvm::Module& module, const Job& job)
      : job_(job), module_(module), locals_(stabilizeNames(module)), debugLists_(module), partition_(module),
        object_(module.getSourceFileName()) {
    emit_.isPart = true;
  }

  llvm::Error run(llvm::raw_ostream& out) {
    const auto isMissing = [&](const llvm::GlobalValue& global) {
      return symbols_.contains(llvm::GlobalValue::dropLLVMManglingEscape(global.getName()));
    };
    for (std::vector<Part> parts = partition_.parts(); !parts.empty();
         parts = partition_.partsFor(isMissing)) {
      if (llvm::Error error = build(parts)) return error;
      if (hasFailed_) return llvm::Error::success();
    }
    for (elf::Symbol& symbol : object_.symbols()) {
      const auto local = locals_.find(symbol.name);
      if (local == locals_.end()) continue;
      // The object could not even say that it is missing.
      if (!symbol.isDefined()) llvm::reportFatalInternalError("no part defines " + symbol.name);
      symbol.name = local->second;
    }
    if (job_.lineStandIns) restoreLineTables(object_, *job_.lineStandIns);
    object_.write(out);
    return llvm::Error::success();
  }

private:
  struct Piece {
    Bytes object;
    CallNumbers callNumbers;
    bool wasCached = false;
    bool hasComplaints = false;
  };

  llvm::Error build(llvm::ArrayRef<Part> parts) {
    const size_t first = pieces_.size();
    pieces_.resize(first + parts.size());
    // With the heaviest first, no core is left alone with one at the end.
    std::vector<size_t> order(parts.size());
    std::iota(order.begin(), order.end(), 0);
    llvm::sort(order, [&](size_t one, size_t other) { return parts[one].weight > parts[other].weight; });
    job_.resources.expectWork(parts.size());
    if (llvm::Error error =
            runJobs(job_.resources.cores, parts.size(), affordableStackSize(StackSize), [&](size_t index) {
              Piece& piece = pieces_[first + order[index]];
              buildQuietly(parts[order[index]], piece);
              if (!piece.hasComplaints) replaceStandIns(piece);
              job_.resources.finishWork();
            }))
      return error;

    for (auto [part, piece] : llvm::zip(parts, llvm::drop_begin(pieces_, first))) {
      if (piece.hasComplaints) buildAloud(part, piece);
      if (hasFailed_) continue;
      elf::absorb(object_, piece.object, [&](llvm::StringRef name) { return symbolFor(name); });
      ++job_.times.counts["parts"];
      job_.times.counts["parts from the cache"] += piece.wasCached ? 1 : 0;
    }
    return llvm::Error::success();
  }

  void buildQuietly(const Part& part, Piece& piece) {
    const Bytes bitcode = bitcodeOf(part, piece, /*isPlaced=*/false);
    const Cache* cache = assemblyReadsFiles_ ? nullptr : job_.resources.cache();
    const std::string key = cache ? Digest(job_.settings).add("part").add(bitcode).name() : "";
    if (std::optional<Bytes> known = cache ? cache->find(key) : std::nullopt) {
      piece.object = std::move(*known);
      piece.wasCached = true;
      return;
    }
    llvm::LLVMContext context;
    noteComplaints(context, piece.hasComplaints);
    piece.object = objectOf(bitcode, context);
    if (cache && !piece.hasComplaints) cache->keep(key, piece.object);
  }

  /// Once more, to give LLVM's complaints their places and their order.
  void buildAloud(const Part& part, Piece& piece) {
    piece = {};
    llvm::LLVMContext context;
    job_.routeDiagnostics(context);
    piece.object = objectOf(bitcodeOf(part, piece, /*isPlaced=*/true), context);
    hasFailed_ |= context.getDiagHandlerPtr()->HasErrors;
    if (!hasFailed_) replaceStandIns(piece);
  }

  void replaceStandIns(Piece& piece) const {
    piece.callNumbers.restoreIn(piece.object);
    if (job_.lineStandIns) restoreLinesOfEntries(piece.object, *job_.lineStandIns);
  }

  Bytes bitcodeOf(const Part& part, Piece& piece, bool isPlaced) {
    const Selection selection = partition_.select(part);
    const std::scoped_lock lock(moduleMutex_);
    const std::unique_ptr<llvm::Module> module = extract(module_, selection);
    debugLists_.lendTo(*module, part.isCommon);
    piece.callNumbers.takeFrom(*module);
    if (!isPlaced) dropSourceLocations(*module);
    Bytes bitcode;
    writeBitcode(*module, bitcode);
    return bitcode;
  }

  Bytes objectOf(llvm::StringRef bitcode, llvm::LLVMContext& context) const {
    context.setDiscardValueNames(true);
    const std::unique_ptr<llvm::Module> module =
        llvm::cantFail(llvm::parseBitcodeFile({bitcode, ""}, context));
    const Activity activity(
        [&](llvm::raw_ostream& out) { out << "in a part of '" << module->getSourceFileName() << "'"; });
    CodeGenerator generator(job_.target, job_.code, emit_);
    forgetUnusedVariablesAfter(*module, [&] { optimize(*module, generator); });
    Bytes object;
    llvm::raw_svector_ostream out(object);
    generator.emit(*module, MachineCode::Object, out);
    return object;
  }

  elf::SymbolId symbolFor(llvm::StringRef name) {
    const auto [entry, isNew] = symbols_.try_emplace(name);
    const uint8_t binding = isNew && locals_.contains(name) ? llvm::ELF::STB_LOCAL : llvm::ELF::STB_WEAK;
    return isNew ? entry->second = object_.add({.name = name, .binding = binding}) : entry->second;
  }

  const Job& job_;
  EmitOptions emit_ = job_.emit;
  const llvm::Module& module_;
  std::mutex moduleMutex_; ///< Even reading it changes its context.
  const bool assemblyReadsFiles_ = assemblyReadsFiles(module_);
  const llvm::StringMap<std::string> locals_;
  const DebugLists debugLists_;
  Partition partition_;
  std::deque<Piece> pieces_; ///< The names of the symbols are in their objects.
  elf::ObjectFile object_;
  llvm::StringMap<elf::SymbolId> symbols_;
  bool hasFailed_ = false;
};

} // namespace

bool canSplit(const Target& target, const CodeOptions& code, const EmitOptions& emit) {
  const llvm::Triple& triple = target.triple;
  const Instrumentation& instrumentation = code.instrumentation;
  return code.isOptimizing() && !emit.observer && triple.isOSBinFormatELF() && triple.isLittleEndian() &&
         (triple.isX86_64() || triple.isAArch64()) && !triple.isX32() && !instrumentation.checksAddresses &&
         !instrumentation.hasCoverage();
}

bool isWorthSplitting(llvm::Module& module) {
  return module.getInstructionCount() > 2 * Partition::MaxPartWeight && !assemblyDeclaresNames(module) &&
         !assemblyNamesStatics(module);
}

llvm::Error compile(llvm::Module& module, const Job& job, llvm::raw_ostream& out) {
  prepareLlvm();
  {
    const StageTimer timed(job.times, "analyse the whole");
    CodeGenerator generator(job.target, job.code, job.emit);
    prepareForSplitting(module, generator);
    if (job.emit.forJit) assumeDeclarationsAreFar(module);
  }
  const StageTimer timed(job.times, "optimize and emit the parts");
  return Builder(module, job).run(out);
}

} // namespace trefoil::parts
