// The page's files as C strings. They are read-only data, so a run that makes no page never loads them.

.macro asset name, file
  .globl \name
  .hidden \name
\name:
  .incbin "\file"
  .byte 0
.endm

  .section .rodata
  asset TrefoilPageFrame, page.html
  asset TrefoilPageStyles, styles.css
  asset TrefoilPageScript, main.js
  asset TrefoilPageNotice, notice.txt

  .section .note.GNU-stack, "", %progbits
