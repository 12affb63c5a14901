; RUN: %trefoil show asm %s | FileCheck %s --check-prefixes=BASELINE,RELATIVE
; RUN: %trefoil show asm %s -march=x86-64-v3 -mtune=native | FileCheck %s --check-prefix=AVX
; RUN: %trefoil show asm %s -march=haswell | FileCheck %s --check-prefix=AVX
; BASELINE: {{[[:space:]]}}addps {{.*}}xmm
; AVX: vaddps {{.*}}ymm
define <8 x float> @add(<8 x float> %a, <8 x float> %b) {
  %sum = fadd <8 x float> %a, %b
  ret <8 x float> %sum
}

; RUN: %trefoil show asm %s -fPIC -fno-pic | FileCheck %s --check-prefix=ABSOLUTE
; RELATIVE: leaq variable(%rip)
; ABSOLUTE: movl $variable
@variable = internal global i32 1
define ptr @address() {
  ret ptr @variable
}

; RUN: %trefoil show asm %s -ffunction-sections -fdata-sections | FileCheck %s --check-prefix=SECTIONS
; SECTIONS: .section .text.add
; SECTIONS: .section .data.variable

; RUN: %trefoil run -march=native %s %hello | FileCheck %s --check-prefix=NATIVE
; NATIVE: hello
