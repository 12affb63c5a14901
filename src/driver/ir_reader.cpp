#include "driver/ir_reader.h"

#include "backend/llvm_diagnostics.h"
#include "driver/messages.h"
#include "support/source_excerpt.h"

#include <llvm/AsmParser/AsmParserContext.h>
#include <llvm/AsmParser/LLParser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/AutoUpgrade.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

namespace trefoil {
namespace {

/// The first thing that the verifier objects to.
struct Fault {
  std::string reason;
  std::vector<std::string> involved; ///< Instructions and other values, as text.
};

std::optional<Fault> firstFaultOf(const llvm::Module& module) {
  std::string report;
  llvm::raw_string_ostream out(report);
  if (!llvm::verifyModule(module, &out)) return std::nullopt;
  // A reason is a sentence with a capital. The values follow it, a line each, and then the next reason.
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::StringRef(report).split(lines, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  Fault fault{lines.front().rtrim('!').str()};
  for (const llvm::StringRef line : llvm::drop_begin(lines)) {
    if (llvm::isUpper(line.front())) break;
    fault.involved.push_back(line.trim().str());
  }
  return fault;
}

void report(const Fault& fault, Place place, Diagnostics& diagnostics) {
  Diagnostics::Builder reported = diagnostics.report({}, msg::InvalidIr, fault.reason).at(std::move(place));
  for (const std::string& value : fault.involved) reported.note({}, msg::IrInvolved, value);
}

const llvm::Instruction* instructionOf(const Fault& fault, const llvm::Function& function) {
  llvm::ModuleSlotTracker slots(function.getParent());
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    std::string text;
    llvm::raw_string_ostream out(text);
    instruction.print(out, slots);
    if (llvm::is_contained(fault.involved, llvm::StringRef(text).trim())) return &instruction;
  }
  return nullptr;
}

class IrReader {
public:
  IrReader(const SourceText& text, const Target& target, Diagnostics& diagnostics)
      : text_(text), target_(target), diagnostics_(diagnostics) {}

  std::unique_ptr<llvm::Module> read(llvm::LLVMContext& context) {
    const bool isBitcode = llvm::isBitcode(text_.bytes.bytes_begin(), text_.bytes.bytes_end());
    std::unique_ptr<llvm::Module> module = isBitcode ? parseBitcode(context) : parseText(context, nullptr);
    if (!module || !adoptTarget(*module)) return nullptr;
    if (llvm::getDebugMetadataVersionFromModule(*module) != llvm::DEBUG_METADATA_VERSION)
      llvm::UpgradeDebugInfo(*module);
    const std::optional<Fault> fault = firstFaultOf(*module);
    if (!fault) return module;
    report(*fault, isBitcode ? wholeFile() : locate(*fault), diagnostics_);
    return nullptr;
  }

private:
  Place wholeFile() const { return {text_.path.str()}; }

  /// The target's layout replaces the file's before any alignment is derived from it.
  auto layoutOverride() const {
    return [this](llvm::StringRef, llvm::StringRef) {
      return std::optional(target_.triple.computeDataLayout());
    };
  }

  std::unique_ptr<llvm::Module> parseBitcode(llvm::LLVMContext& context) {
    auto module =
        llvm::parseBitcodeFile({text_.bytes, text_.path}, context, llvm::ParserCallbacks(layoutOverride()));
    if (module) return std::move(*module);
    diagnostics_.report({}, msg::InvalidIr, llvm::toString(module.takeError())).at(wholeFile());
    return nullptr;
  }

  std::unique_ptr<llvm::Module> parseText(llvm::LLVMContext& context, llvm::AsmParserContext* positions) {
    // The line's end stays, so that lines keep their numbers.
    llvm::StringRef bytes = text_.bytes;
    if (bytes.starts_with("#!")) bytes = bytes.drop_until([](char byte) { return byte == '\n'; });
    llvm::SourceMgr buffers;
    buffers.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(bytes, text_.path), {});
    auto module = std::make_unique<llvm::Module>(text_.path, context);
    llvm::SMDiagnostic error;
    // Upgrading debug information here would end the process if the module were invalid.
    if (!llvm::LLParser(bytes, buffers, error, module.get(), nullptr, context, nullptr, positions)
             .Run(/*UpgradeDebugInfo=*/false, layoutOverride()))
      return module;
    diagnostics_.report({}, msg::InvalidIr, error.getMessage()).at(placeOf(error, text_.path));
    return nullptr;
  }

  bool adoptTarget(llvm::Module& module) {
    const llvm::Triple stated(module.getTargetTriple().normalize());
    const llvm::Triple& wanted = target_.triple;
    const bool fits = module.getTargetTriple().empty() ||
                      (stated.getArch() == wanted.getArch() && stated.isX32() == wanted.isX32() &&
                       (stated.getOS() == wanted.getOS() || stated.isOSUnknown() ||
                        (stated.isMacOSX() && wanted.isMacOSX())));
    if (!fits)
      diagnostics_.report({}, msg::ForeignIr, module.getTargetTriple().str(), wanted.str()).at(wholeFile());
    module.setTargetTriple(wanted);
    return fits;
  }

  /// Keeping positions slows the parser down, so the text is parsed again for them once a fault is known.
  Place locate(const Fault& fault) {
    llvm::LLVMContext context;
    llvm::AsmParserContext positions;
    const std::unique_ptr<llvm::Module> module = parseText(context, &positions);
    module->setTargetTriple(target_.triple);
    for (const llvm::Function& function : *module) {
      std::string reasons;
      llvm::raw_string_ostream out(reasons);
      if (function.isDeclaration() || !llvm::verifyFunction(function, &out) ||
          !reasons.starts_with(fault.reason))
        continue;
      const llvm::Instruction* instruction = instructionOf(fault, function);
      const auto range = instruction ? positions.getInstructionLocation(instruction)
                                     : positions.getFunctionLocation(&function);
      if (range) return placeAt(range->Start);
    }
    return wholeFile();
  }

  Place placeAt(llvm::FileLoc position) const {
    llvm::StringRef rest = text_.bytes;
    for (unsigned line = 0; line < position.Line; ++line) rest = rest.split('\n').second;
    const uint32_t column = position.Col + 1;
    return {text_.path.str(), position.Line + 1, column, column, column, partToKeep(rest, column)};
  }

  const SourceText& text_;
  const Target& target_;
  Diagnostics& diagnostics_;
};

} // namespace

std::unique_ptr<llvm::Module> readIr(const SourceText& text, const Target& target, llvm::LLVMContext& context,
                                     Diagnostics& diagnostics) {
  return IrReader(text, target, diagnostics).read(context);
}

void verifyIr(const llvm::Module& module, const SourceText& text, Diagnostics& diagnostics) {
  if (const std::optional<Fault> fault = firstFaultOf(module)) report(*fault, {text.path.str()}, diagnostics);
}

} // namespace trefoil
