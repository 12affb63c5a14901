#include "backend/jit/libraries.h"

#include "backend/link/linker_script.h"
#include "backend/messages.h"
#include "support/failure.h"
#include "support/messages.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/Object/Archive.h>

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <pthread.h>

namespace trefoil {

namespace orc = llvm::orc;

namespace {

/// Trefoil itself has these loaded, so there is no need to look for them.
bool isPartOfCLibrary(llvm::StringRef name) {
  return llvm::is_contained({"c", "m", "dl", "pthread", "rt", "util"}, name);
}

/// glibc links these into each program statically, so dlsym cannot find them.
void* findInStaticPartOfCLibrary(llvm::StringRef name) {
  return llvm::StringSwitch<void*>(name)
      .Case("atexit", reinterpret_cast<void*>(&atexit))
      .Case("at_quick_exit", reinterpret_cast<void*>(&at_quick_exit))
      .Case("pthread_atfork", reinterpret_cast<void*>(&pthread_atfork))
      .Default(nullptr);
}

/// LLVM makes calls of these from copies, loops and -fstack-protector.
bool isCalledByCompiler(llvm::StringRef name) {
  return llvm::is_contained(
      {"memcpy", "memmove", "memset", "memcmp", "bcmp", "strlen", "wcslen", "__stack_chk_fail"}, name);
}

/// A handle also leads to what its library depends on, the C library included, whose turn comes later.
void* findOnlyIn(void* library, const char* name) {
  void* address = library ? dlsym(library, name) : nullptr;
  void* expected = nullptr;
  void* actual = nullptr;
  Dl_info symbol;
  const bool isOwn = address && dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&expected)) == 0 &&
                     dladdr1(address, &symbol, &actual, RTLD_DL_LINKMAP) != 0 && actual == expected;
  return isOwn ? address : nullptr;
}

} // namespace

Libraries::Libraries(ObjectLoader& objects, Target target, LinkOptions options, const Grants* grants)
    : objects_(objects), target_(std::move(target)), options_(std::move(options)), grants_(grants) {}

llvm::Expected<void*> Libraries::openShared(const std::string& path) const {
  // A guest's libraries must not change what the host's symbols stand for.
  if (void* handle = dlopen(path.c_str(), RTLD_NOW | (grants_ ? RTLD_LOCAL : RTLD_GLOBAL))) return handle;
  llvm::StringRef reason = dlerror();
  reason.consume_front(path + ": ");
  return failure(msg::CannotLoad, path, reason);
}

llvm::Error Libraries::addShared(const std::string& path) {
  return openShared(path).moveInto(libraries_.emplace_back().handle);
}

llvm::ArrayRef<std::string> Libraries::searchPath() {
  if (searchPath_.empty()) searchPath_ = librarySearchPath(target_, options_);
  return searchPath_;
}

llvm::Error Libraries::addLibrary(llvm::StringRef name) {
  if (grants_ && name == "m") return addShared(LIBM_SO);
  if (isPartOfCLibrary(name))
    return grants_ ? openShared(LIBC_SO).moveInto(grantedCLibrary_) : llvm::Error::success();
  const std::optional<std::string> path = findLibrary(name, searchPath(), /*isStatic=*/false);
  return path ? addFile(*path) : failure(msg::LibraryNotFound, name);
}

llvm::Error Libraries::addFile(llvm::StringRef path) {
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!file) return failure(msg::CannotRead, path, file.getError());
  switch (llvm::identify_magic((*file)->getBuffer())) {
  case llvm::file_magic::elf_relocatable: return objects_.add(std::move(*file));
  case llvm::file_magic::archive: return openArchive(std::move(*file)).moveInto(libraries_.emplace_back());
  case llvm::file_magic::elf_shared_object:
    // Without a slash, dlopen would search the system's folders.
    return addShared((path.contains('/') ? "" : "./") + path.str());
  default: return addScript(path, (*file)->getBuffer());
  }
}

llvm::Error Libraries::addScript(llvm::StringRef path, llvm::StringRef script) {
  const auto inputs = LinkerScript(script).inputs;
  if (inputs.empty()) return failure(msg::NotLoadable, path);
  // A script may name itself.
  if (!scripts_.insert(path).second) return llvm::Error::success();
  for (const LinkerScript::Input& named : inputs) {
    llvm::StringRef input = named.name;
    llvm::Error error =
        input.consume_front("-l") ? addLibrary(input) : addFile(findScriptInput(input, path, searchPath()));
    if (error) return error;
  }
  return llvm::Error::success();
}

