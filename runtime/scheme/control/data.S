/* Data that C++ cannot spell, the same for all processors. */

#include "scheme/control/assembly.h"

.macro PROCEDURE name, code
  .section .data.rel.ro.\name, "aw", @progbits
  .globl \name
  .type \name, @object
  .p2align 3
\name:
  .quad BARE_PROCEDURE_HEADER, \code
  .size \name, 16
.endm

/* (TrefoilCallWithFrames procedure x) tail-calls (procedure frames x). */
PROCEDURE TrefoilCallWithFrames, trefoilCallWithFrames
/* (TrefoilApplyAtSite site procedure list) applies the procedure in a frame that backtraces show as the site. */
PROCEDURE TrefoilApplyAtSite, trefoilApplyAtSite

/* C++ compilers do not agree on how to name a symbol with a colon. */
.section .data.rel.ro.trefoilControlModule, "aw", @progbits
.globl trefoilControlModule
.hidden trefoilControlModule
.p2align 3
trefoilControlModule:
  .quad "trefoil.control:"

.section .data.rel.ro.trefoilRunCallback, "aw", @progbits
.globl trefoilRunCallback
.hidden trefoilRunCallback
.p2align 3
trefoilRunCallback:
  .quad "trefoil.control:run-callback"
