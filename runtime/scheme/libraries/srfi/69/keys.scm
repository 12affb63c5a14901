;; Hashing and comparing keys. A table of the kind `eq`, `eqv`, `equal` or `string` does so without calling
;; its procedures. Any other is `custom`.

(define hash
  (case-lambda ((x) (%runtime "trefoilHashEqual" x))
               ((x bound) (reduce-hash 'hash (hash x) bound))))

(define hash-by-identity
  (case-lambda ((x) (%runtime "trefoilHashEq" x))
               ((x bound) (reduce-hash 'hash-by-identity (hash-by-identity x) bound))))

(define (default-hash same?)
  (cond ((eq? same? eq?) hash-by-identity)
        ((eq? same? string=?) string-hash)
        ((eq? same? string-ci=?) string-ci-hash)
        (else hash)))

(define (kind-for same? hash-function)
  (cond ((not (or (eq? hash-function hash) (eq? hash-function hash-by-identity)))
         (if (and (eq? same? string=?) (eq? hash-function string-hash)) 'string 'custom))
        ((eq? same? eq?) 'eq)
        ((eq? same? eqv?) 'eqv)
        ((eq? same? equal?) 'equal)
        ((eq? same? string=?) 'string)
        (else 'custom)))

;; For a value that is no pointer. Integers that differ only in their low byte get neighbouring buckets, which
;; is kind to the cache. The other bits are scattered, in two parts so that the products fit a fixnum.
(define (hash-word x)
  (let* ((word (if (%fixnum? x) x (%word->fixnum x)))
         (middle (%fxand (%fxshift-right word 8) #x3fffffff))
         (top (%fxshift-right word 38)))
    (%fx+ (%fxand word #xffffffffff)
          (%fxshift-right (%fx+ (%fx* middle 663608941) (%fx* top 42470972311)) 22))))

;; The SRFI's own hash functions take a key and perhaps a bound, and programs write theirs with either one or
;; two parameters. Only a call can tell which, so the first key finds out.
(define (custom-hash table key)
  (let ((hash-function (hash-table-hash-function table)) (bound 536870909))
    (define (try . arguments)
      (call/cc
       (lambda (give-up)
         (with-exception-handler
          (lambda (condition) (if (argument-count-error? condition) (give-up #f) (raise-continuable condition)))
          (lambda ()
            (let ((code (apply hash-function arguments)))
              (set-table-hash-arity! table (length arguments))
              (list code)))))))
    (case (table-hash-arity table)
      ((1) (hash-function key))
      ((2) (hash-function key bound))
      (else (let ((result (or (try key) (try key bound))))
              (if result (car result) (hash-function key)))))))

(define (hash-by-kind who table key)
  (case (table-kind table)
    ((equal) (%runtime "trefoilHashEqual" key))
    ((string) (%runtime "trefoilHashEqual" (expect-string who key)))
    ((eq) (%runtime "trefoilHashEq" key))
    ((eqv) (%runtime "trefoilHashEqv" key))
    (else (let ((code (custom-hash table key)))
            (if (%pointer? code) (%runtime "trefoilHashEqv" code) (hash-word code))))))

(define (search-by-kind kind same? store key hash)
  (search-bucket store hash (entry)
                 (and (eq? (entry-hash store entry) hash)
                      (let ((other (entry-key store entry)))
                        (case kind
                          ((equal string) (equal? key other))
                          ((eq) (eq? key other))
                          ((eqv) (eqv? key other))
                          (else (same? key other)))))))
