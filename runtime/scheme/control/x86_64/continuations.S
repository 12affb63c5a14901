/* Captures and restores frames, as stack.h describes.
 *
 * Copying goes by words, because wider loads would wait for the stores that have just written the frames. */

#include "scheme/control/x86_64/macros.inc"

/* Copies from offset 16, which is after the first frame record, up to offset rcx. Overwrites r9 to r11. */
.macro COPY_FRAMES offsetOfSource, source, offsetOfTarget, target
  mov $16, %r9d
  cmp %r9, %rcx
  je 9f
8:
  mov \offsetOfSource(\source, %r9), %r10
  mov \offsetOfSource + 8(\source, %r9), %r11
  mov %r10, \offsetOfTarget(\target, %r9)
  mov %r11, \offsetOfTarget + 8(\target, %r9)
  add $16, %r9
  cmp %r9, %rcx
  jne 8b
9:
.endm

/* The machine is in rbx. */
.macro END_STACK_AT record, frames
  lea trefoilUnderflow(%rip), %r9
  mov %r9, 8(\record)
  mov \record, MACHINE_STACK_END(%rbx)
  mov \frames, MACHINE_FRAMES(%rbx)
.endm

INTERNAL trefoilCallWithFrames
  mov %r15, %r13
  LOAD_MACHINE %rbx
  /* rsi is where this call's frame record would be, and rcx the size of the stack from there. */
  lea -8(%rsp), %rsi
  mov MACHINE_STACK_END(%rbx), %rcx
  sub %rsi, %rcx
  jz .LnothingNew
.Lallocate:
  /* A stack with a watermark is too large for this way. */
  cmp $MAX_INLINE_ALLOCATION - FRAMES_SIZE, %rcx
  jae .LallocateSlowly
  lea OBJECT_TAG(%r12), %r15
  lea FRAMES_SIZE(%r12, %rcx), %rax
  test $ROOM_MASK, %eax
  jz .LallocateSlowly
  mov %rax, %r12
.Lfill:
  imul $1 << FRAMES_SIZE_SHIFT, %rcx, %rax
  add $EMPTY_FRAMES_HEADER, %rax
  mov %rax, FRAMES_HEADER(%r15)
  mov MACHINE_FRAMES(%rbx), %rax
  mov %rax, FRAMES_PARENT(%r15)
  mov %rsi, FRAMES_ADDRESS(%r15)
  movb $1, trefoilHasYoungFrames(%rip)
  test %rcx, %rcx
  jz 1f
  mov (%rsp), %rax
  mov %rbp, FRAMES_WORDS(%r15)
  mov %rax, FRAMES_WORDS + 8(%r15)
  COPY_FRAMES 0, %rsi, FRAMES_WORDS, %r15
1:
  END_STACK_AT %rsi, %r15
  jmp *PROCEDURE_CODE(%r13)

.LnothingNew:
  /* In tail position of an earlier capture, its frames will do. */
  mov MACHINE_FRAMES(%rbx), %r15
  cmp $FALSE, %r15
  je .Lallocate
  cmp %rsi, FRAMES_ADDRESS(%r15)
  jne .Lallocate
  jmp *PROCEDURE_CODE(%r13)

.LallocateSlowly:
  OPEN_FRAME
  mov %r12, MACHINE_ALLOCATION_POINTER(%rbx)
  mov %rdi, %r15
  mov %rcx, %r12
  lea FRAMES_SIZE(%rcx), %rdi
  call trefoilAllocateFrames
  mov %r15, %rdi
  mov %r12, %rcx
  mov %rbp, %rsi
  lea OBJECT_TAG(%rax), %r15
  mov MACHINE_ALLOCATION_POINTER(%rbx), %r12
  CLOSE_FRAME
  jmp .Lfill
END trefoilCallWithFrames

/* Returns rax and rdx through the frame record that belongs at rsp, with the frames in rdi and the machine in
 * rbx. */
.macro RESTORE_AND_RETURN
1:
  cmp $FALSE, %rdi
  je 4f
  /* rsi is how far into the copy the record lies, rcx how much is left, and r8 what follows that. */
  mov %rsp, %rsi
  sub FRAMES_ADDRESS(%rdi), %rsi
  mov FRAMES_HEADER(%rdi), %rcx
  shr $FRAMES_SIZE_SHIFT, %rcx
  sub $EMPTY_FRAMES_HEADER >> FRAMES_SIZE_SHIFT, %rcx
  mov FRAMES_PARENT(%rdi), %r8
  sub %rsi, %rcx
  jz 3f
  add %rdi, %rsi
  cmp $RESTORED_SIZE, %rcx
  ja 5f
2:
  mov FRAMES_WORDS(%rsi), %rbp
  COPY_FRAMES FRAMES_WORDS, %rsi, 0, %rsp
  add %rsp, %rcx
  END_STACK_AT %rcx, %r8
  add $16, %rsp
  /* The processor's prediction for a `ret` would be for some other frame. */
  jmp *FRAMES_WORDS + 8(%rsi)
3:
  mov %r8, %rdi
  jmp 1b
4:
  mov %rdx, MACHINE_ALLOCATION_POINTER(%rbx)
  mov %rax, %rdi
  jmp trefoilLeave
5:
  /* Takes whole frames until they fill RESTORED_SIZE. A broken chain, as checkedCaller sees it, takes all. */
  xor %r9d, %r9d
6:
  mov FRAMES_WORDS(%rsi, %r9), %r10
  sub %rsp, %r10
  cmp %r9, %r10
  jbe 2b
  cmp %rcx, %r10
  jae 2b
  test $15, %r10b
  jnz 2b
  mov %r10, %r9
  cmp $RESTORED_SIZE, %r9
  jb 6b
  mov %r9, %rcx
  mov %rdi, %r8
  jmp 2b
.endm

/* trefoilResume(frames, result) */
EXPORTED trefoilResume
  END_OF_STACK
  LOAD_MACHINE %rbx
  mov trefoilWatermarks(%rip), %rax
  mov %rax, trefoilWatermarksEnd(%rip)
  mov %rsi, %rax
  mov MACHINE_ALLOCATION_POINTER(%rbx), %rdx
  mov FRAMES_ADDRESS(%rdi), %rsp
  RESTORE_AND_RETURN
END trefoilResume

BARRIER trefoilUnderflow
  LOAD_MACHINE %rbx
  mov MACHINE_FRAMES(%rbx), %rdi
  sub $16, %rsp
  RESTORE_AND_RETURN
END trefoilUnderflowStart

/* No convention keeps anything in r11 at a return. */
BARRIER trefoilPassWatermark
  mov trefoilWatermarksEnd(%rip), %r11
  sub $WATERMARK_SIZE, %r11
  mov %r11, trefoilWatermarksEnd(%rip)
  jmp *8(%r11)
END trefoilPassWatermarkStart
