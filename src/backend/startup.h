#pragma once

// LLVM's passes and code generators construct two thousand options, which takes a fifth of the time of a
// small debug build. deferred_constructors.ld keeps that from happening at start-up.

namespace trefoil {

/// Call this before using anything of LLVM's analyses, transformations or code generators: until then their
/// options all read as zero.
void prepareLlvm();
/// And this before using the code generator for a machine other than x86-64.
void prepareOtherTargets();

} // namespace trefoil
