#include "backend/jit/jit.h"

#include "backend/jit/libraries.h"
#include "backend/jit/object_loader.h"
#include "backend/messages.h"
#include "support/failure.h"

#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>

#include <dlfcn.h>
#include <set>

namespace trefoil {

namespace orc = llvm::orc;

namespace {

llvm::Error undefinedSymbol(llvm::StringRef name) {
  const bool isThreadLocal = name.consume_front("__emutls_v.");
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
  void add(llvm::Error error) {
    llvm::handleAllErrors(
        std::move(error),
        [&](const orc::SymbolsNotFound& missing) {
          for (const orc::SymbolStringPtr& name : missing.getSymbols())
            causes_.insert(llvm::toString(undefinedSymbol(*name)));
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
  std::set<std::string> causes_;
};

} // namespace

struct Jit::Session {
  Session(std::unique_ptr<orc::ExecutorProcessControl> process, const Target& target,
          const LinkOptions& options)
      : execution(std::move(process)), program(execution.createBareJITDylib("program")), objects(program),
        libraries(program.addGenerator(std::make_unique<Libraries>(objects, target, options))) {
    execution.setErrorReporter([this](llvm::Error error) { failures.add(std::move(error)); });
  }
  ~Session() { llvm::consumeError(execution.endSession()); }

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
};

Jit::Jit(std::unique_ptr<Session> session) : session_(std::move(session)) {}
Jit::~Jit() = default;

llvm::Expected<std::unique_ptr<Jit>> Jit::create(const Target& target, const LinkOptions& options) {
  auto process =
      orc::SelfExecutorProcessControl::Create(nullptr, std::make_unique<orc::InPlaceTaskDispatcher>());
  if (!process) return process.takeError();
  auto session = std::make_unique<Session>(std::move(*process), target, options);
  if (llvm::Error error = session->libraries.addCompilerRuntime()) return error;
  return std::unique_ptr<Jit>(new Jit(std::move(session)));
}

llvm::Error Jit::link(llvm::ArrayRef<LinkInput> inputs) {
  for (const LinkInput& input : inputs)
    if (llvm::Error error = session_->add(input)) return error;
  return session_->failures.explain(session_->objects.linkAdded());
}

llvm::Expected<Jit::Main> Jit::findMain() {
  auto main = session_->execution.lookup({{&session_->program, orc::JITDylibLookupFlags::MatchAllSymbols}},
                                         session_->execution.intern("main"));
  if (main) return main->getAddress().toPtr<Main>();
  return session_->failures.explain(
      llvm::handleErrors(main.takeError(), [](const orc::SymbolsNotFound&) { return failure(msg::NoMain); }));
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
