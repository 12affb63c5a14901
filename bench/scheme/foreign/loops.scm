;; Included after `add` and `blend` have been bound. The arguments are the number of calls, and which to call.
(include "../inputs/harness.scm")

(define (call-add count)
  (do ((index 0 (+ index 1))
       (sum 0 (add sum index)))
      ((= index count) sum)))

(define (call-blend count)
  (do ((index 0 (+ index 1))
       (mean 0.0 (blend 1.5 mean)))
      ((= index count) (exact mean))))

(run-benchmark (if (string=? (list-ref (command-line) 2) "add") call-add call-blend))
