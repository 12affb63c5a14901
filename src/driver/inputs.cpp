#include "driver/inputs.h"

#include "driver/languages.h"
#include "driver/messages.h"
#include "support/failure.h"
#include "support/nearest_name.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace trefoil {
namespace {

/// An input that is not simply the source of a Language.
struct OtherFormat {
  llvm::StringRef name; ///< As -x takes it.
  llvm::StringRef extensions[2];
  Source::Kind kind;
  bool usesC = false;
  bool isHeader = false;
  bool isPreprocessed = false;
};

constexpr OtherFormat OtherFormats[] = {
    {"ir", {".ll", ".bc"}, Source::Kind::Ir},
    {"assembler", {".s"}, Source::Kind::Assembly},
    {"assembler-with-cpp", {".S", ".sx"}, Source::Kind::Assembly, /*usesC=*/true},
    {"c-header", {".h"}, Source::Kind::FrontEnd, /*usesC=*/true, /*isHeader=*/true},
    {"cpp-output", {}, Source::Kind::FrontEnd, /*usesC=*/true, /*isHeader=*/false, /*isPreprocessed=*/true},
};

/// Empty if the name does not tell.
llvm::StringRef languageOfFile(llvm::StringRef path, const Request& request) {
  const llvm::StringRef extension = llvm::sys::path::extension(path);
  for (const OtherFormat& format : OtherFormats)
    if (!extension.empty() && llvm::is_contained(format.extensions, extension)) return format.name;
  const bool preprocessesStandardInput = path == "-" && request.stage == PreprocessedStage;
  for (const Language* language : languages())
    if (llvm::is_contained(language->extensions, extension) ||
        (preprocessesStandardInput && findStage(*language, PreprocessedStage)))
      return language->name;
  return "";
}

llvm::Error checkLinkerFile(llvm::StringRef path, const Request& request) {
  const llvm::StringRef extension = llvm::sys::path::extension(path);
  if (llvm::is_contained({".cc", ".cpp", ".cxx", ".c++", ".C", ".m", ".mm"}, extension))
    return failure(msg::OtherLanguage, path);
  const bool isKnown =
      llvm::is_contained({".o", ".a", ".so"}, extension) || llvm::sys::path::filename(path).contains(".so.");
  if (isKnown || (request.followsGcc && path != "-")) return llvm::Error::success();
  return failure(msg::UnknownFileType, path);
}

llvm::Expected<Source> sourceIn(llvm::StringRef languageName, const Input& input) {
  if (const Language* language = languageNamed(languageName))
    return Source{Source::Kind::FrontEnd, &input, language};
  for (const OtherFormat& format : OtherFormats)
    if (format.name == languageName)
      return Source{format.kind, &input, format.usesC ? languageNamed("c") : nullptr, format.isHeader,
                    format.isPreprocessed};
  return failure(msg::UnknownLanguage, languageName, llvm::join(languageNames(), ", "));
}

llvm::Error checkStage(const Source& source, const Request& request) {
  const std::string& name = source.input->name;
  if (source.kind != Source::Kind::Assembly) {
    const bool exists = request.goal != Goal::FrontEndStage ||
                        (source.language && findStage(*source.language, request.stage));
    return exists ? llvm::Error::success() : failure(msg::NoSuchStage, name, request.stage);
  }
  switch (request.goal) {
  case Goal::FrontEndStage:
    return request.stage == PreprocessedStage ? llvm::Error::success()
                                              : failure(msg::NoSuchStage, name, request.stage);
  case Goal::Check:
  case Goal::Assembly:
  case Goal::Object:
  case Goal::Linked:
  case Goal::Loaded: return llvm::Error::success();
  default: return failure(msg::NoSuchStage, name, "ir");
  }
}

/// A runtime that moves frames and objects about cannot live with checks on either.
llvm::Error checkCodeOptions(const Source& source, const CodeOptions& code) {
  if (!source.language || !source.language->runtime ||
      (code.hardening == Hardening() && code.instrumentation == Instrumentation() &&
       code.conventions == Conventions()))
    return llvm::Error::success();
  return failure(msg::OptionsNotForLanguage, source.input->name, source.language->name);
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
    if (llvm::Error error = checkCodeOptions(*source, request.code)) return error;
    sources.push_back(*source);
  }
  return sources;
}

std::vector<llvm::StringRef> languageNames() {
  std::vector<llvm::StringRef> names;
  for (const Language* language : languages()) names.push_back(language->name);
  for (const OtherFormat& format : OtherFormats) names.push_back(format.name);
  return names;
}

} // namespace trefoil
