(define library (load-shared-object (list-ref (command-line) 3)))
(define add (foreign-procedure "add" (int int) int))
(define blend (foreign-procedure "blend" (double double) double))
(include "loops.scm")
