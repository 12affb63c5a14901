#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/Error.h>

namespace trefoil::cli {

/// Puts in place of `@FILE` the words of that file, and takes the options out of `-Wp,`, `-Xpreprocessor` and
/// `-Xclang`, since one program does the work of all those stages. New words live in `storage`.
llvm::Expected<std::vector<const char*>> unwrapWords(llvm::ArrayRef<const char*> words,
                                                     llvm::BumpPtrAllocator& storage);

} // namespace trefoil::cli
