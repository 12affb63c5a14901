#include "c/preprocess/embed.h"

#include "c/preprocess/conditionals.h"
#include "c/preprocess/directives.h"
#include "c/preprocess/messages.h"
#include "c/tree/attributes.h"
#include "support/digest.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <charconv>

namespace trefoil::c {
namespace {

using enum TokenKind;

constexpr size_t NumeralSpacing = 4;
/// What is read from a device or a pipe has no size to tell that it ends.
constexpr uint64_t MaxStreamBytes = uint64_t{1} << 28;

struct Parameters {
  uint64_t limit = UINT64_MAX;
  uint64_t offset = 0;
  std::vector<Token> prefix;
  std::vector<Token> suffix;
  std::vector<Token> ifEmpty;
  std::optional<std::pair<Token, std::string>> unknown; ///< The first that is not understood, and its name.
};

/// parameters = {[name "::"] name ["(" balanced-tokens ")"]}
class ParameterReader {
public:
  explicit ParameterReader(Preprocessor& preprocessor)
      : preprocessor_(preprocessor), diagnostics_(preprocessor.env.diagnostics), token_(preprocessor.next()) {
  }

  /// Reads up to and including a token of kind `end`. Nothing after an error.
  std::optional<Parameters> read(TokenKind end) {
    while (token_.isName())
      if (!readParameter()) return std::nullopt;
    if (token_.is(end)) return std::move(result_);
    expected(end == RightParen ? "')'" : "a parameter of #embed");
    return std::nullopt;
  }

private:
  Token take() { return std::exchange(token_, preprocessor_.next()); }

  bool expected(llvm::StringRef what) {
    preprocessor_.unreadEnd(token_);
    diagnostics_.report(token_, msg::Expected, what, token_);
    return false;
  }

  bool readParameter() {
    const Token first = take();
    std::string name = withoutUnderscores(first.text()).str();
    if (token_.is(Colon)) {
      take();
      if (!token_.is(Colon)) return expected("':'");
      take();
      if (!token_.isName()) return expected("a parameter of #embed");
      name += "::" + withoutUnderscores(take().text()).str();
    }
    uint64_t* number = name == "limit"                                    ? &result_.limit
                       : name == "clang::offset" || name == "gnu::offset" ? &result_.offset
                                                                          : nullptr;
    std::vector<Token>* tokens = name == "prefix"     ? &result_.prefix
                                 : name == "suffix"   ? &result_.suffix
                                 : name == "if_empty" ? &result_.ifEmpty
                                                      : nullptr;
    if (!number && !tokens) {
      if (!result_.unknown) result_.unknown.emplace(first, name);
      std::vector<Token> ignored;
      return !token_.is(LeftParen) || readBalanced(ignored);
    }
    if (!seen_.insert(name).second) diagnostics_.report(first, msg::RepeatedEmbedParameter, name);
    if (!token_.is(LeftParen)) return expected("'('");
    return tokens ? readBalanced(*tokens) : readCount(first, name, *number);
  }

  bool readCount(const Token& first, llvm::StringRef name, uint64_t& count) {
    const std::optional<llvm::APSInt> value = evaluateOperand(preprocessor_);
    if (!value) return false;
    if (value->isNegative()) diagnostics_.report(first, msg::NegativeEmbedParameter, name);
    count = value->isNegative() ? 0 : value->getZExtValue();
    take();
    return true;
  }

  bool readBalanced(std::vector<Token>& out) {
    take();
    for (int depth = 0; depth != 0 || !token_.is(RightParen); out.push_back(take())) {
      if (token_.isEnd()) return expected("')'");
      depth += token_.is(LeftParen) - token_.is(RightParen);
    }
    take();
    return true;
  }

