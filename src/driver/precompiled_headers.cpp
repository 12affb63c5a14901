#include "driver/precompiled_headers.h"

#include "driver/messages.h"
#include "support/failure.h"
#include "support/messages.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

namespace trefoil {
namespace {

namespace fs = llvm::sys::fs;

/// Each path after it ends with a zero.
constexpr llvm::StringLiteral Signature = "Trefoil's list of headers\n";

} // namespace

std::string precompiledHeaderFor(const Source& header, const Request& request) {
  std::vector<std::string> paths = request.source.forcedIncludes;
  paths.push_back(header.input->name);
  std::string text = Signature.str();
  for (const std::string& path : paths) {
    // A forced include that is not here was found in the folders of headers, and will be again.
    llvm::SmallString<256> whole(path);
    if (fs::exists(path)) std::ignore = fs::make_absolute(whole);
    (text += whole) += '\0';
  }
  return text;
}

llvm::Error includePrecompiledHeaders(Request& request) {
  std::vector<std::string>& includes = request.source.forcedIncludes;
  for (const std::string& path : llvm::reverse(request.precompiledHeaders)) {
    const auto file = llvm::MemoryBuffer::getFile(path);
    if (!file) return failure(msg::CannotRead, path, file.getError());
    llvm::StringRef text = (*file)->getBuffer();
    if (!text.consume_front(Signature)) return failure(msg::ForeignPrecompiledHeader, path);
    llvm::SmallVector<llvm::StringRef> headers;
    text.split(headers, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
    // CMake names the header as well, which must still be read only once.
    for (const llvm::StringRef header : headers)
      std::erase_if(includes, [&](const std::string& other) {
        return header == other || fs::equivalent(header, other);
      });
    includes.insert(includes.begin(), headers.begin(), headers.end());
  }
  return llvm::Error::success();
}

} // namespace trefoil
