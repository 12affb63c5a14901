#pragma once

// What the assembly files and the C++ around them know of each other.

#define MACHINE_ALLOCATION_POINTER 0
#define MACHINE_ARGUMENTS 8
#define MACHINE_FRAMES 16
#define MACHINE_STACK_END 24
#define MAX_INLINE_ALLOCATION 256
#define ROOM_MASK 0x3f00
#define FALSE 0x34
#define PROCEDURE_TAG 3
#define PAIR_TAG 1
#define TAG_MASK 7
#define EMPTY_LIST 0x234
#define OBJECT_TAG 7
#define BARE_PROCEDURE_HEADER 0x1001c
#define EMPTY_FRAMES_HEADER 0x2007c
#define FRAMES_SIZE 24
/* Turns a size in bytes into the length in a header. */
#define FRAMES_SIZE_SHIFT 13
#define WATERMARK_SIZE 16
/* foreign/trampolines.cpp explains these. */
#define TRAMPOLINE_SIZE 32
#define TRAMPOLINE_DISTANCE 65536

/* Offsets from a tagged value. */
#define PROCEDURE_CODE 5
#define FRAMES_HEADER (-7)
#define FRAMES_PARENT 1
#define FRAMES_ADDRESS 9
#define FRAMES_WORDS 17

#define STORE_BUFFER_SIZE 4096
/* How much of a captured stack comes back at a time. More saves underflows, but has to be captured again. */
#define RESTORED_SIZE 128

#ifdef __ASSEMBLER__
// clang-format off

/* Starts a function that only the runtime calls. */
.macro INTERNAL name
  .hidden \name
  EXPORTED \name
.endm

.macro EXPORTED name
  .section .text.\name, "ax", @progbits
  .globl \name
  .type \name, @function
  .p2align 4
\name:
  .cfi_startproc
.endm

.macro END name
  .cfi_endproc
  .size \name, . - \name
.endm

/* A label that the C++ compares return addresses with. */
.macro RETURN_ADDRESS name
  .globl \name
  .hidden \name
\name:
.endm

/* A debugger looks just before a return address, and must learn there that the stack ends. */
.macro BARRIER name
  INTERNAL \name\()Start
  END_OF_STACK
  nop
  RETURN_ADDRESS \name
.endm

.macro SLOWLY_FOR_REALS function
  SLOWLY \function\()Reals, 2, 1
.endm

/* Uses the processor's SLOWLY for each function that has a NAMESlowly. The arguments say how many words the
 * function takes, and whether it gives a double beside its word. */
.macro DEFINE_SLOW_PATHS
  .irp name, Add, Subtract, Multiply, Divide, Equal, Less, Greater, AtMost, AtLeast
  SLOWLY trefoil\name, 2
  SLOWLY_FOR_REALS trefoil\name
  .endr
  .irp name, Quotient, Remainder, Modulo, IsEqv, StringRef
  SLOWLY trefoil\name, 2
  .endr
  SLOWLY trefoilBox, 0
  SLOWLY trefoilStringSet, 3
.endm

.section .note.GNU-stack, "", @progbits

// clang-format on
#else

#include "scheme/control/stack.h"

#include <cstddef>

namespace trefoil::runtime {

static_assert(offsetof(datum::Machine, allocationPointer) == MACHINE_ALLOCATION_POINTER);
static_assert(offsetof(datum::Machine, arguments) == MACHINE_ARGUMENTS);
static_assert(offsetof(datum::Machine, frames) == MACHINE_FRAMES);
static_assert(offsetof(datum::Machine, stackEnd) == MACHINE_STACK_END);
static_assert(datum::MaxInlineAllocation == MAX_INLINE_ALLOCATION && datum::RoomMask == ROOM_MASK);
static_assert(False.bits == FALSE);
static_assert(static_cast<int>(Tag::Procedure) == PROCEDURE_TAG &&
              static_cast<int>(Tag::Object) == OBJECT_TAG);
static_assert(offsetof(Frames, parent) == FRAMES_PARENT + OBJECT_TAG);
static_assert(offsetof(Frames, address) == FRAMES_ADDRESS + OBJECT_TAG && sizeof(Frames) == FRAMES_SIZE);
static_assert(FRAMES_WORDS + OBJECT_TAG == FRAMES_SIZE && PROCEDURE_CODE + PROCEDURE_TAG == WordSize);
static_assert(Header::of(Kind::Frames, Frames::FixedLength).bits == EMPTY_FRAMES_HEADER);
static_assert(WordSize << FRAMES_SIZE_SHIFT == 1 << Header::LengthShift);
static_assert(Header::of(Kind::Procedure, 1).bits == BARE_PROCEDURE_HEADER);
static_assert(static_cast<int>(Tag::Pair) == PAIR_TAG && datum::TagMask == TAG_MASK &&
              Null.bits == EMPTY_LIST);
static_assert(sizeof(Watermark) == WATERMARK_SIZE);

#pragma GCC visibility push(hidden)
extern "C" {

// Written in assembly.

/// Calls the control library's `enter` with its return address in `bottom`. trefoilLeave returns from it.
Value trefoilEnter(Value bodies, FrameRecord* bottom);
[[noreturn]] void trefoilLeave(Value result);
/// Calls `run-callback`, on a stack that ends right below this call. trefoilLeave returns from this one too.
Value trefoilEnterBelow();
extern const void* trefoilRunCallback;
/// The code to copy for each trampoline, and where it leads.
extern char trefoilTrampoline[];
void trefoilNoteTrampoline();
/// Both call the control library's `raise`. A backtrace knows them by their return addresses, which follow.
/// For the second it does not take the procedure that called it for the place of the error.
[[noreturn]] void trefoilCallRaise(Value condition);
[[noreturn]] void trefoilCallRaiseForCaller(Value condition);
extern char trefoilHasRaised[];
extern char trefoilBlamesCaller[];
/// In TrefoilApplyAtSite, whose site lies right above the frame record that has this address.
extern char trefoilReturnsToSite[];
extern const datum::Module* trefoilControlModule;
/// The return barriers.
extern char trefoilUnderflow[];
extern char trefoilPassWatermark[];

// For the assembly.

/// Where the registers are that trefoilLeave restores.
extern void* trefoilOuterStackPointer;
/// The data of the trampoline that was called last.
extern void* trefoilCalledTrampoline;
extern Value** trefoilNextStore;
void trefoilEmptyStoreBuffer();
void* trefoilAllocateSlowly(size_t size);
/// The oldest watermark, and the place after the newest.
extern Watermark* trefoilWatermarks;
extern Watermark* trefoilWatermarksEnd;
/// Whether a Kind::Frames has been made since the last collection.
extern bool trefoilHasYoungFrames;
/// Room for a copy of the stack, which it leaves without watermarks.
void* trefoilAllocateFrames(size_t size);
/// Replace the last of `count` arguments by its elements, and return the new count.
size_t trefoilSpreadList(Value callee, size_t count);
size_t trefoilSpreadValues(Value callee, size_t count);
}
#pragma GCC visibility pop

} // namespace trefoil::runtime

#endif
