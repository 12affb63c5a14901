#include "backend/link/linker_command.h"

#include "target/architectures.h"

namespace trefoil {
namespace {

using Words = std::vector<llvm::StringRef>;

Words optionsFor(const LinkOptions& options, llvm::StringRef dynamicLoader) {
  if (options.isPartial) return {"-r"};
  Words words{"--hash-style=gnu", "--build-id", "--eh-frame-hdr", "-z", "relro"};
  if (options.exportAll) words.emplace_back("--export-dynamic");
  if (options.shared) {
    words.emplace_back("-shared");
    return words;
  }
  if (options.isStatic)
    words.emplace_back("-static");
  else
    words.insert(words.end(), {"-dynamic-linker", dynamicLoader});
  if (options.positionIndependent) words.emplace_back("-pie");
  // Such a program relocates itself, and cannot write to its code.
  if (options.positionIndependent && options.isStatic)
    words.insert(words.end(), {"--no-dynamic-linker", "-z", "text"});
  return words;
}

Words startFilesFor(const LinkOptions& options) {
  if (!options.startFiles) return {};
  if (options.shared) return {"crti.o", "crtbeginS.o"};
  Words files{"crt1.o", "crti.o", options.isStatic ? "crtbeginT.o" : "crtbegin.o"};
  if (options.positionIndependent)
    files = {options.isStatic ? "rcrt1.o" : "Scrt1.o", "crti.o", "crtbeginS.o"};
  if (options.countsCalls)
    files.front() = options.isStatic && options.positionIndependent ? "grcrt1.o" : "gcrt1.o";
  if (options.flushesDenormals) files.emplace_back("crtfastmath.o");
  return files;
}

Words endFilesFor(const LinkOptions& options) {
  if (!options.startFiles) return {};
  return {options.shared || options.positionIndependent ? "crtendS.o" : "crtend.o", "crtn.o"};
}

Words systemLibrariesFor(const LinkOptions& options) {
  if (!options.defaultLibraries) return {};
  Words words{"-lgcc", "--as-needed", "-lgcc_s", "--no-as-needed", "-lc", "-lgcc"};
  if (options.isStatic || options.staticLibgcc)
    words = {"--start-group", "-lgcc", "-lgcc_eh", "-lc", "--end-group"};
  if (!options.cLibrary) std::erase(words, "-lc");
  return words;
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

std::vector<LinkInput> linkSteps(const Target& target, const LinkOptions& options,
                                 llvm::ArrayRef<LinkInput> inputs) {
  const std::vector<std::string> systemFolders = startFileFolders(target.triple, options);
  std::vector<LinkInput> steps;
  const auto addArgument = [&](const llvm::Twine& word) {
    steps.push_back({LinkInput::Kind::Argument, word.str()});
  };
  // A start file that is missing goes by its bare name, which the linker then reports.
  const auto addSystemFiles = [&](const Words& names) {
    for (const llvm::StringRef name : names)
      steps.push_back({LinkInput::Kind::File, findFile(name, systemFolders).value_or(name.str())});
  };

  if (!options.sysroot.empty()) addArgument("--sysroot=" + options.sysroot);
  llvm::for_each(optionsFor(options, architectureOf(target.triple).dynamicLoader), addArgument);
  if (options.strip) addArgument("--strip-all");
  for (const std::string& folder : options.libraryFolders) addArgument("-L" + literalPath(folder));
  for (const std::string& folder : systemFolders) addArgument("-L" + literalPath(folder));
  addSystemFiles(startFilesFor(options));
  llvm::append_range(steps, inputs);
  // Coming after all that the user gave, it supplies only what is still missing.
  if (const std::optional<std::string> runtime = findRuntime(target); runtime && options.defaultLibraries)
    steps.push_back({LinkInput::Kind::File, *runtime});
  llvm::for_each(systemLibrariesFor(options), addArgument);
  addSystemFiles(endFilesFor(options));
  return steps;
}

std::vector<std::string> linkerArguments(llvm::ArrayRef<LinkInput> steps, llvm::StringRef output) {
  std::vector<std::string> arguments{"-o", literalPath(output.str())};
  llvm::append_range(arguments, llvm::map_range(steps, argumentFor));
  return arguments;
}

} // namespace trefoil
