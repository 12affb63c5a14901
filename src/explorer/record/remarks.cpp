#include "explorer/record/remarks.h"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/LLVMContext.h>

namespace trefoil::explorer {
namespace {

class RemarkCollector final : public llvm::DiagnosticHandler {
public:
  RemarkCollector(std::unique_ptr<llvm::DiagnosticHandler> next, llvm::StringRef path,
                  std::set<Remark>& remarks)
      : next_(std::move(next)), path_(path), remarks_(remarks) {}

  // The passes that are left out remark on nearly every load.
  bool isPassedOptRemarkEnabled(llvm::StringRef pass) const override {
    return isMissedOptRemarkEnabled(pass) ||
           llvm::is_contained({"slp-vectorizer", "loop-unroll", "loop-idiom", "loop-delete", "tailcallelim"},
                              pass);
  }
  bool isMissedOptRemarkEnabled(llvm::StringRef pass) const override {
    return pass == "inline" || isAnalysisRemarkEnabled(pass);
  }
  bool isAnalysisRemarkEnabled(llvm::StringRef pass) const override { return pass == "loop-vectorize"; }
  bool isAnyRemarkEnabled() const override { return true; }

  bool handleDiagnostics(const llvm::DiagnosticInfo& info) override {
    const auto* remark = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&info);
    if (!remark || info.getSeverity() != llvm::DS_Remark) return next_->handleDiagnostics(info);
    const llvm::DiagnosticLocation location = remark->getLocation();
    // It is no news that a function of a library was not inlined.
    if (!remark->isEnabled() || !location.isValid() || location.getRelativePath() != path_ ||
        remark->getRemarkName() == "NoDefinition")
      return true;
    using enum Remark::Kind;
    const std::string text = remark->getMsg();
    remarks_.insert({location.getLine(), remark->getFunction().getName().str(),
                     remark->isPassed()   ? Done
                     : remark->isMissed() ? Missed
                                          : Reason,
                     llvm::StringRef(text).split(" at callsite ").first.str()});
    return true;
  }

private:
  std::unique_ptr<llvm::DiagnosticHandler> next_;
  llvm::StringRef path_;
  std::set<Remark>& remarks_;
};

} // namespace

void collectRemarks(llvm::LLVMContext& context, const Subject& subject, std::set<Remark>& remarks) {
  context.setDiagnosticHandler(
      std::make_unique<RemarkCollector>(context.getDiagnosticHandler(), subject.map.text().path, remarks),
      /*RespectFilters=*/true);
}

} // namespace trefoil::explorer
