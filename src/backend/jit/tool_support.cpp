// gdb's "JIT compilation interface" is a list of object files in memory, and a function on which it keeps a
// breakpoint. LLVM's own plugin never takes an object off that list.

#include "backend/jit/tool_support.h"

#include <llvm/ExecutionEngine/JITLink/JITLink.h>
#include <llvm/ExecutionEngine/Orc/TargetProcess/JITLoaderGDB.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/FormatVariadic.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// NOLINTBEGIN(readability-identifier-naming, cppcoreguidelines-avoid-non-const-global-variables): gdb's.
extern "C" jit_descriptor __jit_debug_descriptor;
extern "C" void __jit_debug_register_code();
// NOLINTEND(readability-identifier-naming, cppcoreguidelines-avoid-non-const-global-variables)

namespace trefoil {
namespace {

namespace jitlink = llvm::jitlink;
namespace orc = llvm::orc;
using Plugin = orc::LinkGraphLinkingLayer::Plugin;

/// A copy of an object, in which each section has the address that it was loaded at.
class DebugObject {
public:
  explicit DebugObject(llvm::StringRef bytes) : bytes_(bytes) {}
  DebugObject(const DebugObject&) = delete;
  DebugObject& operator=(const DebugObject&) = delete;

  ~DebugObject() {
    if (!entry_.symfile_addr) return;
    const std::scoped_lock lock(listMutex());
    (entry_.prev_entry ? entry_.prev_entry->next_entry : __jit_debug_descriptor.first_entry) =
        entry_.next_entry;
    if (entry_.next_entry) entry_.next_entry->prev_entry = entry_.prev_entry;
    announce(JIT_UNREGISTER_FN);
  }

  /// JITLink has read the object, so it is sound.
  void takeAddresses(jitlink::LinkGraph& graph) {
    using File = llvm::object::ELF64LEFile;
    const File file = llvm::cantFail(File::create(bytes_));
    for (const File::Elf_Shdr& header : llvm::cantFail(file.sections())) {
      if (!(header.sh_flags & llvm::ELF::SHF_ALLOC)) continue;
      if (const jitlink::Section* section =
              graph.findSectionByName(llvm::cantFail(file.getSectionName(header))))
        const_cast<File::Elf_Shdr&>(header).sh_addr = jitlink::SectionRange(*section).getStart().getValue();
    }
  }

  void show() {
    const std::scoped_lock lock(listMutex());
    entry_ = {__jit_debug_descriptor.first_entry, nullptr, bytes_.data(), bytes_.size()};
    if (entry_.next_entry) entry_.next_entry->prev_entry = &entry_;
    __jit_debug_descriptor.first_entry = &entry_;
    announce(JIT_REGISTER_FN);
  }

private:
  static std::mutex& listMutex() {
    static std::mutex mutex;
    return mutex;
  }

  void announce(jit_actions_t action) {
    __jit_debug_descriptor.relevant_entry = &entry_;
    __jit_debug_descriptor.action_flag = action;
    __jit_debug_register_code();
  }

  std::string bytes_;
  jit_code_entry entry_{};
};

class DebuggerPlugin final : public Plugin {
public:
  void notifyMaterializing(orc::MaterializationResponsibility& link, jitlink::LinkGraph& /*graph*/,
                           jitlink::JITLinkContext& /*context*/, llvm::MemoryBufferRef object) override {
    beingLinked_[&link] = std::make_unique<DebugObject>(object.getBuffer());
  }

  void modifyPassConfig(orc::MaterializationResponsibility& link, jitlink::LinkGraph& /*graph*/,
                        jitlink::PassConfiguration& passes) override {
    passes.PostAllocationPasses.emplace_back([object = beingLinked_[&link].get()](jitlink::LinkGraph& graph) {
      object->takeAddresses(graph);
      return llvm::Error::success();
    });
  }

  llvm::Error notifyEmitted(orc::MaterializationResponsibility& link) override {
    std::unique_ptr<DebugObject> object = std::move(beingLinked_[&link]);
    beingLinked_.erase(&link);
    object->show();
    return link.withResourceKeyDo([&](orc::ResourceKey key) { shown_.emplace(key, std::move(object)); });
  }

  llvm::Error notifyFailed(orc::MaterializationResponsibility& link) override {
    beingLinked_.erase(&link);
    return llvm::Error::success();
  }

  llvm::Error notifyRemovingResources(orc::JITDylib& /*program*/, orc::ResourceKey key) override {
    shown_.erase(key);
    return llvm::Error::success();
  }

  void notifyTransferringResources(orc::JITDylib& /*program*/, orc::ResourceKey to,
                                   orc::ResourceKey from) override {
    while (auto node = shown_.extract(from)) shown_.emplace(to, std::move(node.mapped()));
  }

private:
  llvm::DenseMap<orc::MaterializationResponsibility*, std::unique_ptr<DebugObject>> beingLinked_;
  std::multimap<orc::ResourceKey, std::unique_ptr<DebugObject>> shown_;
};

/// Anyone can make that file first, so it is only written if it is a plain one of this user's.
llvm::Error addToPerfMap(jitlink::LinkGraph& graph) {
  std::string lines;
  for (const jitlink::Symbol* symbol : graph.defined_symbols())
    if (symbol->isCallable() && symbol->hasName())
      lines += llvm::formatv("{0:x-} {1:x-} {2}\n", symbol->getAddress().getValue(), symbol->getSize(),
                             *symbol->getName());
  const std::string path = llvm::formatv("/tmp/perf-{0}.map", getpid());
  const int file =
      open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
  if (file < 0) return llvm::Error::success();
  struct stat status{};
  if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid())
    std::ignore = write(file, lines.data(), lines.size());
  close(file);
  return llvm::Error::success();
}

class ProfilerPlugin final : public Plugin {
public:
  void modifyPassConfig(orc::MaterializationResponsibility& /*link*/, jitlink::LinkGraph& /*graph*/,
                        jitlink::PassConfiguration& passes) override {
    passes.PostAllocationPasses.emplace_back(addToPerfMap);
  }

  llvm::Error notifyFailed(orc::MaterializationResponsibility& /*link*/) override {
    return llvm::Error::success();
  }
  llvm::Error notifyRemovingResources(orc::JITDylib& /*program*/, orc::ResourceKey /*key*/) override {
    return llvm::Error::success();
  }
  void notifyTransferringResources(orc::JITDylib& /*program*/, orc::ResourceKey /*to*/,
                                   orc::ResourceKey /*from*/) override {}
};

} // namespace

std::shared_ptr<Plugin> makeDebuggerPlugin() { return std::make_shared<DebuggerPlugin>(); }

std::shared_ptr<Plugin> makeProfilerPlugin() {
  if (llvm::StringRef(std::getenv("TREFOIL_PERF_MAP")) != "1") return nullptr;
  return std::make_shared<ProfilerPlugin>();
}

} // namespace trefoil
