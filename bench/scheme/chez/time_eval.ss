;; Arguments: inputs/time_eval.scm, and the text that makes an expression of n.
(define (current-jiffy)
  (let ((now (current-time 'time-monotonic)))
    (+ (* (time-second now) (jiffies-per-second)) (time-nanosecond now))))
(define (jiffies-per-second) 1000000000)
(load (car (command-line-arguments)))
(eval `(time-eval (lambda (n) ,(read (open-input-string (cadr (command-line-arguments)))))))
