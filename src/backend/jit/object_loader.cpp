// ORC links an object when one of its symbols is looked up, and keeps only what its symbols reach. So each
// object is given a marker symbol, to look up and to number it by, and a plugin keeps and finds its
// .init_array, .fini_array and .eh_frame.

#include "backend/jit/object_loader.h"

#include "backend/jit/tool_support.h"
#include "backend/messages.h"
#include "support/failure.h"

#include <llvm/ExecutionEngine/JITLink/JITLink.h>
#include <llvm/ExecutionEngine/Orc/ExecutionUtils.h>
#include <llvm/ExecutionEngine/Orc/ObjectFileInterface.h>
#include <llvm/Object/ELFObjectFile.h>

namespace trefoil {

namespace jitlink = llvm::jitlink;
namespace orc = llvm::orc;

namespace {

constexpr llvm::StringLiteral MarkerPrefix = "$.object.";
constexpr llvm::StringLiteral Constructors = ".init_array";
constexpr llvm::StringLiteral Destructors = ".fini_array";
constexpr unsigned DefaultPriority = 65536;

/// JITLink accepts these kinds of symbol, but the program would get wrong values from them.
llvm::Error checkSymbols(llvm::MemoryBufferRef buffer) {
  const llvm::StringRef name = buffer.getBufferIdentifier();
  auto object = llvm::object::ELF64LEObjectFile::create(buffer);
  if (!object) return failure(msg::CannotLoad, name, llvm::toString(object.takeError()));
  for (const llvm::object::ELFSymbolRef symbol : object->symbols()) {
    const uint8_t type = symbol.getELFType();
    if (type != llvm::ELF::STT_TLS && type != llvm::ELF::STT_GNU_IFUNC) continue;
    llvm::Expected<llvm::StringRef> symbolName = symbol.getName();
    if (!symbolName) return symbolName.takeError();
    return failure(type == llvm::ELF::STT_TLS ? msg::NativeThreadLocal : msg::IndirectFunction, *symbolName,
                   name);
  }
  return llvm::Error::success();
}

unsigned numberAfter(llvm::StringRef prefix, llvm::StringRef text, unsigned otherwise) {
  unsigned number = 0;
  return text.consume_front(prefix) && !text.ltrim('.').getAsInteger(10, number) ? number : otherwise;
}

bool isLifetimeArray(const jitlink::Section& section) {
  return section.getName().starts_with(Constructors) || section.getName().starts_with(Destructors);
}

void keep(jitlink::LinkGraph& graph, jitlink::Section& section) {
  for (jitlink::Block* block : section.blocks())
    graph.addAnonymousSymbol(*block, 0, block->getSize(), /*IsCallable=*/false, /*IsLive=*/true);
}

llvm::Error keepLifetimeArrays(jitlink::LinkGraph& graph) {
  for (jitlink::Section& section : llvm::make_filter_range(graph.sections(), isLifetimeArray))
    keep(graph, section);
  return llvm::Error::success();
}

/// JITLink defines __start_NAME and __stop_NAME for each object, but only after it has dropped the contents.
llvm::Error keepDelimitedSections(jitlink::LinkGraph& graph) {
  for (const jitlink::Symbol* symbol : graph.external_symbols())
    if (llvm::StringRef name = *symbol->getName(); name.consume_front("__start_"))
      if (jitlink::Section* section = graph.findSectionByName(name)) keep(graph, *section);
  return llvm::Error::success();
}

/// Each change of protection costs a page and a mapping, and a process may have only about 65,000 mappings.
/// A prompt loads an object for each definition.
llvm::Error putConstantsWithCode(jitlink::LinkGraph& graph) {
  using llvm::BitmaskEnumDetail::operator|;
  for (jitlink::Section& section : graph.sections())
    if (section.getMemProt() == orc::MemProt::Read)
      section.setMemProt(orc::MemProt::Read | orc::MemProt::Exec);
  return llvm::Error::success();
}

/// One entry of an .init_array or a .fini_array, with what decides its place in the program's.
struct ArrayEntry {
  unsigned priority;
  unsigned object;
  orc::ExecutorAddr slot;

