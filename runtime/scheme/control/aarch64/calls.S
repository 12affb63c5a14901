/* Calls between compiled code and the runtime. entries.h gives the conventions. */

#include "scheme/control/aarch64/macros.inc"

/* What preserve_most keeps and C does not. The collector finds the other registers itself. */
.macro SAVE_REGISTERS
  stp x9, x10, [sp, -64]!
  stp x11, x12, [sp, 16]
  stp x13, x14, [sp, 32]
  stp x15, xzr, [sp, 48]
.endm

.macro RESTORE_REGISTERS
  ldp x9, x10, [sp]
  ldp x11, x12, [sp, 16]
  ldp x13, x14, [sp, 32]
  ldr x15, [sp, 48]
.endm

/* C returns a struct of a word and a double in x0 and x1. */
.macro CALL_KEEPING_REGISTERS allocationPointer, function, givesReal=0
  OPEN_FRAME
  SAVE_REGISTERS
  LOAD_MACHINE x16
  str \allocationPointer, [x16, MACHINE_ALLOCATION_POINTER]
  bl \function
  .if \givesReal
  fmov d0, x1
  .endif
  LOAD_MACHINE x1
  ldr x1, [x1, MACHINE_ALLOCATION_POINTER]
  RESTORE_REGISTERS
  CLOSE_FRAME
  ret
.endm

/* The allocation pointer follows the function's own words. */
.macro SLOWLY function, words, givesReal=0
EXPORTED \function\()Slowly
  CALL_KEEPING_REGISTERS x\words, \function, \givesReal
END \function\()Slowly
.endm

DEFINE_SLOW_PATHS

EXPORTED trefoilRefill
  CALL_KEEPING_REGISTERS x1, trefoilAllocateSlowly
END trefoilRefill

EXPORTED trefoilRemember
  LOAD_ADDRESS x16, trefoilNextStore
  ldr x17, [x16]
  str x0, [x17], 8
  str x17, [x16]
  tst x17, STORE_BUFFER_SIZE - 1
  b.eq 1f
  ret
1:
  OPEN_FRAME
  SAVE_REGISTERS
  bl trefoilEmptyStoreBuffer
  RESTORE_REGISTERS
  CLOSE_FRAME
  ret
END trefoilRemember

/* `operation` is ldp or stp, and the machine is in x19. */
.macro TRANSFER_ARGUMENTS operation
  ldr x16, [x19, MACHINE_ARGUMENTS]
  \operation x23, x24, [x16]
  \operation x25, x26, [x16, 16]
  \operation x27, x28, [x16, 32]
  \operation x0, x1, [x16, 48]
.endm

/* Lets `function` work on all arguments in Machine::arguments, and then jumps to the procedure. */
.macro SPREAD_AND_JUMP function
  OPEN_FRAME
  LOAD_MACHINE x19
  str x20, [x19, MACHINE_ALLOCATION_POINTER]
  TRANSFER_ARGUMENTS stp
  mov x0, x21
  mov x1, x22
  bl \function
  mov x22, x0
  TRANSFER_ARGUMENTS ldp
  CLOSE_FRAME
  JUMP_TO_PROCEDURE
.endm

/* A short list that is the only argument goes straight into the registers. */
EXPORTED trefoilApply
  sub x2, x21, PROCEDURE_TAG
  tst x2, TAG_MASK
  ccmp x22, 1, 0, eq
  b.ne 2f
  mov x3, x23
  mov x19, x23
  mov x22, 0
  .irp register, x23, x24, x25, x26, x27, x28, x0, x1
  sub x2, x3, PAIR_TAG
  tst x2, TAG_MASK
  b.ne 1f
  ldp \register, x3, [x2]
  add x22, x22, 1
  .endr
1:
  cmp x3, EMPTY_LIST
  b.ne 3f
  JUMP_TO_PROCEDURE
3:
  mov x23, x19
  mov x22, 1
2:
  SPREAD_AND_JUMP trefoilSpreadList
