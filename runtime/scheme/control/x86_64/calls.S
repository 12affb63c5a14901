/* Calls between compiled code and the runtime. entries.h gives the conventions. */

#include "scheme/control/x86_64/macros.inc"

/* What preserve_most keeps and C does not, in 64 bytes. The collector finds the other registers itself. */
.macro SAVE_REGISTERS
  .irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10
  push %\register
  .endr
.endm

/* All but rax and rdx. */
.macro RESTORE_REGISTERS
  mov -16(%rbp), %rcx
  mov -32(%rbp), %rsi
  mov -40(%rbp), %rdi
  mov -48(%rbp), %r8
  mov -56(%rbp), %r9
  mov -64(%rbp), %r10
.endm

.macro CALL_KEEPING_REGISTERS allocationPointer, function
  OPEN_FRAME
  xor %eax, %eax
  SAVE_REGISTERS
  LOAD_MACHINE %rax
  mov \allocationPointer, MACHINE_ALLOCATION_POINTER(%rax)
  call \function
  LOAD_MACHINE %rdx
  mov MACHINE_ALLOCATION_POINTER(%rdx), %rdx
  RESTORE_REGISTERS
  CLOSE_FRAME
  ret
.endm

/* The allocation pointer follows the function's own words. A double stays where C returns it. */
.macro SLOWLY function, words, givesReal=0
EXPORTED \function\()Slowly
  .set .Lindex, 0
  .irp register, rdi, rsi, rdx, rcx
  .if .Lindex == \words
  CALL_KEEPING_REGISTERS %\register, \function
  .endif
  .set .Lindex, .Lindex + 1
  .endr
END \function\()Slowly
.endm

DEFINE_SLOW_PATHS

EXPORTED trefoilRefill
  CALL_KEEPING_REGISTERS %rsi, trefoilAllocateSlowly
END trefoilRefill

EXPORTED trefoilRemember
  mov trefoilNextStore(%rip), %r11
  mov %rdi, (%r11)
  add $8, %r11
  mov %r11, trefoilNextStore(%rip)
  test $STORE_BUFFER_SIZE - 1, %r11d
  jz 1f
  ret
1:
  OPEN_FRAME
  SAVE_REGISTERS
  call trefoilEmptyStoreBuffer
  RESTORE_REGISTERS
  mov -8(%rbp), %rax
  mov -24(%rbp), %rdx
  CLOSE_FRAME
  ret
END trefoilRemember

/* Lets `function` work on all arguments in Machine::arguments, and then jumps to the procedure. */
.macro SPREAD_AND_JUMP function
  OPEN_FRAME
  LOAD_MACHINE %rbx
  mov %r12, MACHINE_ALLOCATION_POINTER(%rbx)
  mov MACHINE_ARGUMENTS(%rbx), %rax
  .set .Loffset, 0
  .irp register, r15, rdi, rsi, rdx, rcx, r8, r9, r11
  mov %\register, .Loffset(%rax)
  .set .Loffset, .Loffset + 8
  .endr
  mov %r13, %rdi
  mov %r14, %rsi
  call \function
  mov %rax, %r14
  mov MACHINE_ARGUMENTS(%rbx), %rax
  .set .Loffset, 0
  .irp register, r15, rdi, rsi, rdx, rcx, r8, r9, r11
  mov .Loffset(%rax), %\register
  .set .Loffset, .Loffset + 8
  .endr
  CLOSE_FRAME
  jmp *PROCEDURE_CODE(%r13)
.endm

/* A short list that is the only argument goes straight into the registers. */
EXPORTED trefoilApply
  lea -PROCEDURE_TAG(%r13), %eax
  test $TAG_MASK, %al
  jnz 2f
  cmp $1, %r14
  jne 2f
  mov %r15, %r10
  mov %r15, %rbx
  xor %r14d, %r14d
  .irp register, r15, rdi, rsi, rdx, rcx, r8, r9, r11
  lea -PAIR_TAG(%r10), %rax
  test $TAG_MASK, %al
  jnz 1f
  mov (%rax), %\register
  mov 8(%rax), %r10
  inc %r14d
  .endr
1:
  cmp $EMPTY_LIST, %r10
  jne 3f
  jmp *PROCEDURE_CODE(%r13)
3:
  mov %rbx, %r15
  mov $1, %r14d
2:
  SPREAD_AND_JUMP trefoilSpreadList
END trefoilApply

EXPORTED trefoilSpread
  mov $1, %r14d
  SPREAD_AND_JUMP trefoilSpreadValues
END trefoilSpread

INTERNAL trefoilApplyAtSite
  OPEN_FRAME
  push %r15
  push %r15
  mov %rdi, %r13
  mov %rsi, %r15
  mov $1, %r14d
  call trefoilApply
  RETURN_ADDRESS trefoilReturnsToSite
  CLOSE_FRAME
  ret
END trefoilApplyAtSite

/* Sets up a call of the static procedure in r13 with the argument in rdi. */
.macro PREPARE_SCHEME_CALL
  add $PROCEDURE_TAG, %r13
  mov $1, %r14d
  mov %rdi, %r15
  LOAD_MACHINE %rax
  mov MACHINE_ALLOCATION_POINTER(%rax), %r12
.endm

.macro CALL_RAISE name, returnAddress
  INTERNAL \name
  OPEN_FRAME
  mov "trefoil.control:raise"@GOTPCREL(%rip), %r13
  PREPARE_SCHEME_CALL
  call *PROCEDURE_CODE(%r13)
  RETURN_ADDRESS \returnAddress
  ud2
  END \name
.endm

CALL_RAISE trefoilCallRaise, trefoilHasRaised
CALL_RAISE trefoilCallRaiseForCaller, trefoilBlamesCaller

.macro SAVE_OUTER_REGISTERS
  END_OF_STACK
  .irp register, rbp, rbx, r12, r13, r14, r15
  push %\register
  .endr
  mov %rsp, trefoilOuterStackPointer(%rip)
.endm

INTERNAL trefoilEnter
  SAVE_OUTER_REGISTERS
  lea 8(%rsi), %rsp
  xor %ebp, %ebp
  mov "trefoil.control:enter"@GOTPCREL(%rip), %r13
  PREPARE_SCHEME_CALL
  jmp *PROCEDURE_CODE(%r13)
END trefoilEnter

INTERNAL trefoilEnterBelow
  SAVE_OUTER_REGISTERS
  push $0
  lea trefoilUnderflow(%rip), %rax
  push %rax
  lea -8(%rsp), %rcx
  LOAD_MACHINE %rax
  mov %rcx, MACHINE_STACK_END(%rax)
  xor %ebp, %ebp
  mov trefoilRunCallback(%rip), %r13
  PREPARE_SCHEME_CALL
  xor %r14d, %r14d
  jmp *PROCEDURE_CODE(%r13)
END trefoilEnterBelow

INTERNAL trefoilLeave
  END_OF_STACK
  mov %rdi, %rax
  mov trefoilOuterStackPointer(%rip), %rsp
  .irp register, r15, r14, r13, r12, rbx, rbp
  pop %\register
  .endr
  ret
END trefoilLeave

INTERNAL trefoilTrampoline
1:
  lea 1b + TRAMPOLINE_DISTANCE(%rip), %r11
  jmp *(%r11)
  .org 1b + TRAMPOLINE_SIZE
END trefoilTrampoline

INTERNAL trefoilNoteTrampoline
  mov %r11, trefoilCalledTrampoline(%rip)
  jmp *8(%r11)
END trefoilNoteTrampoline
