(import (scheme base) (scheme write))

(define (make-counter step)
  (let ((total 0))
    (lambda ()
      (set! total (+ total step))
      total)))

(define (repeat count action)
  (when (> count 0)
    (display (action))
    (repeat (- count 1) action)))

(for-each (lambda (step) (repeat 3 (make-counter step))) '(1 2))
(newline)
