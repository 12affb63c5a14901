;; Prints only what goes wrong, and at the end how much did not.
(define passed 0)

(define (compare form actual expected)
  (if (equal? actual expected)
      (set! passed (+ passed 1))
      (begin (for-each write (list form '=> actual 'not expected)) (newline))))

(define-syntax check
  (syntax-rules () ((_ form expected) (compare 'form form expected))))

(define-syntax check-error
  (syntax-rules ()
    ((_ form message)
     (compare 'form (guard (e ((error-object? e) (error-object-message e))) form 'no-error) message))))

(define (finish) (display passed) (display " passed\n"))

;; Enough for several collections, or for a great many if every allocation makes one.
(define (churn)
  (do ((round 0 (+ round 1))) ((= round 40)) (set! litter (make-vector 20000 round)) (set! litter (list round))))
(define litter #f)
