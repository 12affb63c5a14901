/* Captures and restores frames, as stack.h describes.
 *
 * A procedure stores its frame record just below its caller's stack pointer. Until it has, the record is in x29
 * and x30, and so the stack is made to end at a call by changing x30. */

#include "scheme/control/aarch64/macros.inc"

/* Copies from offset 16, which is after the first frame record, up to offset x3. Overwrites x9 to x13. */
.macro COPY_FRAMES source, target
  subs x9, x3, 16
  b.eq 9f
  mov x10, \source
  mov x11, \target
8:
  ldp x12, x13, [x10, 16]!
  stp x12, x13, [x11, 16]!
  subs x9, x9, 16
  b.ne 8b
9:
.endm

/* The machine is in x19. Leaves the barrier's address in x30. */
.macro END_STACK_AT record, frames
  LOAD_ADDRESS x30, trefoilUnderflow
  str \record, [x19, MACHINE_STACK_END]
  str \frames, [x19, MACHINE_FRAMES]
.endm

/* `operation` is add or sub. The header has too many bits for one. */
.macro APPLY_EMPTY_HEADER operation, register
  \operation \register, \register, EMPTY_FRAMES_HEADER & 0xfff
  \operation \register, \register, EMPTY_FRAMES_HEADER & ~0xfff
.endm

INTERNAL trefoilCallWithFrames
  mov x21, x23
  LOAD_MACHINE x19
  /* x2 is where this call's frame record would be, and x3 the size of the stack from there. */
  sub x2, sp, 16
  ldr x3, [x19, MACHINE_STACK_END]
  subs x3, x3, x2
  b.eq .LnothingNew
.Lallocate:
  /* A stack with a watermark is too large for this way. */
  cmp x3, MAX_INLINE_ALLOCATION - FRAMES_SIZE
  b.hs .LallocateSlowly
  add x4, x20, x3
  add x4, x4, FRAMES_SIZE
  tst x4, ROOM_MASK
  b.eq .LallocateSlowly
  add x23, x20, OBJECT_TAG
  mov x20, x4
.Lfill:
  lsl x4, x3, FRAMES_SIZE_SHIFT
  APPLY_EMPTY_HEADER add, x4
  stur x4, [x23, FRAMES_HEADER]
  ldr x4, [x19, MACHINE_FRAMES]
  stur x4, [x23, FRAMES_PARENT]
  stur x2, [x23, FRAMES_ADDRESS]
  LOAD_ADDRESS x4, trefoilHasYoungFrames
  mov w5, 1
  strb w5, [x4]
  cbz x3, 1f
  add x4, x23, FRAMES_WORDS
  stp x29, x30, [x4]
  COPY_FRAMES x2, x4
1:
  END_STACK_AT x2, x23
  JUMP_TO_PROCEDURE

.LnothingNew:
  /* In tail position of an earlier capture, its frames will do. */
  ldr x23, [x19, MACHINE_FRAMES]
  cmp x23, FALSE
  b.eq .Lallocate
  ldur x4, [x23, FRAMES_ADDRESS]
  cmp x4, x2
  b.ne .Lallocate
  JUMP_TO_PROCEDURE

.LallocateSlowly:
  OPEN_FRAME
  str x20, [x19, MACHINE_ALLOCATION_POINTER]
  mov x20, x3
  add x0, x3, FRAMES_SIZE
  bl trefoilAllocateFrames
  mov x3, x20
  mov x2, x29
  add x23, x0, OBJECT_TAG
  ldr x20, [x19, MACHINE_ALLOCATION_POINTER]
  CLOSE_FRAME
  b .Lfill
END trefoilCallWithFrames

/* Returns x0 and x1 through the frame record that belongs at x2, with the frames in x4 and the machine in x19. */
.macro RESTORE_AND_RETURN
  mov sp, x2
1:
  cmp x4, FALSE
  b.eq 4f
  /* x5 is how far into the copy the record lies, x3 how much is left, and x6 what follows that. */
  ldur x5, [x4, FRAMES_ADDRESS]
  sub x5, x2, x5
  ldur x3, [x4, FRAMES_HEADER]
  APPLY_EMPTY_HEADER sub, x3
  lsr x3, x3, FRAMES_SIZE_SHIFT
  ldur x6, [x4, FRAMES_PARENT]
  subs x3, x3, x5
  b.eq 3f
  add x5, x5, x4
  add x5, x5, FRAMES_WORDS
  cmp x3, RESTORED_SIZE
  b.hi 5f
2:
  COPY_FRAMES x5, x2
  add x3, x3, x2
  END_STACK_AT x3, x6
  str x30, [x3, 8]
  ldp x29, x16, [x5]
  add sp, x2, 16
  /* The processor's prediction for a `ret` would be for some other frame. */
  br x16
3:
  mov x4, x6
  b 1b
4:
  str x1, [x19, MACHINE_ALLOCATION_POINTER]
  b trefoilLeave
5:
  /* Takes whole frames until they fill RESTORED_SIZE. A broken chain, or a record of the C++ that lies between
   * two multiples of 16, takes all. */
  mov x9, 0
6:
  ldr x10, [x5, x9]
  sub x10, x10, x2
  cmp x10, x9
  b.ls 2b
  cmp x10, x3
  b.hs 2b
  tst x10, 15
  b.ne 2b
  mov x9, x10
  cmp x9, RESTORED_SIZE
  b.lo 6b
  mov x3, x9
  mov x6, x4
  b 2b
.endm

/* trefoilResume(frames, result) */
EXPORTED trefoilResume
  END_OF_STACK
  LOAD_MACHINE x19
  LOAD_ADDRESS x16, trefoilWatermarks
  ldr x16, [x16]
  LOAD_ADDRESS x17, trefoilWatermarksEnd
  str x16, [x17]
  mov x4, x0
  mov x0, x1
  ldr x1, [x19, MACHINE_ALLOCATION_POINTER]
  ldur x2, [x4, FRAMES_ADDRESS]
  RESTORE_AND_RETURN
END trefoilResume

BARRIER trefoilUnderflow
  LOAD_MACHINE x19
  ldr x4, [x19, MACHINE_FRAMES]
  sub x2, sp, 16
  RESTORE_AND_RETURN
END trefoilUnderflowStart

BARRIER trefoilPassWatermark
  LOAD_ADDRESS x16, trefoilWatermarksEnd
  ldr x17, [x16]
  sub x17, x17, WATERMARK_SIZE
  str x17, [x16]
  ldr x17, [x17, 8]
  br x17
END trefoilPassWatermarkStart
