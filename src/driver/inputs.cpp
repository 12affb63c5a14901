#include "driver/inputs.h"

#include "driver/languages.h"
#include "driver/messages.h"
#include "support/failure.h"
#include "support/nearest_name.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace trefoil {
namespace {

constexpr llvm::StringLiteral IrName = "ir";
constexpr llvm::StringLiteral AssemblyName = "assembler";

/// Empty if the name does not tell.
llvm::StringRef languageOfFile(llvm::StringRef path, const Request& request) {
  const llvm::StringRef extension = llvm::sys::path::extension(path);
  if (extension == ".ll" || extension == ".bc") return IrName;
  if (extension == ".s") return AssemblyName;
  const bool preprocessesStandardInput = path == "-" && request.stage == PreprocessedStage;
  for (const Language* language : languages())
    if (llvm::is_contained(language->extensions, extension) ||
        (preprocessesStandardInput && findStage(*language, PreprocessedStage)))
      return language->name;
  return "";
}

llvm::Error checkLinkerFile(llvm::StringRef path, const Request& request) {
  const llvm::StringRef extension = llvm::sys::path::extension(path);
  if (extension == ".S") return failure(msg::PreprocessedAssembly, path);
  const bool isKnown =
      llvm::is_contained({".o", ".a", ".so"}, extension) || llvm::sys::path::filename(path).contains(".so.");
  if (isKnown || (request.followsGcc && path != "-")) return llvm::Error::success();
  return failure(msg::UnknownFileType, path);
}

llvm::Expected<Source> sourceIn(llvm::StringRef languageName, const Input& input) {
  if (languageName == IrName) return Source{Source::Kind::Ir, &input};
  if (languageName == AssemblyName) return Source{Source::Kind::Assembly, &input};
  for (const Language* language : languages())
    if (language->name == languageName) return Source{Source::Kind::FrontEnd, &input, language};
  return failure(msg::UnknownLanguage, languageName, llvm::join(languageNames(), ", "));
}

llvm::Error checkStage(const Source& source, const Request& request) {
  if (request.goal != Goal::FrontEndStage || (source.language && findStage(*source.language, request.stage)))
    return llvm::Error::success();
  return failure(msg::NoSuchStage, source.input->name, request.stage);
}

llvm::Error checkStandard(llvm::StringRef standard) {
  if (standard.empty()) return llvm::Error::success();
  std::vector<llvm::StringRef> known;
  for (const Language* language : languages()) llvm::append_range(known, language->standards);
  if (llvm::is_contained(known, standard)) return llvm::Error::success();
  return failure(msg::UnknownStandard, standard, suggestion(nearestAmong(standard, known)));
}

} // namespace

llvm::Expected<std::vector<Source>> findSources(const Request& request) {
  if (request.inputs.empty()) return failure(msg::NoInputs);
  if (llvm::Error error = checkStandard(request.source.standard)) return error;
  std::vector<Source> sources;
  for (const Input& input : request.inputs) {
    if (input.kind != LinkInput::Kind::File) continue;
    const llvm::StringRef language =
        input.language.empty() ? languageOfFile(input.name, request) : input.language;
    if (language.empty()) {
      if (llvm::Error error = checkLinkerFile(input.name, request)) return error;
      continue;
    }
    llvm::Expected<Source> source = sourceIn(language, input);
    if (!source) return source.takeError();
    if (llvm::Error error = checkStage(*source, request)) return error;
    sources.push_back(*source);
  }
  return sources;
}

std::vector<llvm::StringRef> languageNames() {
  std::vector<llvm::StringRef> names;
  for (const Language* language : languages()) names.push_back(language->name);
  names.insert(names.end(), {IrName, AssemblyName});
  return names;
}

} // namespace trefoil
