/* Procedures take the allocation pointer in r12, themselves in r13, the plain number of arguments in r14, and
 * arguments in r15, rdi, rsi, rdx, rcx, r8, r9 and r11. They return the value in rax and the allocation pointer
 * in rdx, and preserve only rbp. */

#include "scheme/control/assembly.h"

.macro OPEN_FRAME
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
.endm

.macro CLOSE_FRAME
  leave
  .cfi_def_cfa %rsp, 8
  .cfi_restore %rbp
.endm

.macro LOAD_MACHINE register
  mov trefoilMachine@GOTPCREL(%rip), \register
.endm

.macro END_OF_STACK
  .cfi_undefined %rip
.endm