  bool operator<(const ArrayEntry& other) const {
    return std::tie(priority, object, slot) < std::tie(other.priority, other.object, other.slot);
  }
};

void collectEntries(jitlink::LinkGraph& graph, llvm::StringRef array, unsigned object,
                    std::vector<ArrayEntry>& entries) {
  for (const jitlink::Section& section : graph.sections()) {
    if (!section.getName().starts_with(array)) continue;
    const unsigned priority = numberAfter(array, section.getName(), DefaultPriority);
    for (const jitlink::Block* block : section.blocks())
      for (size_t offset = 0; offset + sizeof(void*) <= block->getSize(); offset += sizeof(void*))
        entries.push_back({priority, object, block->getAddress() + offset});
  }
}

template <typename Function> std::vector<Function> functionsInOrder(std::vector<ArrayEntry> entries) {
  llvm::sort(entries);
  std::vector<Function> functions(entries.size());
  for (auto [function, entry] : llvm::zip(functions, entries))
    std::memcpy(static_cast<void*>(&function), entry.slot.template toPtr<const void*>(), sizeof function);
  return functions;
}

} // namespace

class ObjectLoader::Plugin final : public orc::LinkGraphLinkingLayer::Plugin {
public:
  void modifyPassConfig(orc::MaterializationResponsibility& object, jitlink::LinkGraph& /*graph*/,
                        jitlink::PassConfiguration& passes) override {
    const unsigned number = numberAfter(MarkerPrefix, *object.getInitializerSymbol(), 0);
    passes.PrePrunePasses.emplace_back(keepLifetimeArrays);
    passes.PrePrunePasses.emplace_back(keepDelimitedSections);
    passes.PostPrunePasses.emplace_back(putConstantsWithCode);
    passes.PostFixupPasses.emplace_back([this, number](jitlink::LinkGraph& graph) {
      collectEntries(graph, Constructors, number, constructors);
      collectEntries(graph, Destructors, number, destructors);
      if (const jitlink::Section* frames = graph.findSectionByName(".eh_frame"); frames && !frames->empty())
        unwindTables.push_back(jitlink::SectionRange(*frames).getStart().toPtr<const void*>());
      return llvm::Error::success();
    });
  }

  llvm::Error notifyFailed(orc::MaterializationResponsibility& /*object*/) override {
    return llvm::Error::success();
  }
  llvm::Error notifyRemovingResources(orc::JITDylib& /*program*/, orc::ResourceKey /*key*/) override {
    return llvm::Error::success();
  }
  void notifyTransferringResources(orc::JITDylib& /*program*/, orc::ResourceKey /*to*/,
                                   orc::ResourceKey /*from*/) override {}

  std::vector<ArrayEntry> constructors;
  std::vector<ArrayEntry> destructors;
  std::vector<const void*> unwindTables;
};

ObjectLoader::ObjectLoader(orc::JITDylib& program)
    : program_(program), layer_(program.getExecutionSession()), plugin_(std::make_shared<Plugin>()) {
  layer_.addPlugin(plugin_).addPlugin(makeDebuggerPlugin());
  if (auto profiler = makeProfilerPlugin()) layer_.addPlugin(std::move(profiler));
}

llvm::Expected<orc::MaterializationUnit::Interface> ObjectLoader::interfaceOf(llvm::MemoryBufferRef object) {
  if (llvm::Error error = checkSymbols(object)) return error;
  orc::ExecutionSession& session = program_.getExecutionSession();
  auto interface = orc::getObjectFileInterface(session, object);
  if (!interface) return interface;
  if (interface->InitSymbol) interface->SymbolFlags.erase(interface->InitSymbol);
  interface->InitSymbol = session.intern((MarkerPrefix + llvm::Twine(objectCount_++)).str());
  interface->SymbolFlags[interface->InitSymbol] = llvm::JITSymbolFlags::MaterializationSideEffectsOnly;
  return interface;
}

llvm::Error ObjectLoader::add(std::unique_ptr<llvm::MemoryBuffer> object, orc::ResourceTrackerSP tracker) {
  if (!tracker) tracker = program_.getDefaultResourceTracker();
  const std::string name = object->getBufferIdentifier().str();
  auto interface = interfaceOf(*object);
  if (!interface) return interface.takeError();
  unlinked_.add(interface->InitSymbol, orc::SymbolLookupFlags::WeaklyReferencedSymbol);
  return llvm::handleErrors(layer_.add(std::move(tracker), std::move(object), std::move(*interface)),
                            [&](const orc::DuplicateDefinition& duplicate) {
                              return failure(msg::DuplicateSymbol, duplicate.getSymbolName(), name);
                            });
}

llvm::Expected<std::unique_ptr<orc::DefinitionGenerator>>
ObjectLoader::openArchive(std::unique_ptr<llvm::MemoryBuffer> archive) {
  return orc::StaticLibraryDefinitionGenerator::Create(
      layer_, std::move(archive), /*VisitMembers=*/{},
      [this](orc::ExecutionSession&, llvm::MemoryBufferRef member) { return interfaceOf(member); });
}

llvm::Error ObjectLoader::linkAdded() {
  return program_.getExecutionSession()
      .lookup({{&program_, orc::JITDylibLookupFlags::MatchAllSymbols}}, std::exchange(unlinked_, {}))
      .takeError();
}

Lifetime ObjectLoader::takeLifetime() {
  return {functionsInOrder<Jit::Main>(std::exchange(plugin_->constructors, {})),
          functionsInOrder<void (*)()>(std::exchange(plugin_->destructors, {})),
          std::exchange(plugin_->unwindTables, {})};
}

} // namespace trefoil
