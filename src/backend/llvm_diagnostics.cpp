#include "backend/llvm_diagnostics.h"

#include "backend/messages.h"
#include "support/source_excerpt.h"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/SourceMgr.h>

namespace trefoil {
namespace {

std::string textOf(const llvm::DiagnosticInfo& info) {
  if (const auto* assembler = llvm::dyn_cast<llvm::DiagnosticInfoSrcMgr>(&info))
    return assembler->getSMDiag().getMessage().str();
  if (const auto* statement = llvm::dyn_cast<llvm::DiagnosticInfoInlineAsm>(&info))
    return statement->getMsgStr().str();
  if (const auto* unsupported = llvm::dyn_cast<llvm::DiagnosticInfoUnsupported>(&info))
    return (unsupported->getMessage() + " in '" + unsupported->getFunction().getName() + "'").str();
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::DiagnosticPrinterRawOStream printer(out);
  info.print(printer);
  return llvm::StringRef(text).trim().str();
}

/// The value of the `!srcloc` that the complaint is about, or 0.
uint64_t cookieOf(const llvm::DiagnosticInfo& info) {
  if (const auto* assembler = llvm::dyn_cast<llvm::DiagnosticInfoSrcMgr>(&info))
    return assembler->getLocCookie();
  if (const auto* statement = llvm::dyn_cast<llvm::DiagnosticInfoInlineAsm>(&info))
    return statement->getLocCookie();
  if (const auto* call = llvm::dyn_cast<llvm::DiagnosticInfoDontCall>(&info)) return call->getLocCookie();
  return 0;
}

const TypedDiagnostic<llvm::StringRef>& formOf(const llvm::DiagnosticInfo& info) {
  const bool isError = info.getSeverity() == llvm::DS_Error;
  if (llvm::isa<llvm::DiagnosticInfoSrcMgr, llvm::DiagnosticInfoInlineAsm>(info))
    return isError ? msg::AssemblyError : msg::AssemblyWarning;
  return isError ? msg::CodeGeneratorError : msg::CodeGeneratorWarning;
}

bool isComplaint(const llvm::DiagnosticInfo& info) {
  return info.getSeverity() == llvm::DS_Error || info.getSeverity() == llvm::DS_Warning;
}

class Router final : public llvm::DiagnosticHandler {
public:
  Router(ModuleOrigin origin, llvm::StringRef path, Diagnostics& diagnostics)
      : origin_(origin), path_(path), diagnostics_(diagnostics) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo& info) override {
    if (!isComplaint(info)) return true;
    const Location location{origin_ == ModuleOrigin::FrontEnd ? static_cast<uint32_t>(cookieOf(info)) : 0};
    Diagnostics::Builder reported = diagnostics_.report(location, formOf(info), textOf(info));
    if (!location.isValid()) reported.at(placeWithoutLocation(info));
    return true;
  }

private:
  /// Assembly at file scope has no `!srcloc`, but a front end puts line markers in it.
  Place placeWithoutLocation(const llvm::DiagnosticInfo& info) const {
    const auto* assembler = llvm::dyn_cast<llvm::DiagnosticInfoSrcMgr>(&info);
    const llvm::StringRef marked = assembler ? assembler->getSMDiag().getFilename() : "";
    if (marked.empty() || marked.starts_with("<")) return {path_.str()};
    return placeOf(assembler->getSMDiag(), marked);
  }

  ModuleOrigin origin_;
  llvm::StringRef path_;
  Diagnostics& diagnostics_;
};

} // namespace

void routeDiagnostics(llvm::LLVMContext& context, ModuleOrigin origin, const SourceText& text,
                      Diagnostics& diagnostics) {
  context.setDiagnosticHandler(std::make_unique<Router>(origin, text.path, diagnostics),
                               /*RespectFilters=*/true);
}

void noteComplaints(llvm::LLVMContext& context, bool& hasAny) {
  const auto note = [](const llvm::DiagnosticInfo* info, void* flag) {
    *static_cast<bool*>(flag) |= isComplaint(*info);
  };
  context.setDiagnosticHandlerCallBack(note, &hasAny, /*RespectFilters=*/true);
}

Place placeOf(const llvm::SMDiagnostic& diagnostic, llvm::StringRef path) {
  if (diagnostic.getLineNo() <= 0) return {path.str()};
  const uint32_t column = diagnostic.getColumnNo() + 1;
  return {path.str(), static_cast<uint32_t>(diagnostic.getLineNo()),   column, column,
          column,     partToKeep(diagnostic.getLineContents(), column)};
}

} // namespace trefoil