  Preprocessor& preprocessor_;
  Diagnostics& diagnostics_;
  Token token_;
  Parameters result_;
  llvm::StringSet<> seen_;
};

struct Resource {
  std::string path;
  llvm::sys::fs::file_status status;
};

std::optional<Resource> findResource(Preprocessor& preprocessor, const HeaderSearch::Request& request) {
  llvm::SmallVector<llvm::StringRef> folders;
  if (llvm::sys::path::is_absolute(request.name)) {
    folders.emplace_back();
  } else {
    if (request.isQuoted) folders.push_back(llvm::sys::path::parent_path(preprocessor.files.current().path));
    llvm::append_range(folders, preprocessor.env.source.includeFolders);
    folders.emplace_back();
  }
  for (const llvm::StringRef folder : folders) {
    llvm::SmallString<256> path(folder);
    llvm::sys::path::append(path, request.name);
    llvm::sys::fs::file_status status;
    if (!llvm::sys::fs::status(path, status) && !llvm::sys::fs::is_directory(status))
      return Resource{path.str().str(), status};
  }
  return std::nullopt;
}

/// The first `wanted` bytes at least, unless there are fewer.
llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> readResource(const Resource& resource, uint64_t wanted) {
  namespace fs = llvm::sys::fs;
  // A mapping would crash if the file were cut short. It takes both flags to keep LLVM from making one.
  if (fs::is_regular_file(resource.status) && resource.status.getSize() != 0)
    return llvm::MemoryBuffer::getFile(resource.path, /*IsText=*/false, /*RequiresNullTerminator=*/true,
                                       /*IsVolatile=*/true);
  llvm::Expected<fs::file_t> file = fs::openNativeFileForRead(resource.path);
  if (!file) return llvm::errorToErrorCode(file.takeError());
  const llvm::scope_exit close([&] { std::ignore = fs::closeFile(*file); });
  std::string bytes;
  for (std::array<char, 16384> chunk{}; bytes.size() < wanted;) {
    if (bytes.size() > MaxStreamBytes) return std::errc::file_too_large;
    llvm::Expected<size_t> count =
        fs::readNativeFile(*file, {chunk.data(), std::min<size_t>(chunk.size(), wanted - bytes.size())});
    if (!count) return llvm::errorToErrorCode(count.takeError());
    if (*count == 0) break;
    bytes.append(chunk.data(), *count);
  }
  return llvm::MemoryBuffer::getMemBufferCopy(bytes);
}

llvm::ErrorOr<Embedding> load(const Resource& resource, const Parameters& parameters, uint64_t limit) {
  auto file = readResource(resource, llvm::SaturatingAdd(parameters.offset, limit));
  if (!file) return file.getError();
  const llvm::StringRef bytes = (*file)->getBuffer().substr(parameters.offset).take_front(limit);
  return Embedding{std::move(*file), bytes, parameters.suffix};
}

const char* makeNumerals(Arena& arena) {
  char* text = arena.makeArray<char>(256 * NumeralSpacing + Arena::Padding).data();
  for (size_t value = 0; value < 256; ++value)
    std::to_chars(text + value * NumeralSpacing, text + (value + 1) * NumeralSpacing, value);
  return text;
}

} // namespace

void runEmbed(Preprocessor& preprocessor, const Token& word) {
  Environment& env = preprocessor.env;
  const std::optional<HeaderSearch::Request> request = readHeaderRequest(preprocessor, /*isNext=*/false);
  const std::optional<Parameters> parameters =
      request ? ParameterReader(preprocessor).read(EndOfDirective) : std::nullopt;
  if (parameters && parameters->unknown)
    env.diagnostics.report(parameters->unknown->first, msg::UnknownEmbedParameter,
                           parameters->unknown->second);
  if (!parameters || parameters->unknown) return env.diagnostics.giveUp();
  preprocessor.finishDirective();

  const std::optional<Resource> resource = findResource(preprocessor, *request);
  llvm::ErrorOr<Embedding> embedding =
      resource ? load(*resource, *parameters, parameters->limit) : std::errc::no_such_file_or_directory;
  if (!embedding) {
    env.diagnostics.report(request->mark, msg::CannotEmbed, request->name, embedding.getError());
    return env.diagnostics.giveUp();
  }
  // Dependency files list what was entered.
  env.sources.enter({env.arena.copyText(resource->path), "", resource->status.getUniqueID()}, word.location);
  env.sources.dependOn(Digest().add(embedding->bytes).name());

  if (embedding->bytes.empty()) return preprocessor.insert(parameters->ifEmpty);
  embedding->location = word.location;
  embedding->numerals = makeNumerals(env.arena);
  preprocessor.embedding = std::move(*embedding);
  continueEmbed(preprocessor);
  preprocessor.insert(parameters->prefix);
}

void continueEmbed(Preprocessor& preprocessor) {
  Embedding& embedding = preprocessor.embedding;
  const Location location = embedding.location;
  const llvm::StringRef numeral = embedding.numerals + embedding.bytes.bytes_begin()[0] * NumeralSpacing;
  const Token number{
      Number, Token::LeadingSpace, static_cast<uint16_t>(numeral.size()), location, {numeral.begin()}};
  embedding.bytes = embedding.bytes.drop_front();
  preprocessor.isReadingFile();
  if (!embedding.bytes.empty())
    return preprocessor.insert({number, {Comma, 0, 1, location, {","}}, {Directive, 0, 0, location}});
  preprocessor.insert(embedding.suffix);
  preprocessor.insert(number);
  embedding = {};
}

unsigned hasEmbed(Preprocessor& preprocessor) {
  const std::optional<HeaderSearch::Request> request = readHeaderRequest(preprocessor, /*isNext=*/false);
  const std::optional<Parameters> parameters =
      request ? ParameterReader(preprocessor).read(RightParen) : std::nullopt;
  if (!parameters || parameters->unknown) return 0;
  unsigned answer = 0;
  if (const std::optional<Resource> resource = findResource(preprocessor, *request))
    if (const auto embedding = load(*resource, *parameters, std::min<uint64_t>(parameters->limit, 1)))
      answer = embedding->bytes.empty() ? 2 : 1;
  preprocessor.env.sources.dependOn(std::to_string(answer));
  return answer;
}

} // namespace trefoil::c
