#include "backend/link/quick/inputs.h"

#include "backend/link/linker_script.h"
#include "backend/link/quick/object_reader.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/Archive.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::quick {
namespace {

using llvm::expectedToOptional;

/// A file that is to be read in its turn.
struct Pending {
  const LinkInput* input;
  llvm::StringRef library; ///< The name after -l, if it is one.
  bool isAsNeeded;
};

struct Plan {
  std::vector<std::string> folders;
  std::vector<Pending> files;
};

/// What is always done here, asked for or not.
bool isImplied(llvm::StringRef word) {
  return llvm::is_contained({"--hash-style=gnu", "--build-id", "--eh-frame-hdr", "-pie"}, word);
}

bool isImpliedKeyword(llvm::StringRef word) {
  return llvm::is_contained({"relro", "noexecstack", "start-stop-gc"}, word);
}

std::optional<Plan> readArguments(Program& program, llvm::ArrayRef<LinkInput> steps) {
  Plan plan;
  bool isAsNeeded = false;
  bool isPositionIndependent = false;
  for (const auto* step = steps.begin(); step != steps.end(); ++step) {
    llvm::StringRef word = step->name;
    const bool hasValue = step + 1 != steps.end() && step[1].kind == LinkInput::Kind::Argument;
    isPositionIndependent |= step->kind == LinkInput::Kind::Argument && word == "-pie";
    if (step->kind != LinkInput::Kind::Argument)
      plan.files.push_back({step, step->kind == LinkInput::Kind::Library ? word : "", isAsNeeded});
    else if (word.size() > 2 && word.consume_front("-l"))
      plan.files.push_back({step, word, isAsNeeded});
    else if (word.size() > 2 && word.consume_front("-L") && word.find_first_of("=$") != 0)
      plan.folders.push_back(word.str());
    else if (word == "--as-needed" || word == "--no-as-needed")
      isAsNeeded = word == "--as-needed";
    else if (word == "--gc-sections")
      program.dropsUnused = true;
    else if (word == "--export-dynamic" || word == "-E")
      program.exportsAll = true;
    else if (word == "--strip-all")
      program.isStripped = true;
    else if (word == "-dynamic-linker" && hasValue)
      program.loader = (++step)->name;
    else if (word == "-z" && hasValue && (step[1].name == "now" || isImpliedKeyword(step[1].name)))
      program.bindsAtStart |= (++step)->name == "now";
    else if (!isImplied(word))
      return std::nullopt;
  }
  return isPositionIndependent ? std::optional(std::move(plan)) : std::nullopt;
}

/// LLVM trusts the index: a count, the offset of a member for each name, and the names.
bool hasSoundIndex(const llvm::object::Archive& archive) {
  using Word = llvm::support::ubig32_t;
  const llvm::StringRef index = archive.getSymbolTable();
  if (!archive.hasSymbolTable()) return archive.isEmpty();
  if (archive.kind() != llvm::object::Archive::K_GNU || archive.isThin()) return false;
  const llvm::ArrayRef words(reinterpret_cast<const Word*>(index.data()), index.size() / sizeof(Word));
  if (words.empty() || words[0] >= words.size()) return false;
  const auto isInside = [&](uint32_t offset) {
    return offset + sizeof(llvm::object::UnixArMemHdrType) <= archive.getData().size();
  };
  return llvm::all_of(words.slice(1, words[0]), isInside) &&
         index.drop_front((words[0] + 1) * sizeof(Word)).count('\0') >= words[0];
}

/// A program's variable `time` must not take the place of the C library's function.
bool areOfOneKind(const Elf::Sym& own, const Elf::Sym& theirs) {
  using namespace llvm::ELF;
  if (theirs.isUndefined() && theirs.getType() == STT_NOTYPE) return own.getType() != STT_TLS;
  return own.getType() == (theirs.getType() == STT_GNU_IFUNC ? uint8_t{STT_FUNC} : theirs.getType());
}

class InputReader {
public:
  InputReader(Program& program, std::vector<std::string> folders)
      : program_(program), folders_(std::move(folders)) {}

