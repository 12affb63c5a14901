#include "kaleidoscope/import.h"

#include "ir/abi/abi.h"
#include "ir/messages.h"
#include "kaleidoscope/file.h"
#include "kaleidoscope/lower/lower.h"
#include "kaleidoscope/lower/symbols.h"
#include "support/file_names.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>

#include <deque>

namespace trefoil::kaleidoscope {
namespace {

using foreign::Type;

class ImportedKaleidoscope final : public foreign::Source {
public:
  ImportedKaleidoscope(const Compilation& compilation, const SourceText& text)
      : compilation_(compilation), text_(text) {}

  llvm::sys::fs::UniqueID identity() const override { return text_.identity; }

  void check() override {
    items_ = checkFile(text_, functions_, compilation_.sources, compilation_.diagnostics);
    // Top-level expressions would be the file's `main`.
    std::erase_if(items_, [](const Item& item) { return !item.prototype; });
  }

  std::vector<llvm::StringRef> names() override {
    std::vector<llvm::StringRef> defined = functions_.names();
    llvm::erase_if(defined, [&](llvm::StringRef name) { return !functions_.findEarlier(name)->isDefined; });
    return defined;
  }

  foreign::Declaration use(llvm::StringRef name) override {
    Type& type = functionTypes_.emplace_back(Type{Type::Kind::Function, "function of doubles"});
    type.element = &double_;
    type.parameters.assign(functions_.findEarlier(name)->parameterCount.value_or(0), &double_);
    return {foreign::Declaration::Kind::Function, &type, symbolOf(name), symbolOf(name)};
  }

  ir::AbiType describeForCalls(const Type& type, llvm::LLVMContext& context) const override {
    return {llvm::Type::getDoubleTy(context), false, type.size, llvm::Align(type.alignment)};
  }

  std::unique_ptr<llvm::Module> lower(llvm::LLVMContext& context, VariableStorage storage) override {
    return kaleidoscope::lower(items_, TopLevel::Main, text_.path, compilation_, context, storage);
  }

private:
  const Compilation compilation_;
  const SourceText text_;
  Functions functions_;
  std::vector<Item> items_;
  const Type double_{
      .kind = Type::Kind::Real, .spelling = "double", .size = 8, .alignment = 8, .source = this};
  std::deque<Type> functionTypes_;
};

} // namespace

std::unique_ptr<foreign::Source> openImport(const Compilation& compilation, const foreign::Request& request) {
  namespace path = llvm::sys::path;
  SourceManager& sources = compilation.sources;
  std::vector<llvm::StringRef> folders{path::parent_path(sources.positionOf(request.range.begin).path)};
  llvm::append_range(folders, compilation.source.includeFolders);
  for (const llvm::StringRef folder : folders) {
    llvm::SmallString<256> file(path::is_absolute(request.file) ? "" : folder);
    path::append(file, request.file);
    if (const llvm::ErrorOr<SourceText> text = sources.read(asFileName(file)))
      return std::make_unique<ImportedKaleidoscope>(compilation, *text);
  }
  compilation.diagnostics.report(request.range, foreign::msg::ImportNotFound, request.file);
  return nullptr;
}

} // namespace trefoil::kaleidoscope
