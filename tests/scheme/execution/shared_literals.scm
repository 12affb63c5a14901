; A literal is one object, whether it is used alone or as part of a list.
(import (scheme base) (scheme write))
(define-syntax entry (syntax-rules () ((_ key) (assq key '((key . found))))))
(define-syntax both (syntax-rules () ((_ x) (cons x '#(1 x)))))
(define pair (both #u8(1 2)))
(write (list (entry "key") (eq? (car pair) (vector-ref (cdr pair) 1))))
(newline)