llvm::Expected<Libraries::Library> Libraries::openArchive(std::unique_ptr<llvm::MemoryBuffer> file) {
  auto index = llvm::object::Archive::create(*file);
  if (!index) return failure(msg::CannotLoad, file->getBufferIdentifier(), llvm::toString(index.takeError()));
  Library library;
  for (const llvm::object::Archive::Symbol& symbol : (*index)->symbols())
    library.archiveSymbols.insert(symbol.getName());
  if (llvm::Error error = objects_.openArchive(std::move(file)).moveInto(library.archive)) return error;
  return library;
}

llvm::Error Libraries::addCompilerRuntime() { return openShared("libgcc_s.so.1").moveInto(sharedLibgcc_); }

void Libraries::registerUnwindTable(const void* table) const {
  reinterpret_cast<void (*)(const void*)>(dlsym(sharedLibgcc_, "__register_frame"))(table);
}

void Libraries::forgetUnwindTable(const void* table) const {
  reinterpret_cast<void (*)(const void*)>(dlsym(sharedLibgcc_, "__deregister_frame"))(table);
}

void* Libraries::findShared(const char* name) const {
  for (const Library& library : libraries_)
    if (void* address = findOnlyIn(library.handle, name)) return address;
  return nullptr;
}

/// For an archive that most programs do not need, and so should not wait for.
llvm::Expected<Libraries::Library*>
Libraries::openOnce(std::optional<Library>& archive,
                    llvm::function_ref<std::optional<std::string>()> findPath) {
  if (archive) return &*archive;
  Library& library = archive.emplace();
  if (const std::optional<std::string> path = findPath())
    if (auto file = llvm::MemoryBuffer::getFile(*path))
      if (llvm::Error error = openArchive(std::move(*file)).moveInto(library)) return error;
  return &library;
}

llvm::Error Libraries::tryToGenerate(orc::LookupState& state, orc::LookupKind kind, orc::JITDylib& program,
                                     orc::JITDylibLookupFlags flags, const orc::SymbolLookupSet& wanted) {
  if (kind == orc::LookupKind::DLSym) return llvm::Error::success();
  orc::SymbolMap addresses;
  llvm::MapVector<Library*, orc::SymbolLookupSet> members;
  for (const auto& [symbol, need] : wanted) {
    llvm::Expected<Definition> definition =
        find((*symbol).str(), need == orc::SymbolLookupFlags::RequiredSymbol);
    if (!definition) return definition.takeError();
    if (definition->archive) members[definition->archive].add(symbol);
    if (definition->address)
      addresses[symbol] = {orc::ExecutorAddr::fromPtr(definition->address),
                           llvm::JITSymbolFlags::Exported | llvm::JITSymbolFlags::Absolute};
  }
  if (!addresses.empty())
    if (llvm::Error error = program.define(orc::absoluteSymbols(std::move(addresses)))) return error;
  for (const auto& [library, symbols] : members)
    if (llvm::Error error = library->archive->tryToGenerate(state, kind, program, flags, symbols))
      return error;
  return llvm::Error::success();
}

void* Libraries::findInProcess(const std::string& name) const {
  if (!grants_) {
    void* address = findInStaticPartOfCLibrary(name);
    return address ? address : dlsym(RTLD_DEFAULT, name.c_str());
  }
  // The process may have another definition than the C library's own: its `malloc`, or a copy of `stdout`.
  if (isCalledByCompiler(name) || (grantedCLibrary_ && dlsym(grantedCLibrary_, name.c_str())))
    return dlsym(RTLD_DEFAULT, name.c_str());
  return findOnlyIn(sharedLibgcc_, name.c_str());
}

/// As in a static link, a weak reference takes no member out of an archive.
llvm::Expected<Libraries::Definition> Libraries::find(const std::string& name, bool searchArchives) {
  if (void* address = grants_ ? grants_->lookup(name) : nullptr) return Definition{address};
  for (Library& library : libraries_) {
    if (searchArchives && library.archiveSymbols.contains(name)) return Definition{.archive = &library};
    if (void* address = findOnlyIn(library.handle, name.c_str())) return Definition{address};
  }
  if (void* address = findInProcess(name)) return Definition{address};
  if (!searchArchives) return Definition{};

  llvm::Expected<Library*> runtime = openOnce(runtime_, [&] {
    // It prints, and so goes with the C library.
    return grants_ && !grantedCLibrary_ ? std::nullopt : findRuntime(target_);
  });
  if (!runtime) return runtime.takeError();
  if ((*runtime)->archiveSymbols.contains(name)) return Definition{.archive = *runtime};
  // The static libgcc has a few symbols that the shared one lacks, such as __cpu_model.
  llvm::Expected<Library*> libgcc =
      openOnce(staticLibgcc_, [&] { return findFile("libgcc.a", searchPath()); });
  if (!libgcc) return libgcc.takeError();
  return Definition{.archive = (*libgcc)->archiveSymbols.contains(name) ? *libgcc : nullptr};
}

} // namespace trefoil
