;; Sorts numbers with the C library's qsort, which calls back into Scheme for each comparison.
;;   trefoil run sort.scm
(import (scheme base) (trefoil c) (c "stdio.h") (c "stdlib.h"))

(define (sort numbers less?)
  (let* ((count (length numbers))
         (array (c-new c-double count)))
    (do ((index 0 (+ index 1)) (rest numbers (cdr rest))) ((null? rest))
      (c-set! array index (car rest)))
    (qsort array count (c-size-of c-double)
           (lambda (left right)
             (let ((x (c-ref (c-cast c-double left)))
                   (y (c-ref (c-cast c-double right))))
               (cond ((less? x y) -1) ((less? y x) 1) (else 0)))))
    (do ((index (- count 1) (- index 1))
         (sorted '() (cons (c-ref array index) sorted)))
        ((< index 0) sorted))))

(define (show title numbers)
  (printf "%-12s" title)
  (for-each (lambda (number) (printf " %5.2f" number)) numbers)
  (newline))

(define numbers '(3.14 -1 2.72 1/4 -1.62 6))

(show "rising" (sort numbers <))
(show "falling" (sort numbers >))
(show "by magnitude" (sort numbers (lambda (x y) (< (abs x) (abs y)))))
