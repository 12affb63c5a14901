#include "cli/words.h"

#include "cli/messages.h"
#include "support/failure.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/StringSaver.h>

namespace trefoil::cli {
namespace {

using Words = std::vector<const char*>;

/// What follows such an option is not for Trefoil to read.
bool takesAnyText(llvm::StringRef option) {
  return llvm::is_contained({"-o", "-MF", "-MT", "-MQ", "-Xlinker"}, option);
}

/// A file whose own name begins with `@` is an input like any other.
llvm::Error readResponseFiles(llvm::ArrayRef<const char*> words, llvm::BumpPtrAllocator& storage,
                              Words& result) {
  for (const char* word : words) {
    if (*word != '@' || result.empty() || takesAnyText(result.back()) || llvm::sys::fs::exists(word)) {
      result.push_back(word);
      continue;
    }
    llvm::SmallVector<const char*> inside{word};
    llvm::cl::ExpansionContext reader(storage, llvm::cl::TokenizeGNUCommandLine);
    if (llvm::Error error = reader.expandResponseFiles(inside))
      return failure(msg::BadResponseFile, word + 1, llvm::toString(std::move(error)));
    llvm::append_range(result, inside);
  }
  return llvm::Error::success();
}

void addPreprocessorOptions(llvm::StringRef list, llvm::StringSaver& saver, Words& result) {
  llvm::StringRef previous;
  for (const llvm::StringRef part : llvm::split(list, ',')) {
    // To the preprocessor itself, these two name their file.
    if (previous == "-MD" || previous == "-MMD") result.push_back("-MF");
    result.push_back(saver.save(part).data());
    previous = part;
  }
}

} // namespace

llvm::Expected<Words> unwrapWords(llvm::ArrayRef<const char*> words, llvm::BumpPtrAllocator& storage) {
  Words whole;
  if (llvm::Error error = readResponseFiles(words, storage, whole)) return error;
  Words result;
  llvm::StringSaver saver(storage);
  bool optionsEnded = false;
  for (size_t i = 0; i < whole.size(); ++i) {
    llvm::StringRef word = whole[i];
    const bool isOption = i != 0 && !optionsEnded && !takesAnyText(whole[i - 1]);
    optionsEnded |= isOption && word == "--";
    if (isOption && word.consume_front("-Wp,"))
      addPreprocessorOptions(word, saver, result);
    else if (isOption && word == "--param" && i + 1 < whole.size())
      result.push_back(saver.save(word + "=" + whole[++i]).data());
    else if (!isOption || (word != "-Xclang" && word != "-Xpreprocessor") || i + 1 == whole.size())
      result.push_back(whole[i]);
  }
  return result;
}

} // namespace trefoil::cli
