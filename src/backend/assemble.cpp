#include "backend/assemble.h"

#include "backend/llvm_diagnostics.h"
#include "backend/messages.h"
#include "backend/registry.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCObjectWriter.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace trefoil {
namespace {

void report(const llvm::SMDiagnostic& message, llvm::StringRef path, Diagnostics& diagnostics) {
  const llvm::SourceMgr::DiagKind kind = message.getKind();
  if (kind != llvm::SourceMgr::DK_Error && kind != llvm::SourceMgr::DK_Warning) return;
  diagnostics
      .report({}, kind == llvm::SourceMgr::DK_Error ? msg::AssemblyError : msg::AssemblyWarning,
              message.getMessage())
      .at(placeOf(message, message.getLineNo() > 0 ? message.getFilename() : path));
}

/// Lets a debugger step through the text, unless that brings lines of its own with `.file`.
void describeLines(llvm::MCContext& context, llvm::StringRef text, llvm::StringRef path,
                   const CodeOptions& code) {
  llvm::SmallString<128> folder;
  if (!llvm::sys::fs::current_path(folder)) context.setCompilationDir(folder);
  for (const auto& [from, to] : code.debugPaths.rules) context.addDebugPrefixMapEntry(from, to);
  context.setGenDwarfForAssembly(true);
  context.setGenDwarfRootFile(path, text);
}

} // namespace

void assemble(llvm::StringRef text, llvm::StringRef path, const Target& target, const CodeOptions& code,
              const AssemblerOptions& options, llvm::raw_pwrite_stream& out, Diagnostics& diagnostics) {
  using std::unique_ptr;
  const llvm::Triple& triple = target.triple;
  const llvm::Target& factory = registeredTarget(triple);
  llvm::MCTargetOptions settings;
  settings.MCFatalWarnings = options.warningsAreErrors;
  // Without the note that this adds, the linker would make the whole program's stack executable.
  settings.MCNoExecStack = !options.hasExecutableStack;
  const unique_ptr<llvm::MCRegisterInfo> registers(factory.createMCRegInfo(triple));
  const unique_ptr<llvm::MCAsmInfo> syntax(factory.createMCAsmInfo(*registers, triple, settings));
  const unique_ptr<llvm::MCInstrInfo> instructions(factory.createMCInstrInfo());
  const unique_ptr<llvm::MCSubtargetInfo> processor(
      factory.createMCSubtargetInfo(triple, target.cpu, llvm::join(target.features, ",")));

  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, path), {});
  sources.setIncludeDirs(options.includeFolders);
  sources.setVirtualFileSystem(llvm::vfs::getRealFileSystem());
  llvm::MCContext context(triple, syntax.get(), registers.get(), processor.get(), &sources, &settings);
  context.setDiagnosticHandler([&](const llvm::SMDiagnostic& message, bool, const llvm::SourceMgr&, auto&) {
    report(message, path, diagnostics);
  });
  const unique_ptr<llvm::MCObjectFileInfo> sections(
      factory.createMCObjectFileInfo(context, code.relocation != Relocation::Static));
  context.setObjectFileInfo(sections.get());
  context.setDwarfVersion(code.dwarfVersion);
  if (code.debugInfo) describeLines(context, text, path, code);

  unique_ptr<llvm::MCAsmBackend> backend(factory.createMCAsmBackend(*processor, *registers, settings));
  unique_ptr<llvm::MCObjectWriter> writer = backend->createObjectWriter(out);
  const unique_ptr<llvm::MCStreamer> streamer(factory.createMCObjectStreamer(
      triple, context, std::move(backend), std::move(writer),
      unique_ptr<llvm::MCCodeEmitter>(factory.createMCCodeEmitter(*instructions, context)), *processor));

  const unique_ptr<llvm::MCAsmParser> parser(llvm::createMCAsmParser(sources, context, *streamer, *syntax));
  const unique_ptr<llvm::MCTargetAsmParser> targetParser(
      factory.createMCAsmParser(*processor, *parser, *instructions, settings));
  parser->setTargetParser(*targetParser);
  streamer->initSections(/*NoExecStack=*/false, *processor);
  for (const auto& [name, value] : options.symbols) context.setSymbolValue(*streamer, name, value);
  parser->Run(/*NoInitialTextSection=*/true);
}

} // namespace trefoil
