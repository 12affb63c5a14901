#pragma once

// What compiled code calls, besides the functions that libraries name and those for numbers and strings.
//
// Procedures have LLVM's preserve_none convention; each processor's macros.inc names the registers. They take
// the allocation pointer, themselves, the plain number of arguments and eight arguments, and return the value
// and the allocation pointer. They preserve only the frame pointer, which chains all their frames, and they
// pass nothing on the stack.
//
// To call a C function that may allocate or raise, compiled code leaves the allocation pointer in the machine
// and fetches it afterwards.

#include "scheme/runtime.h"

namespace trefoil::runtime {

/// The `main` of a program.
TREFOIL_ENTRY int trefoilMain(int argumentCount, char** arguments, datum::Module* module);

/// A check has failed. `detail` is explained with each fault.
TREFOIL_ENTRY [[noreturn]] void trefoilFault(Value value, Value detail, datum::Fault fault,
                                             char* allocationPointer);
/// Code that was compiled for the REPL has seen Machine::stopRequest.
TREFOIL_ENTRY [[noreturn]] void trefoilStop(char* allocationPointer);

// Written in assembly. All three have LLVM's preserve_most convention, and keep the vector registers no more
// than it asks. The first two return a word and the allocation pointer, as procedures do.
//
//   NAMESlowly(arguments..., allocationPointer)  Calls the C function NAME, with all registers on the stack
//                                                for the collector to see. assembly.h lists the names.
//   trefoilRefill(size, allocationPointer)       Room for `size` bytes, less than MaxInlineAllocation.
//                                                Several objects may share it.
//   trefoilRemember(slot)                        The slow half of the write barrier. It never collects.
//
// And these are procedures, though only code:
//
//   trefoilApply      Takes a procedure in place of itself. Its last argument is a list of further arguments.
//   trefoilSpread     The same, but the one argument is what a procedure returned: a value or Kind::Values.

/// Room for an object of any size, with its header and nothing else filled in. Stores into it need no barrier
/// before the next allocation, and Machine::arguments stays valid. For wide closures, records and vectors.
TREFOIL_ENTRY void* trefoilAllocate(size_t size);

/// The list of the arguments from `first` on, of the `count` in Machine::arguments. Compiled code has put all
/// of them there. The collector sees those before `first` too, and may move them.
TREFOIL_ENTRY Value trefoilRestList(size_t first, size_t count);

/// Makes Machine::arguments hold this many. It always has room for FixedArgumentRoom.
TREFOIL_ENTRY void trefoilReserveArguments(size_t count);

} // namespace trefoil::runtime
