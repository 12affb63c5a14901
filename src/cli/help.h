#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace trefoil::cli {

struct ListedOption {
  llvm::StringRef name; ///< With its dashes.
  std::string usage;    ///< And with its value.
  llvm::StringRef summary;
};

struct ListedSection {
  llvm::StringRef title;
  std::vector<ListedOption> options;
};

/// Those that have a help text in options.td.
std::vector<ListedSection> listedOptions();

std::string helpText();
std::string versionText();

/// Build systems choose their flags by the name and the first version number in this text.
std::string compilerBanner(llvm::StringRef triple);

} // namespace trefoil::cli
