;; Memory and types of C, for programs that import C. Alone among the (trefoil ...) libraries it is public.
(define-library (trefoil c)
  (export c-void c-bool c-char c-signed-char c-unsigned-char c-short c-unsigned-short c-int c-unsigned-int
          c-long c-unsigned-long c-float c-double c-pointer-to c-size-of
          c-pointer? c-new c-ref c-set! c-offset c-cast c-address c-string c-bytes c-call
          c-keep c-release c-export)
  (import (trefoil primitives) (trefoil syntax))
  (begin
    (define-syntax define-basic-types
      (syntax-rules () ((_ (name spelling) ...) (begin (define name (%runtime "trefoilCBasicType" 'spelling)) ...))))

    (define-basic-types
      (c-void void) (c-bool bool) (c-char char) (c-signed-char |signed char|) (c-unsigned-char |unsigned char|)
      (c-short short) (c-unsigned-short |unsigned short|) (c-int int) (c-unsigned-int |unsigned int|)
      (c-long long) (c-unsigned-long |unsigned long|) (c-float float) (c-double double))

    (define (c-pointer-to type) (%runtime "trefoilCPointerTo" type))
    (define (c-size-of type) (%runtime "trefoilCSizeOf" type))

    (define (c-pointer? x) (%record? x (%runtime-type "TrefoilCPointerType")))

    (define c-new
      (case-lambda ((type) (%runtime "trefoilCNew" type 1))
                   ((type count) (%runtime "trefoilCNew" type count))))

    (define c-ref
      (case-lambda ((pointer) (%runtime "trefoilCRef" pointer 0))
                   ((pointer index) (%runtime "trefoilCRef" pointer index))))

    (define c-set!
      (case-lambda ((pointer value) (%runtime "trefoilCSet" pointer 0 value))
                   ((pointer index value) (%runtime "trefoilCSet" pointer index value))))

    (define (c-offset pointer count) (%runtime "trefoilCOffset" pointer count))
    (define (c-cast type pointer) (%runtime "trefoilCCast" type pointer))
    (define (c-address pointer) (%runtime "trefoilCAddress" pointer))
    (define (c-string pointer) (%runtime "trefoilCString" pointer))
    (define (c-bytes pointer count) (%runtime "trefoilCBytes" pointer count))
    (define (c-call function . arguments) (%runtime "trefoilCCall" function arguments))

    (define (c-keep object) (%runtime "trefoilCKeep" object))
    (define (c-release object) (%runtime "trefoilCRelease" object))))
