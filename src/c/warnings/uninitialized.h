#pragma once

#include "c/warnings/context.h"
#include "c/warnings/flow_graph.h"

namespace trefoil::c {

void reportUninitializedReads(WarningContext& context, const FlowGraph& graph);

} // namespace trefoil::c