  bool read(const Pending& file) {
    if (file.input->kind == LinkInput::Kind::Compiled) return readObject(program_, file.input->object);
    return file.library.empty() ? readFile(file.input->name, file.isAsNeeded)
                                : readLibrary(file.library, file.isAsNeeded);
  }

  bool finish() {
    bindToLibraries();
    // A program has a property only if all its objects have it, and then GNU ld has to say so.
    return program_.objectsWithProperties < program_.objects.size() && checkLibraries();
  }

private:
  struct Archive {
    std::unique_ptr<llvm::object::Archive> index;
    llvm::DenseSet<uint64_t> taken;
  };

  /// Each is opened once, however often it is named.
  struct File {
    llvm::StringRef bytes;
    Archive archive;
    SharedLibrary* library = nullptr;
  };

  bool readLibrary(llvm::StringRef name, bool isAsNeeded) {
    const auto [known, isNew] = libraryPaths_.try_emplace(name);
    if (isNew) known->second = findLibrary(name, folders_, /*isStatic=*/false);
    return known->second && readFile(*known->second, isAsNeeded);
  }

  bool readFile(llvm::StringRef path, bool isAsNeeded) {
    const auto [entry, isNew] = files_.try_emplace(path);
    File& file = entry->second;
    if (isNew) {
      // What is in a pipe could be read only once.
      if (!llvm::sys::fs::is_regular_file(path)) return false;
      auto contents = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
      if (!contents) return false;
      file.bytes = program_.files.emplace_back(std::move(*contents))->getBuffer();
    }
    switch (llvm::identify_magic(file.bytes)) {
    case llvm::file_magic::elf_relocatable: return readObject(program_, file.bytes);
    case llvm::file_magic::archive: return searchArchive(file);
    case llvm::file_magic::elf_shared_object: return readShared(file, isAsNeeded);
    default: return readScript(path, LinkerScript(file.bytes), isAsNeeded);
    }
  }

  bool readScript(llvm::StringRef path, const LinkerScript& script, bool isAsNeeded) {
    constexpr int DeepestScript = 4;
    const llvm::SaveAndRestore deeper(scriptDepth_, scriptDepth_ + 1);
    if (script.doesMore || script.inputs.empty() || scriptDepth_ > DeepestScript) return false;
    const auto readOne = [&](LinkerScript::Input input) {
      input.isAsNeeded |= isAsNeeded;
      if (input.name.consume_front("-l")) return readLibrary(input.name, input.isAsNeeded);
      return readFile(findScriptInput(input.name, path, folders_), input.isAsNeeded);
    };
    // An object in a group is added again in the second round, and so declined.
    for (size_t round = 0; round < program_.objects.size(); ++round) {
      const size_t before = program_.objects.size();
      if (!llvm::all_of(script.inputs, readOne)) return false;
      if (!script.isGroup || program_.objects.size() == before) return true;
    }
    return false;
  }

  bool searchArchive(File& file) {
    Archive& archive = file.archive;
    if (!archive.index &&
        (llvm::errorToBool(llvm::object::Archive::create({file.bytes, ""}).moveInto(archive.index)) ||
         !hasSoundIndex(*archive.index)))
      return false;
    for (size_t before = 0; std::exchange(before, program_.objects.size()) != program_.objects.size();)
      for (const llvm::object::Archive::Symbol& offered : archive.index->symbols()) {
        Symbol* symbol = program_.find(offered.getName());
        if (!symbol || !(symbol->isRequired || symbol->isRequiredByLibrary) || bind(*symbol)) continue;
        const auto member = expectedToOptional(offered.getMember());
        const auto bytes = member ? expectedToOptional(member->getBuffer()) : std::nullopt;
        if (!bytes ||
            (archive.taken.insert(member->getChildOffset()).second && !readObject(program_, *bytes)))
          return false;
      }
    return true;
  }

