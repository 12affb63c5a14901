;; The operations on tables.

(define-record-type hash-table
  (make-table kind takes-words? same? hash-function hash-arity store end size)
  hash-table?
  (kind table-kind)
  ;; Whether keys that are no pointers are hashed and compared as plain words.
  (takes-words? table-takes-words?)
  (same? hash-table-equivalence-function)
  (hash-function hash-table-hash-function)
  ;; How many arguments a custom one takes, or #f until that is known.
  (hash-arity table-hash-arity set-table-hash-arity!)
  (store table-store set-table-store!)
  ;; Where the next entry goes.
  (end table-end set-table-end!)
  (size hash-table-size set-table-size!))

(define (check-table who x) (unless (hash-table? x) (wrong-type who "a hash table" x)))

(define (empty-table same? hash-function)
  (expect-procedure 'make-hash-table same?)
  (expect-procedure 'make-hash-table hash-function)
  (let ((kind (kind-for same? hash-function)) (store (make-store 0)))
    (make-table kind (and (memq kind '(eq eqv equal)) #t) same? hash-function #f store (first-entry store) 0)))

(define make-hash-table
  (case-lambda (() (empty-table equal? hash))
               ((same?) (empty-table same? (default-hash same?)))
               ((same? hash-function . ignored) (empty-table same? hash-function))))

(define (alist->hash-table alist . options)
  (do ((table (apply make-hash-table options)) (rest alist (cdr rest)))
      ((at-end? 'alist->hash-table rest) table)
    (unless (hash-table-exists? table (caar rest)) (hash-table-set! table (caar rest) (cdar rest)))))

(define (hash-table-copy table)
  (check-table 'hash-table-copy table)
  (make-table (table-kind table) (table-takes-words? table)
              (hash-table-equivalence-function table) (hash-table-hash-function table) (table-hash-arity table)
              (vector-copy (table-store table)) (table-end table) (hash-table-size table)))

;;; Single entries

;; Looks the key up. In the body, `entry` is its entry in `store`, or #f.
(define-syntax with-entry
  (syntax-rules ()
    ((_ who table key (store entry hash) body ...)
     (let* ((word? (begin (check-table who table) (and (not (%pointer? key)) (table-takes-words? table))))
            (hash (if word? (hash-word key) (hash-by-kind who table key)))
            (store (table-store table))
            (entry (if word?
                       (search-bucket store hash (entry) (eq? (entry-key store entry) key))
                       (search-by-kind (table-kind table) (hash-table-equivalence-function table)
                                       store key hash))))
       body ...))))

;; Whether an entry is still the table's, after a procedure of the program's has run.
(define (current? table store entry)
  (and entry (eq? store (table-store table)) (entry-hash store entry)))

(define (renew-store! table)
  (let* ((old (table-store table)) (new (make-store (hash-table-size table))))
    (set-table-end! table
                    (fold-entries old (table-end table) (entry (end (first-entry new)))
                                  (begin (add-entry! new end (entry-key old entry) (entry-value old entry)
                                                     (entry-hash old entry))
                                         (next-entry end))))
    (set-table-store! table new)))

(define (insert! table key value hash)
  (when (%fx= (table-end table) (%unsafe-vector-length (table-store table))) (renew-store! table))
  (let ((entry (table-end table)))
    (add-entry! (table-store table) entry key value hash)
    (set-table-end! table (next-entry entry))
    (set-table-size! table (%fx+ (hash-table-size table) 1))))

(define (hash-table-set! table key value)
  (with-entry 'hash-table-set! table key (store entry hash)
    (if entry (set-entry-value! store entry value) (insert! table key value hash))))

(define (hash-table-delete! table key)
  (with-entry 'hash-table-delete! table key (store entry hash)
    (when (current? table store entry)
      (remove-entry! store entry)
      (set-table-size! table (%fx- (hash-table-size table) 1))
      (when (%fx< (%fx* 16 (%fx+ (hash-table-size table) 4)) (store-capacity store)) (renew-store! table)))))

(define (hash-table-exists? table key)
  (with-entry 'hash-table-exists? table key (store entry hash) (%fixnum? entry)))

(define (hash-table-ref/default table key default)
  (with-entry 'hash-table-ref/default table key (store entry hash)
    (if entry (entry-value store entry) default)))

(define hash-table-ref
  (case-lambda
    ((table key)
     (with-entry 'hash-table-ref table key (store entry hash)
       (if entry (entry-value store entry) (error "hash-table-ref: no such key:" key))))
    ((table key on-missing)
     (with-entry 'hash-table-ref table key (store entry hash)
       (if entry (entry-value store entry) (on-missing))))))

;; An entry that is found is not looked up again, unless the procedure has disturbed it.
(define-syntax update-entry!
  (syntax-rules ()
    ((_ who table key procedure initial)
     (with-entry who table key (store entry hash)
       (let ((value (procedure (if entry (entry-value store entry) initial))))
         (if (current? table store entry)
             (set-entry-value! store entry value)
             (hash-table-set! table key value)))))))

(define hash-table-update!
  (case-lambda
    ((table key procedure)
     (update-entry! 'hash-table-update! table key procedure (error "hash-table-update!: no such key:" key)))
    ((table key procedure on-missing) (update-entry! 'hash-table-update! table key procedure (on-missing)))))

(define (hash-table-update!/default table key procedure default)
  (update-entry! 'hash-table-update!/default table key procedure default))

;;; All entries

;; The procedure may change the table. It is called for the keys that the table had at the start, and still
;; has when their turn comes, with the values that they have then.
(define (fold-table who table combine seed)
  (check-table who table)
  (let ((store (table-store table)))
    (fold-entries store (table-end table) (entry (result seed))
                  (if (eq? store (table-store table))
                      (combine (entry-key store entry) (entry-value store entry) result)
                      (combine-if-present table (entry-key store entry) combine result)))))

(define (combine-if-present table key combine result)
  (with-entry 'hash-table-fold table key (store entry hash)
    (if entry (combine key (entry-value store entry) result) result)))

(define (hash-table-fold table combine seed) (fold-table 'hash-table-fold table combine seed))

(define (walk-table who table procedure)
  (fold-table who table (lambda (key value result) (procedure key value) result) (%unspecified)))

(define (hash-table-walk table procedure) (walk-table 'hash-table-walk table procedure))

(define (hash-table-merge! table other)
  (check-table 'hash-table-merge! table)
  (walk-table 'hash-table-merge! other (lambda (key value) (hash-table-set! table key value)))
  table)

(define (list-entries who table item-of)
  (reverse (fold-table who table (lambda (key value items) (cons (item-of key value) items)) '())))

(define (hash-table-keys table) (list-entries 'hash-table-keys table (lambda (key value) key)))
(define (hash-table-values table) (list-entries 'hash-table-values table (lambda (key value) value)))
(define (hash-table->alist table) (list-entries 'hash-table->alist table cons))
