;; SRFI 8: binding to multiple values.
(define-library (srfi 8)
  (export receive)
  (import (trefoil syntax)))
