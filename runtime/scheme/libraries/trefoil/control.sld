;; Continuations, dynamic extents, exceptions and parameters.
(define-library (trefoil control)
  (export procedure? apply values call-with-values
          call-with-current-continuation (rename call-with-current-continuation call/cc) dynamic-wind
          with-exception-handler raise raise-continuable guard
          error error-object? error-object-message error-object-irritants file-error? read-error?
          make-parameter parameterize exit emergency-exit
          (rename cell-of parameter-cell) wrong-type bad-index argument-count-error?
          set-exit-status! run-bodies)
  (import (trefoil primitives) (trefoil syntax))
  (begin
    (define (procedure? x) (%procedure? x))

    (define (values . items) (%runtime "trefoilListToValues" items))

    (define (call-with-values producer consumer) (%call-with-values producer consumer))

    (define (apply procedure first . rest)
      (%apply procedure
              (let spread ((first first) (rest rest))
                (cond ((%pair? rest) (%cons first (spread (%car rest) (%cdr rest))))
                      ((or (%pair? first) (%null? first)) first)
                      (else (wrong-type 'apply "a list" first))))))

    ;;; Dynamic extents

    ;; The calls of dynamic-wind that are under way form a tree, whose root is #f.
    (define-record-type extent
      (make-extent before after handlers parent depth)
      extent?
      (before extent-before)
      (after extent-after)
      (handlers extent-handlers)
      (parent extent-parent)
      (depth extent-depth))

    (define current-extent #f)
    (define current-handlers '())

    (define (depth-of extent) (if extent (extent-depth extent) 0))

    (define (dynamic-wind before thunk after)
      (unless (%procedure? after) (wrong-type 'dynamic-wind "a procedure" after))
      (before)
      (let ((outer current-extent))
        (set! current-extent (make-extent before after current-handlers outer (%fx+ (depth-of outer) 1)))
        (let ((result (thunk)))
          (set! current-extent outer)
          (after)
          result)))

    (define (travel-to target)
      (let ((here current-extent))
        (cond ((%eq? here target))
              ((%fx< (depth-of here) (depth-of target))
               (travel-to (extent-parent target))
               (set! current-handlers (extent-handlers target))
               ((extent-before target))
               (set! current-extent target))
              (else
               (set! current-extent (extent-parent here))
               (set! current-handlers (extent-handlers here))
               ((extent-after here))
               (travel-to target)))))

    ;;; Continuations

    ;; Tells the calls from C apart, as runtime/scheme/control/levels.h describes.
    (define current-level 0)

    (define (call-with-current-continuation receiver)
      ((%runtime-procedure "TrefoilCallWithFrames") pass-continuation receiver))

    (define (return-to extent level)
      (unless (%eq? level current-level) (%runtime "trefoilCheckLevel" level))
      (travel-to extent)
      (unless (%eq? level current-level)
        (set! current-level level)
        (%runtime "trefoilReturnToLevel" level)))

    (define (pass-continuation frames receiver)
      (let ((extent current-extent) (handlers current-handlers) (level current-level))
        (define (resume result)
          (unless (and (%eq? extent current-extent) (%eq? level current-level)) (return-to extent level))
          (set! current-handlers handlers)
          (%runtime-exit "trefoilResume" frames result))
        (define continuation
          (case-lambda ((value) (resume value))
                       (items (resume (%runtime "trefoilListToValues" items)))))
        (receiver continuation)))

    ;;; Exceptions

    (define (with-exception-handler handler thunk)
      (unless (%procedure? handler) (wrong-type 'with-exception-handler "a procedure" handler))
      (let ((outer current-handlers))
        (set! current-handlers (%cons handler outer))
        (let ((result (thunk)))
          (set! current-handlers outer)
          result)))

    ;; Leaves the outer handlers current.
    (define (call-handler condition)
      (let ((handlers current-handlers))
        (when (%null? handlers) (%runtime-exit "trefoilUncaught" condition))
        (set! current-handlers (%cdr handlers))
        ((%car handlers) condition)))

    (define (raise-continuable condition)
      (let* ((handlers current-handlers) (result (call-handler condition)))
        (set! current-handlers handlers)
        result))

    ;; The runtime calls this too.
    (define (raise condition)
      (call-handler condition)
      (%runtime-exit "trefoilHandlerReturned" condition))

    ;; `handle` gets the condition, and a thunk that raises it again where it was first raised. There is
    ;; no way back through C, so what a callback has raised is raised again from here.
    (define (call-with-guard body handle)
      ((call-with-current-continuation
        (lambda (leave)
          (define level current-level)
          (with-exception-handler
           (lambda (condition)
             (unless (%eq? level current-level)
               (leave (lambda () (handle condition (lambda (ignored) (raise condition))))))
             (call-with-current-continuation
              (lambda (go-back) (leave (lambda () (handle condition go-back)))))
             (raise-continuable condition))
           (lambda ()
             (let ((result (body)))
               (lambda () result))))))))

    (define-syntax guard
      (syntax-rules (else)
        ((_ (variable clause ... (else result ...)) body1 body2 ...)
         (call-with-guard (lambda () body1 body2 ...)
                          (lambda (variable reraise) (cond clause ... (else result ...)))))
        ((_ (variable clause ...) body1 body2 ...)
         (call-with-guard (lambda () body1 body2 ...)
                          (lambda (variable reraise) (cond clause ... (else (reraise #f))))))))

    (define-syntax error-type
      (syntax-rules () ((_) (%runtime-type "TrefoilErrorType"))))

    (define (error message . irritants)
      (%runtime-exit "trefoilRaise" (%record (error-type) message irritants 0)))

    (define (error-object? x) (%record? x (error-type)))
    (define (error-object-message x) (%record-ref x (error-type) 0 'error-object-message))
    (define (error-object-irritants x) (%record-ref x (error-type) 1 'error-object-irritants))
    (define (file-error? x) (and (error-object? x) (%eq? (%field-ref x 2) 1)))
    (define (read-error? x) (and (error-object? x) (%eq? (%field-ref x 2) 2)))
    (define (argument-count-error? x) (and (error-object? x) (%eq? (%field-ref x 2) 3)))

    ;; For the other libraries: (wrong-type 'length "a list" x), and (bad-index 'substring k 0 length).
    ;; With #f for `who`, the error names the standard procedure that the program has called.
    ;; They are macros, since a tail call would take that procedure's frame out of the backtrace.
    (define-syntax wrong-type
      (syntax-rules () ((_ who expected value) (%runtime-exit "trefoilWrongType" who expected value))))
    (define-syntax bad-index
      (syntax-rules () ((_ who index first last) (%runtime-exit "trefoilBadIndex" who index first last))))

    ;;; Parameters

    ;; Only this library can pass it, and so reach the converter and the value.
    (define key (%list 'key))

    (define make-parameter
      (case-lambda ((value) (make-parameter value values))
                   ((value convert) (parameter-for (%cons (convert value) convert)))))

    (define (refuse arguments) (%apply error (%cons "a parameter takes no arguments:" arguments)))

    (define (parameter-for cell)
      (define parameter
        (case-lambda (() (%unsafe-car cell))
                     ((request) (if (%eq? request key) cell (refuse (%list request))))
                     (arguments (refuse arguments))))
      parameter)

    ;; One parameter to compare the others with. Being assigned, the maker is never inlined.
    (set! parameter-for parameter-for)
    (define some-parameter (parameter-for (%cons #f #f)))

    (define (cell-of parameter)
      (if (and (%procedure? parameter) (%same-code? parameter some-parameter))
          (parameter key)
          (wrong-type 'parameterize "a parameter" parameter)))

    ;; Each binding is a pair of a parameter's cell and the value that is not in force.
    (define (make-binding parameter value)
      (let ((cell (cell-of parameter)))
        (%cons cell ((%cdr cell) value))))

    (define (call-with-bindings bindings body)
      (define (swap! binding)
        (let ((value (%car (%car binding))))
          (%set-car! (%car binding) (%cdr binding))
          (%set-cdr! binding value)))
      (dynamic-wind
       (lambda ()
         (do ((rest bindings (%cdr rest))) ((%null? rest)) (swap! (%car rest))))
       body
       (lambda ()
         (let backwards ((rest bindings))
           (unless (%null? rest)
             (backwards (%cdr rest))
             (swap! (%car rest)))))))

    (define-syntax parameterize
      (syntax-rules ()
        ((_ ((parameter value) ...) body1 body2 ...)
         (call-with-bindings (%list (make-binding parameter value) ...) (lambda () body1 body2 ...)))))

    ;;; The start and the end

    ;; Runs what registerModule returned.
    (define (run-bodies bodies)
      (cond ((%null? bodies) (%unspecified))
            ((%null? (%cdr bodies)) ((%car bodies)))
            (else ((%car bodies)) (run-bodies (%cdr bodies)))))

    ;; The runtime enters Scheme here. An abandoned input of the REPL may have left extents behind.
    (define (enter bodies)
      (travel-to #f)
      (set! current-handlers '())
      (run-bodies bodies))

    ;; The runtime enters Scheme here when C calls it.
    (define (run-callback)
      (let ((outer current-level))
        (set! current-level (%runtime "trefoilBeginLevel"))
        (let ((call (%runtime "trefoilPendingCallback")))
          (run-bodies (%runtime "trefoilCallbackBodies" call))
          (let* ((procedure (%runtime "trefoilCallbackProcedure" call))
                 (result (%apply procedure (%runtime "trefoilCallbackArguments" call))))
            (%runtime "trefoilReturnFromCallback" call result)
            (set! current-level outer)))))

    ;; Sets the status for a program that comes to its end, or calls `exit` without a status.
    (define (set-exit-status! status) (%runtime "trefoilSetExitStatus" status))

    (define emergency-exit
      (case-lambda (() (emergency-exit (%unspecified)))
                   ((status) (%runtime-exit "trefoilExit" status))))

    (define exit
      (case-lambda (() (exit (%unspecified)))
                   ((status) (travel-to #f) (emergency-exit status))))))
