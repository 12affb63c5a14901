#include "driver/runtimes.h"

#include "driver/languages.h"
#include "driver/messages.h"
#include "support/failure.h"
#include "target/architectures.h"
#include "target/system_paths.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/ELFObjectFile.h>

namespace trefoil {
namespace {

enum class Need : uint8_t { None, Either, Shared };

/// What an object has to do with a runtime.
struct Use {
  Need need = Need::None;
  bool hasMain = false;
};

/// What is wrong with an object is left for the linker to report.
Use useOf(llvm::MemoryBufferRef bytes, const LanguageRuntime& runtime) {
  if (llvm::identify_magic(bytes.getBuffer()) != llvm::file_magic::elf_relocatable) return {};
  const auto object = llvm::expectedToOptional(llvm::object::ELF64LEObjectFile::create(bytes));
  if (!object) return {};
  Use use;
  for (const llvm::object::ELFSymbolRef symbol : object->symbols()) {
    const llvm::StringRef name = llvm::expectedToOptional(symbol.getName()).value_or("");
    if (llvm::is_contained(runtime.sharedSymbols, name)) use.need = Need::Shared;
    if (name == runtime.symbol) use.need = std::max(use.need, Need::Either);
    use.hasMain |= name == "main";
  }
  return use;
}

Use useOf(const LinkInput& input, const LanguageRuntime& runtime) {
  if (input.kind == LinkInput::Kind::Compiled) return useOf({input.object, input.name}, runtime);
  if (input.kind != LinkInput::Kind::File || !llvm::StringRef(input.name).ends_with(".o")) return {};
  const auto file =
      llvm::MemoryBuffer::getFile(input.name, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return file ? useOf((*file)->getMemBufferRef(), runtime) : Use();
}

void addArguments(std::vector<LinkInput>& inputs, std::initializer_list<llvm::StringRef> arguments) {
  for (const llvm::StringRef argument : arguments)
    inputs.push_back({LinkInput::Kind::Argument, argument.str()});
}

void addArchive(std::vector<LinkInput>& inputs, const std::string& path, const LanguageRuntime& runtime,
                const LinkOptions& options) {
  inputs.push_back({LinkInput::Kind::File, path});
  // Otherwise GNU ld keeps each function that has an entry in a table. gold has no such option.
  if (!llvm::StringRef(options.linker).ends_with("gold")) addArguments(inputs, {"-z", "start-stop-gc"});
  addArguments(inputs, {"--gc-sections", "--as-needed"});
  for (const llvm::StringRef name : runtime.libraries)
    inputs.push_back({LinkInput::Kind::Library, name.str()});
  addArguments(inputs, {"--no-as-needed"});
}

llvm::Error addRuntime(std::vector<LinkInput>& inputs, const LanguageRuntime& runtime, const Request& request,
                       const Target& target) {
  Need need = Need::None;
  std::string needer;
  std::vector<std::string> programs;
  for (const LinkInput& input : inputs) {
    const Use use = useOf(input, runtime);
    if (use.need != Need::None && use.hasMain) programs.push_back(input.name);
    if (use.need <= need) continue;
    need = use.need;
    needer = input.name;
  }
  if (need == Need::None) return llvm::Error::success();
  if (request.link.shared) return failure(msg::NoSharedLibrary, needer);
  if (programs.empty()) return failure(msg::OnlyLibraries, needer);
  if (programs.size() > 1) return failure(msg::TwoPrograms, programs[0], programs[1]);

  // Lazy binding would not preserve the registers that a runtime's own calling conventions use.
  if (request.goal == Goal::Linked) addArguments(inputs, {"-z", "now"});
  const std::string folder = runtimeFolder(target.triple);
  const std::string stem = "lib" + runtime.name.str();
  const bool isLinked = request.goal == Goal::Linked;
  if (isLinked && need == Need::Either) {
    addArchive(inputs, folder + "/" + stem + ".a", runtime, request.link);
    return llvm::Error::success();
  }
  if (!isHost(target.triple)) return failure(msg::NeedsJit, needer, target.triple.getArchName());
  if (isLinked && request.link.isStatic) return failure(msg::NeedsSharedRuntime, needer, stem + ".so");
  inputs.push_back({LinkInput::Kind::File, folder + "/" + stem + ".so"});
  if (isLinked) addArguments(inputs, {"-rpath", folder});
  // Compiled arithmetic calls libm itself.
  if (request.grants) inputs.push_back({LinkInput::Kind::Library, "m"});
  return llvm::Error::success();
}

} // namespace

llvm::Error addRuntimes(std::vector<LinkInput>& inputs, const Request& request, const Target& target) {
  for (const Language* language : languages())
    if (language->runtime)
      if (llvm::Error error = addRuntime(inputs, *language->runtime, request, target)) return error;
  return llvm::Error::success();
}

} // namespace trefoil
