/* Data that C++ cannot spell, the same for all processors. */

#include "scheme/control/assembly.h"

/* (TrefoilCallWithFrames procedure x) tail-calls (procedure frames x). */
.section .data.rel.ro.TrefoilCallWithFrames, "aw", @progbits
.globl TrefoilCallWithFrames
.type TrefoilCallWithFrames, @object
.p2align 3
TrefoilCallWithFrames:
  .quad BARE_PROCEDURE_HEADER, trefoilCallWithFrames
.size TrefoilCallWithFrames, 16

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
