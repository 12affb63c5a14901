#include "driver/assembly.h"

#include "support/messages.h"

#include <llvm/Support/raw_ostream.h>

namespace trefoil {
namespace {

Compiled preprocess(const Source& source, Request request, const Target& target) {
  request.goal = Goal::FrontEndStage;
  request.stage = PreprocessedStage;
  request.source.isAssembly = true;
  return compile({Source::Kind::FrontEnd, source.input, source.language}, request, target, {});
}

Compiled read(const Source& source, SourceManager& sources, Diagnostics& diagnostics) {
  Compiled result;
  const llvm::ErrorOr<SourceText> text = sources.read(source.input->name);
  result.succeeded = static_cast<bool>(text);
  if (text) {
    result.bytes = text->bytes;
    result.filesRead.push_back({text->identity, text->path.str()});
  } else {
    diagnostics.report({}, msg::CannotRead, source.input->name, text.getError());
  }
  return result;
}

} // namespace

Compiled compileAssembly(const Source& source, const Request& request, const Target& target) {
  SourceManager sources;
  Diagnostics diagnostics(sources, request.warnings);
  Compiled result =
      source.language ? preprocess(source, request, target) : read(source, sources, diagnostics);
  if (result.succeeded && request.goal != Goal::FrontEndStage && request.goal != Goal::Assembly) {
    const StageTimer timed(result.times, "assemble");
    AssemblerOptions options = request.assembler;
    llvm::append_range(options.includeFolders, request.source.includeFolders);
    const std::string text = std::exchange(result.bytes, {}).str().str();
    llvm::raw_svector_ostream out(result.bytes);
    assemble(text, result.filesRead.front().path, target, request.code, options, out, diagnostics);
    result.succeeded = !diagnostics.hasErrors();
  }
  llvm::append_range(result.diagnostics, diagnostics.take());
  return result;
}

} // namespace trefoil