  bool readShared(File& file, bool isAsNeeded) {
    if (!file.library && !(file.library = &program_.libraries.emplace_back())->read(file.bytes)) return false;
    const SharedLibrary& library = *file.library;
    if (llvm::any_of(program_.neededLibraries, [&](auto* other) { return other->soname == library.soname; }))
      return true;
    const auto isSupplied = [&](Symbol* symbol) {
      return symbol->isRequired && !symbol->isDefined() && library.find(symbol->name) && !bind(*symbol);
    };
    if (isAsNeeded && llvm::none_of(program_.globals, isSupplied)) return true;
    program_.neededLibraries.push_back(&library);
    library.forEachUndefined([&](const SharedLibrary::Entry& wanted) {
      if (wanted.version.empty() && wanted.symbol->getBinding() != llvm::ELF::STB_WEAK)
        program_.global(wanted.name).isRequiredByLibrary = true;
    });
    return true;
  }

  /// Whether anything so far defines the symbol. Libraries are only asked when it matters.
  bool bind(Symbol& symbol) const {
    for (const SharedLibrary* library : program_.neededLibraries)
      if (!symbol.isDefined() && library->find(symbol.name)) symbol.library = library;
    return symbol.isDefined();
  }

  void bindToLibraries() {
    for (Symbol* symbol : program_.globals)
      if (symbol->isReferenced) bind(*symbol);
  }

  /// All that will be loaded must be in view, with nothing missing. Where it has a name that the program
  /// defines, it is to use the program's.
  bool checkLibraries() {
    llvm::SmallSetVector<const SharedLibrary*, 8> loaded(llvm::from_range, program_.neededLibraries);
    for (size_t next = 0; next < loaded.size(); ++next)
      for (const llvm::StringRef name : loaded[next]->dependencies) {
        const auto found = std::ranges::find(program_.libraries, name, &SharedLibrary::soname);
        if (found == program_.libraries.end()) return false;
        loaded.insert(&*found);
      }
    bool isWhole = true;
    const auto share = [&](Symbol* own, const SharedLibrary::Entry& theirs) {
      if (!own || !own->definition || own->isHidden()) return false;
      isWhole &= areOfOneKind(*own->definition, *theirs.symbol);
      return own->isExported = true;
    };
    for (Symbol* symbol : program_.globals) {
      if (!symbol->definition) continue;
      symbol->isExported = program_.exportsAll && !symbol->isHidden();
      for (const SharedLibrary* library : loaded)
        if (const auto theirs = library->find(symbol->name)) share(symbol, *theirs);
    }
    for (const SharedLibrary* library : loaded) {
      library->forEachUndefined([&](const SharedLibrary::Entry& wanted) {
        const auto defines = [&](const SharedLibrary* other) {
          return other->find(wanted.name, wanted.version).has_value();
        };
        const bool isMet = (wanted.version.empty() && share(program_.find(wanted.name), wanted)) ||
                           wanted.symbol->getBinding() == llvm::ELF::STB_WEAK ||
                           llvm::any_of(loaded, defines);
        isWhole &= isMet;
      });
      for (const llvm::StringRef name : library->discouraged)
        if (const Symbol* symbol = program_.find(name)) isWhole &= !symbol->isReferenced;
    }
    return isWhole;
  }

  Program& program_;
  std::vector<std::string> folders_;
  llvm::StringMap<std::optional<std::string>> libraryPaths_;
  llvm::StringMap<File> files_;
  int scriptDepth_ = 0;
};

} // namespace

bool readInputs(Program& program, llvm::ArrayRef<LinkInput> steps) {
  std::optional<Plan> plan = readArguments(program, steps);
  if (!plan || program.loader.empty()) return false;
  Symbol& entry = program.global(EntryName);
  entry.isRequired = true;
  InputReader reader(program, std::move(plan->folders));
  return llvm::all_of(plan->files, [&](const Pending& file) { return reader.read(file); }) && entry.chunk &&
         reader.finish();
}

} // namespace trefoil::quick
