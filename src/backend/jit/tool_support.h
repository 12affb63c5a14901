#pragma once

#include <llvm/ExecutionEngine/Orc/LinkGraphLinkingLayer.h>

namespace trefoil {

/// Shows each linked object to gdb, for as long as it is there.
std::shared_ptr<llvm::orc::LinkGraphLinkingLayer::Plugin> makeDebuggerPlugin();

/// Names each linked function in /tmp/perf-PID.map, where perf looks. Null unless TREFOIL_PERF_MAP is 1.
std::shared_ptr<llvm::orc::LinkGraphLinkingLayer::Plugin> makeProfilerPlugin();

} // namespace trefoil
