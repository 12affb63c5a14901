#include "backend/link/linker_command.h"

#include "target/architectures.h"
#include "target/system_paths.h"

namespace trefoil {
namespace {

using Words = std::vector<llvm::StringRef>;

/// How one kind of output is linked.
struct Recipe {
  Words options;
  Words startFiles;
  Words systemLibraries;
  Words endFiles;
};

Recipe recipeFor(const LinkOptions& options, llvm::StringRef dynamicLoader) {
  const Words dynamic{"-lgcc", "--as-needed", "-lgcc_s", "--no-as-needed", "-lc", "-lgcc"};
  if (options.shared) return {{"-shared"}, {"crti.o", "crtbeginS.o"}, dynamic, {"crtendS.o", "crtn.o"}};
  if (options.isStatic)
    return {{"-static"},
            {"crt1.o", "crti.o", "crtbeginT.o"},
            {"--start-group", "-lgcc", "-lgcc_eh", "-lc", "--end-group"},
            {"crtend.o", "crtn.o"}};
  if (options.positionIndependent)
    return {{"-pie", "-dynamic-linker", dynamicLoader},
            {"Scrt1.o", "crti.o", "crtbeginS.o"},
            dynamic,
            {"crtendS.o", "crtn.o"}};
  return {{"-dynamic-linker", dynamicLoader},
          {"crt1.o", "crti.o", "crtbegin.o"},
          dynamic,
          {"crtend.o", "crtn.o"}};
}

/// A linker takes `-x` for an option, `@x` for a file of options, and `=x` or `$SYSROOT` for its system root.
std::string literalPath(const std::string& path) {
  return path.find_first_of("-@=$") == 0 ? "./" + path : path;
}

std::string argumentFor(const LinkInput& input) {
  if (input.kind == LinkInput::Kind::Library) return "-l" + input.name;
  return input.kind == LinkInput::Kind::Argument ? input.name : literalPath(input.name);
}

} // namespace

std::vector<std::string> linkerArguments(const Target& target, const LinkOptions& options,
                                         llvm::ArrayRef<LinkInput> inputs, llvm::StringRef output) {
  const Recipe recipe = recipeFor(options, architectureOf(target.triple).dynamicLoader);
  const std::vector<std::string> systemFolders = findLibraryFolders(target.triple, options.sysroot);
  std::vector<std::string> arguments{"-o", literalPath(output.str())};
  const auto addWords = [&](const Words& words) {
    for (const llvm::StringRef word : words) arguments.push_back(word.str());
  };
  // A start file that is missing goes by its bare name, which the linker then reports.
  const auto addSystemFiles = [&](const Words& names) {
    for (const llvm::StringRef name : names)
      arguments.push_back(findFile(name, systemFolders).value_or(name.str()));
  };

  addWords({"--hash-style=gnu", "--build-id", "--eh-frame-hdr", "-z", "relro"});
  addWords(recipe.options);
  if (options.exportAll) addWords({"--export-dynamic"});
  if (options.strip) addWords({"--strip-all"});
  for (const std::string& folder : options.libraryFolders) arguments.push_back("-L" + literalPath(folder));
  for (const std::string& folder : systemFolders) arguments.push_back("-L" + folder);
  addSystemFiles(recipe.startFiles);
  for (const LinkInput& input : inputs) arguments.push_back(argumentFor(input));
  // Coming after all that the user gave, it supplies only what is still missing.
  if (const std::optional<std::string> runtime = findRuntime(target)) arguments.push_back(*runtime);
  addWords(recipe.systemLibraries);
  addSystemFiles(recipe.endFiles);
  return arguments;
}

} // namespace trefoil
