/* Procedures take the allocation pointer in x20, themselves in x21, the plain number of arguments in x22, and
 * arguments in x23 to x28, x0 and x1. They return the value in x0 and the allocation pointer in x1, and preserve
 * only x29. No convention keeps anything in x16 and x17. */

#include "scheme/control/assembly.h"

.macro OPEN_FRAME
  stp x29, x30, [sp, -16]!
  .cfi_def_cfa_offset 16
  .cfi_offset x29, -16
  .cfi_offset x30, -8
  mov x29, sp
  .cfi_def_cfa_register x29
.endm

.macro CLOSE_FRAME
  mov sp, x29
  ldp x29, x30, [sp], 16
  .cfi_def_cfa sp, 0
  .cfi_restore x29
  .cfi_restore x30
.endm

.macro END_OF_STACK
  .cfi_undefined x30
.endm

.macro LOAD_MACHINE register
  adrp \register, :got:trefoilMachine
  ldr \register, [\register, :got_lo12:trefoilMachine]
.endm

/* For a hidden symbol. */
.macro LOAD_ADDRESS register, symbol
  adrp \register, \symbol
  add \register, \register, :lo12:\symbol
.endm

.macro JUMP_TO_PROCEDURE
  ldur x16, [x21, PROCEDURE_CODE]
  br x16
.endm
