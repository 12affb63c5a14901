;; Runs the plans that src/datum/plan.h describes. No library imports this one: the compiler puts its procedures
;; into each plan.
(define-library (trefoil walker)
  (export)
  (import (trefoil primitives) (trefoil syntax) (trefoil control) (only (trefoil vectors) list->vector))
  (begin
    (define (field node index) (%unsafe-vector-ref node index))
    (define (size node) (%unsafe-vector-length node))

    (define (local-lambda node) (field node 2))
    (define (let-body node) (field node 1))
    (define (calls-left node) (field node 1))
    (define (set-calls-left! node count) (%unsafe-vector-set! node 1 count))
    (define (compiled-procedure node) (field node 2))
    (define (set-compiled-procedure! node procedure) (%unsafe-vector-set! node 2 procedure))
    (define (lambda-captures node) (field node 3))
    (define (lambda-clauses node) (field node 4))
    (define (outer-lambda node) (field node 5))
    (define (clause-body clause) (field clause 0))
    (define (clause-has-rest? clause) (field clause 1))
    (define (call-site node) (field node 1))
    (define (call-keeps-frame? node) (field node 2))
    (define (call-flonums node) (field node 5))
    (define (set-call-flonums! node bits) (%unsafe-vector-set! node 5 bits))

    (define-syntax first-binding (syntax-rules () ((_) 2)))
    (define-syntax first-parameter (syntax-rules () ((_) 2)))
    (define-syntax operator-index (syntax-rules () ((_) 6)))

    ;;; Nodes. `locals` is a list that pairs each Local in scope with its value.

    (define (bind local value locals) (%cons (%cons local value) locals))

    (define (value-of local locals)
      (let ((binding (%unsafe-car locals)))
        (if (%eq? (%unsafe-car binding) local) (%unsafe-cdr binding) (value-of local (%unsafe-cdr locals)))))

    (define (walk node locals)
      (case (field node 0)
        ((0) (field node 1))
        ((1) (value-of node locals))
        ((2) (walk (field node (if (walk (field node 1) locals) 2 3)) locals))
        ((3) (walk-sequence node 1 locals))
        ((4) (walk-let node (first-binding) locals))
        ((5) (walk-letrec node locals))
        ((6) (capture! (make-closure node) locals))
        (else (walk-call node locals))))

    (define (walk-sequence node index locals)
      (if (%fx= (%fx+ index 1) (size node))
          (walk (field node index) locals)
          (begin (walk (field node index) locals) (walk-sequence node (%fx+ index 1) locals))))

    (define (walk-let node index locals)
      (if (%fx= index (size node))
          (walk (let-body node) locals)
          (walk-let node (%fx+ index 2) (bind (field node index) (walk (field node (%fx+ index 1)) locals) locals))))

    (define (walk-letrec node outer)
      (do ((index (first-binding) (%fx+ index 1))
           (locals outer (bind (field node index) (make-closure (local-lambda (field node index))) locals)))
          ((%fx= index (size node))
           (do ((new locals (%cdr new))) ((%eq? new outer)) (capture! (%cdr (%car new)) locals))
           (walk (let-body node) locals))))

    ;; The last does not keep the locals alive, one of which may be the head of a stream.
    (define (walk-operands node index locals)
      (cond ((%fx= index (size node)) '())
            ((%fx= (%fx+ index 1) (size node)) (%cons (walk (field node index) locals) '()))
            (else (%cons (walk (field node index) locals) (walk-operands node (%fx+ index 1) locals)))))

    (define (flonums-among arguments)
      (do ((rest arguments (%unsafe-cdr rest))
           (bit 1 (%fxshift-left bit 1))
           (bits 0 (if (%flonum? (%unsafe-car rest)) (%fxior bits bit) bits)))
          ((or (%null? rest) (%fx> bit #xffff)) bits)))

    (define (walk-call node locals)
      (let* ((procedure (walk (field node (operator-index)) locals))
             (arguments (walk-operands node (%fx+ (operator-index) 1) locals)))
        (set-call-flonums! node (%fxand (or (call-flonums node) -1) (flonums-among arguments)))
        (if (or (call-keeps-frame? node) (%not (%procedure? procedure)))
            ((%runtime-procedure "TrefoilApplyAtSite") (call-site node) procedure arguments)
            (%apply procedure arguments))))

    ;;; Procedures

    (define (make-closure node) (%runtime "trefoilMakeClosure" (or (compiled-procedure node) walked) node))
    (define (closure-lambda closure) (%captured closure 0))

    (define (capture! closure locals)
      (do ((captures (lambda-captures (closure-lambda closure))) (index 0 (%fx+ index 1)))
          ((%fx= index (size captures)) closure)
        (%runtime "trefoilCapture" closure index (value-of (field captures index) locals))))

    (define (captured-locals closure)
      (do ((captures (lambda-captures (closure-lambda closure)))
           (index 0 (%fx+ index 1))
           (locals '() (bind (field captures index) (%runtime "trefoilCaptured" closure index) locals)))
          ((%fx= index (size captures)) locals)))

    ;; #f if the clause does not take that many.
    (define (bind-parameters clause index arguments locals)
      (cond ((%fx= index (size clause)) (and (%null? arguments) locals))
            ((and (clause-has-rest? clause) (%fx= (%fx+ index 1) (size clause)))
             (bind (field clause index) arguments locals))
            (else (and (%pair? arguments)
                       (bind-parameters clause (%fx+ index 1) (%cdr arguments)
                                        (bind (field clause index) (%car arguments) locals))))))

    ;; Every closure starts with this code. Compiled code also reports a wrong number of arguments.
    (define (walked . arguments)
      (let* ((closure (%self)) (node (closure-lambda closure)) (captured (captured-locals closure)))
        (let try ((index 0))
          (if (or (%fx= (calls-left node) 0) (%fx= index (size (lambda-clauses node))))
              (call-compiled closure arguments)
              (let* ((clause (field (lambda-clauses node) index))
                     (locals (bind-parameters clause (first-parameter) arguments captured)))
                (if locals
                    (begin (set-calls-left! node (%fx- (calls-left node) 1)) (walk (clause-body clause) locals))
                    (try (%fx+ index 1))))))))

    (define (call-compiled closure arguments)
      (let ((node (closure-lambda closure)))
        (unless (compiled-procedure node)
          (set-compiled-procedure! node (run-bodies (%car (%runtime "trefoilCompileProcedure" closure arguments))))
          ;; What holds hot code is hot too, and is faster when they are compiled together.
          (do ((node node (outer-lambda node))) ((%not node)) (set-calls-left! node 0)))
        (%runtime "trefoilReplaceCode" closure (compiled-procedure node))
        (%apply closure arguments)))

    ;;; What stands in for the primitives that src/eval/planner.cpp lists

    (define (do-eq? a b) (%eq? a b))
    (define (do-eqv? a b) (%eqv? a b))
    (define (do-cons a b) (%cons a b))
    (define (do-list . items) items)
    (define (do-vector . items) (list->vector items))
    (define (do-unsafe-vector-ref vector index) (%unsafe-vector-ref vector index))
    (define (do-call-with-values producer consumer) (%call-with-values producer consumer))
    (define (do-make-cell value) (%make-cell value))
    (define (do-cell-ref cell) (%cell-ref cell))
    (define (do-cell-set! cell value) (%cell-set! cell value))
    (define (do-expect-assigned value name) (%expect-assigned value name))
    (define (do-slot-ref slot name) (%runtime "trefoilReadSlot" slot name))
    (define (do-slot-set! slot value) (%runtime "trefoilWriteSlot" slot value))
    (define (do-trefoilSplice name list tail) (%runtime "trefoilSplice" list tail))
    (define (do-trefoilSplicedVector name list) (%runtime "trefoilSplicedVector" list))

    (define (do-record type . fields) (%runtime "trefoilListToRecord" type fields))
    (define (do-record? x type) (%record? x type))

    ;; The primitive wants a constant index, so it only checks the type. The site has the name to report.
    (define (do-record-ref record type index who) (%record-ref record type 0 '||) (%field-ref record index))
    (define (do-record-set! record type index who value)
      (%record-ref record type 0 '||)
      (%field-set! record index value))))