END trefoilApply

EXPORTED trefoilSpread
  mov x22, 1
  SPREAD_AND_JUMP trefoilSpreadValues
END trefoilSpread

INTERNAL trefoilApplyAtSite
  OPEN_FRAME
  stp x23, x23, [sp, -16]!
  mov x21, x24
  mov x23, x25
  mov x22, 1
  bl trefoilApply
  RETURN_ADDRESS trefoilReturnsToSite
  CLOSE_FRAME
  ret
END trefoilApplyAtSite

/* Sets up a call of the control library's procedure with the argument in x0. */
.macro PREPARE_SCHEME_CALL name
  adrp x21, :got:"trefoil.control:\name"
  ldr x21, [x21, :got_lo12:"trefoil.control:\name"]
  add x21, x21, PROCEDURE_TAG
  mov x22, 1
  mov x23, x0
  LOAD_MACHINE x20
  ldr x20, [x20, MACHINE_ALLOCATION_POINTER]
.endm

.macro CALL_RAISE name, returnAddress
  INTERNAL \name
  OPEN_FRAME
  PREPARE_SCHEME_CALL raise
  ldur x16, [x21, PROCEDURE_CODE]
  blr x16
  RETURN_ADDRESS \returnAddress
  udf 0
  END \name
.endm

CALL_RAISE trefoilCallRaise, trefoilHasRaised
CALL_RAISE trefoilCallRaiseForCaller, trefoilBlamesCaller

#define OUTER_REGISTERS_SIZE 160

/* What a C function must preserve. `operation` is ldp or stp. */
.macro TRANSFER_OUTER_REGISTERS operation
  \operation x29, x30, [sp]
  \operation x19, x20, [sp, 16]
  \operation x21, x22, [sp, 32]
  \operation x23, x24, [sp, 48]
  \operation x25, x26, [sp, 64]
  \operation x27, x28, [sp, 80]
  \operation d8, d9, [sp, 96]
  \operation d10, d11, [sp, 112]
  \operation d12, d13, [sp, 128]
  \operation d14, d15, [sp, 144]
.endm

.macro SAVE_OUTER_REGISTERS
  END_OF_STACK
  sub sp, sp, OUTER_REGISTERS_SIZE
  TRANSFER_OUTER_REGISTERS stp
  LOAD_ADDRESS x16, trefoilOuterStackPointer
  mov x17, sp
  str x17, [x16]
.endm

INTERNAL trefoilEnter
  SAVE_OUTER_REGISTERS
  ldr x30, [x1, 8]
  add sp, x1, 16
  mov x29, 0
  PREPARE_SCHEME_CALL enter
  JUMP_TO_PROCEDURE
END trefoilEnter

INTERNAL trefoilEnterBelow
  SAVE_OUTER_REGISTERS
  sub x17, sp, 16
  LOAD_MACHINE x16
  str x17, [x16, MACHINE_STACK_END]
  LOAD_ADDRESS x30, trefoilUnderflow
  mov x29, 0
  PREPARE_SCHEME_CALL run-callback
  mov x22, 0
  JUMP_TO_PROCEDURE
END trefoilEnterBelow

INTERNAL trefoilLeave
  END_OF_STACK
  LOAD_ADDRESS x16, trefoilOuterStackPointer
  ldr x16, [x16]
  mov sp, x16
  TRANSFER_OUTER_REGISTERS ldp
  add sp, sp, OUTER_REGISTERS_SIZE
  ret
END trefoilLeave

INTERNAL trefoilTrampoline
1:
  adr x16, 1b + TRAMPOLINE_DISTANCE
  ldr x17, [x16]
  br x17
  .org 1b + TRAMPOLINE_SIZE
END trefoilTrampoline

INTERNAL trefoilNoteTrampoline
  LOAD_ADDRESS x17, trefoilCalledTrampoline
  str x16, [x17]
  ldr x17, [x16, 8]
  br x17
END trefoilNoteTrampoline
