#include "backend/jit/jit.h"

#include "backend/jit/libraries.h"
#include "backend/jit/object_loader.h"
#include "backend/jit/packed_memory.h"
#include "backend/messages.h"
#include "support/failure.h"

#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/IndirectionUtils.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>

#include <dlfcn.h>
#include <set>

namespace trefoil {

namespace orc = llvm::orc;

namespace {

constexpr unsigned RemovalsPerSweep = 256;

llvm::Error undefinedSymbol(llvm::StringRef name, bool isGuest) {
  const bool isThreadLocal = name.consume_front("__emutls_v.");
  if (isGuest && !isThreadLocal) return failure(msg::NotGranted, name);
  return failure(msg::UndefinedSymbol, name,
                 isThreadLocal ? "; under 'run', a thread-local must be defined in one of the sources" : "");
}

/// Naming one of the C library's variables would move it into Trefoil's executable, out of the reach of
/// objects that expect it within 2 GiB.
template <typename T> T& systemVariable(const char* name) {
  return *static_cast<T*>(dlsym(RTLD_DEFAULT, name));
}

/// ORC reports the causes of a failed link on the side, and then a list of all that depended on them.
class LinkFailures {
public:
  explicit LinkFailures(bool isGuest) : isGuest_(isGuest) {}

  void add(llvm::Error error) {
    llvm::handleAllErrors(
        std::move(error),
        [&](const orc::SymbolsNotFound& missing) {
          for (const orc::SymbolStringPtr& name : missing.getSymbols())
            causes_.insert(llvm::toString(undefinedSymbol(*name, isGuest_)));
        },
        [](const orc::FailedToMaterialize&) {}, [](const orc::UnsatisfiedSymbolDependencies&) {},
        [&](const llvm::ErrorInfoBase& other) { causes_.insert(other.message()); });
  }

  llvm::Error explain(llvm::Error consequence) {
    if (causes_.empty()) return consequence;
    llvm::consumeError(std::move(consequence));
    llvm::Error all = llvm::Error::success();
    for (const std::string& cause : std::exchange(causes_, {}))
      all = llvm::joinErrors(std::move(all), llvm::createStringError(cause));
    return all;
  }

private:
  const bool isGuest_;
  std::set<std::string> causes_;
};

} // namespace

struct Jit::Session {
  Session(std::unique_ptr<orc::ExecutorProcessControl> process, const Target& target,
          const LinkOptions& options, const Grants* grants)
      : failures(grants != nullptr), execution(std::move(process)),
        program(execution.createBareJITDylib("program")), objects(program),
        libraries(program.addGenerator(std::make_unique<Libraries>(objects, target, options, grants))) {
    execution.setErrorReporter([this](llvm::Error error) { failures.add(std::move(error)); });
  }
  ~Session() {
    for (void (*destructor)() : llvm::reverse(guest.destructors)) destructor();
    for (const void* table : guest.unwindTables) libraries.forgetUnwindTable(table);
    llvm::consumeError(execution.endSession());
  }

  llvm::Error add(const LinkInput& input) {
    if (input.kind == LinkInput::Kind::Library) return libraries.addLibrary(input.name);
    if (input.kind == LinkInput::Kind::File) return libraries.addFile(input.name);
    return objects.add(llvm::MemoryBuffer::getMemBufferCopy(input.object, input.name));
  }

  LinkFailures failures;
  orc::ExecutionSession execution;
  orc::JITDylib& program;
  ObjectLoader objects;
  Libraries& libraries;
  Lifetime guest; ///< Once one has started.
  std::vector<orc::ResourceTrackerSP> extensions;
  unsigned removalCount = 0;
  orc::LocalIndirectStubsManager<orc::OrcX86_64_SysV> stubs;
};

Jit::Jit(std::unique_ptr<Session> session) : session_(std::move(session)) {}
Jit::~Jit() = default;

llvm::Expected<std::unique_ptr<Jit>> Jit::create(const Target& target, const LinkOptions& options,
                                                 Memory memory, const Grants* grants) {
  auto process =
      orc::SelfExecutorProcessControl::Create(nullptr, std::make_unique<orc::InPlaceTaskDispatcher>(),
                                              memory == Memory::Packed ? makePackedMemory() : nullptr);
  if (!process) return process.takeError();
  auto session = std::make_unique<Session>(std::move(*process), target, options, grants);
  if (llvm::Error error = session->libraries.addCompilerRuntime()) return error;
  return std::unique_ptr<Jit>(new Jit(std::move(session)));
}

llvm::Error Jit::link(llvm::ArrayRef<LinkInput> inputs) {
  for (const LinkInput& input : inputs)
    if (llvm::Error error = session_->add(input)) return error;
  return session_->failures.explain(session_->objects.linkAdded());
}

llvm::Expected<void*> Jit::find(llvm::StringRef symbol) {
  auto found = session_->execution.lookup({{&session_->program, orc::JITDylibLookupFlags::MatchAllSymbols}},
                                          session_->execution.intern(symbol));
  if (found) return found->getAddress().toPtr<void*>();
  if (llvm::Error error = session_->failures.explain(
          llvm::handleErrors(found.takeError(), [](const orc::SymbolsNotFound&) {})))
    return error;
  return nullptr;
}

llvm::Expected<Jit::Main> Jit::findMain() {
  llvm::Expected<void*> main = find("main");
  if (!main) return main.takeError();
  if (!*main) return failure(msg::NoMain);
  return reinterpret_cast<Main>(*main);
}

void Jit::startAsGuest() {
  Lifetime& lifetime = session_->guest = session_->objects.takeLifetime();
  for (const void* table : lifetime.unwindTables) session_->libraries.registerUnwindTable(table);
  char* noArguments[] = {nullptr};
  for (const Main constructor : lifetime.constructors) call(constructor, 0, noArguments);
}

void* Jit::findOwn(llvm::StringRef symbol) {
  orc::ExecutionSession& execution = session_->execution;
  // Libraries answers no lookup of this kind, and has marked what it gave earlier as absolute.
  const std::optional<orc::SymbolMap> found = llvm::expectedToOptional(
      execution.lookup({{&session_->program, orc::JITDylibLookupFlags::MatchAllSymbols}},
                       orc::SymbolLookupSet(execution.intern(symbol)), orc::LookupKind::DLSym));
  if (!found || found->empty() ||
      found->begin()->second.getFlags().getRawFlagsValue() & llvm::JITSymbolFlags::Absolute)
    return nullptr;
  return found->begin()->second.getAddress().toPtr<void*>();
}

void* Jit::findInLibraries(const char* symbol) const { return session_->libraries.findShared(symbol); }

llvm::Error Jit::extend(llvm::StringRef object) {
  session_->extensions.push_back(session_->program.createResourceTracker());
  llvm::Error error =
      session_->objects.add(llvm::MemoryBuffer::getMemBufferCopy(object), session_->extensions.back());
  if (!error) error = session_->failures.explain(session_->objects.linkAdded());
  if (error) return llvm::joinErrors(std::move(error), removeLast());
  return error;
}

llvm::Error Jit::removeLast() {
  llvm::Error error = session_->extensions.back()->remove();
  session_->extensions.pop_back();
  // Finding the names that are no longer used takes a look at all of them.
  if (++session_->removalCount % RemovalsPerSweep == 0)
    session_->execution.getSymbolStringPool()->clearDeadEntries();
  return error;
}

llvm::Error Jit::addStub(llvm::StringRef symbol) {
  if (llvm::Error error = session_->stubs.createStub(symbol, {}, llvm::JITSymbolFlags::Exported))
    return error;
  return session_->program.define(orc::absoluteSymbols(
      {{session_->execution.intern(symbol), session_->stubs.findStub(symbol, /*ExportedStubsOnly=*/true)}}));
}

void Jit::redirect(llvm::StringRef stub, void* target) {
  llvm::cantFail(session_->stubs.updatePointer(stub, orc::ExecutorAddr::fromPtr(target)));
}

void Jit::start(int count, char** arguments) {
  // assert, err and error print these names.
  systemVariable<char*>("program_invocation_name") = arguments[0];
  char* slash = std::strrchr(arguments[0], '/');
  systemVariable<char*>("program_invocation_short_name") = slash ? slash + 1 : arguments[0];

  const Lifetime lifetime = session_->objects.takeLifetime();
  for (const void* table : lifetime.unwindTables) session_->libraries.registerUnwindTable(table);
  // Registered first, they run last, and in the reverse of this order.
  for (void (*destructor)() : lifetime.destructors) std::atexit(destructor);
  for (const Main constructor : lifetime.constructors) call(constructor, count, arguments);
}

int Jit::call(Main main, int count, char** arguments) {
  char** environment = systemVariable<char**>("environ");
  errno = 0;
  return main(count, arguments, environment);
}

} // namespace trefoil
