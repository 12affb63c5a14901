;; Evaluation while a program runs. The compiler does the work: runtime/scheme/eval asks it for jobs.
;;
;; A program that refers to this unit is linked with the shared runtime. So no other unit may call it.
(define-library (trefoil eval)
  (export eval environment interaction-environment scheme-report-environment null-environment load)
  (import (trefoil primitives) (trefoil syntax) (trefoil control) (trefoil checks))
  (begin
    (define-record-type evaluation-environment
      (make-environment number)
      environment?
      (number environment-number))

    (define (number-of who x)
      (if (environment? x) (environment-number x) (wrong-type who "an environment" x)))

    ;;; Jobs

    (define (job-number job) (%vector-ref job 2))

    (define (run-job job)
      (let ((bodies (%vector-ref job 0)) (plan (%vector-ref job 1)))
        (when plan (run-bodies bodies))
        (if plan (follow plan '()) (run-bodies bodies))))

    ;; The cases are those of PlanStep::Kind. No local is ever assigned, so a list of their values will do.
    (define (follow node locals)
      (let ((value (%vector-ref node 1)) (slot (%vector-ref node 2)) (operands (%vector-ref node 3)))
        (define (follow-first nodes) (follow (%car nodes) locals))
        (case (%vector-ref node 0)
          ((0) value)
          ((1) (%runtime "trefoilReadSlot" slot value))
          ((2) (let ((new (follow-first operands)))
                 (%runtime "trefoilReadSlot" slot value)
                 (%runtime "trefoilWriteSlot" slot new)))
          ((3) (%runtime "trefoilWriteSlot" slot (follow-first operands)))
          ((4) (follow-first (if (follow-first operands) (%cdr operands) (%cdr (%cdr operands)))))
          ((5) (let ((parts (follow-each operands locals))) (%apply (%car parts) (%cdr parts))))
          ((6) (let next ((rest locals) (count value))
                 (if (%eq? count 0) (%car rest) (next (%cdr rest) (%fx- count 1)))))
          ((7) (let next ((nodes operands) (inner locals))
                 (if (%null? (%cdr nodes))
                     (follow (%car nodes) inner)
                     (next (%cdr nodes) (%cons (follow-first nodes) inner)))))
          (else (let next ((nodes operands))
                  (if (%null? (%cdr nodes))
                      (follow-first nodes)
                      (begin (follow-first nodes) (next (%cdr nodes)))))))))

    (define (follow-each nodes locals)
      (if (%null? nodes) '() (%cons (follow (%car nodes) locals) (follow-each (%cdr nodes) locals))))

    ;;; Environments

    (define (environment . import-sets)
      (let ((job (%runtime "trefoilMakeEnvironment" import-sets)))
        (run-job job)
        (make-environment (job-number job))))

    (define the-interaction-environment (make-environment 0))
    (define (interaction-environment) the-interaction-environment)

    (define (expect-version who version)
      (unless (%eq? version 5) (wrong-type who "version 5" version)))

    (define (scheme-report-environment version)
      (expect-version 'scheme-report-environment version)
      (environment '(scheme r5rs)))

    (define (null-environment version)
      (expect-version 'null-environment version)
      (environment '(only (scheme base) quote quasiquote unquote unquote-splicing lambda if set! begin
                          cond case else => and or let let* letrec do define
                          define-syntax let-syntax letrec-syntax syntax-rules ... _)
                   '(only (scheme lazy) delay)))

    ;;; Evaluation

    (define eval
      (case-lambda
        ((expression) (eval expression the-interaction-environment))
        ((expression where) (run-job (%runtime "trefoilCompile" expression (number-of 'eval where))))))

    (define load
      (case-lambda
        ((path) (load path the-interaction-environment))
        ((path where)
         (expect-string 'load path)
         (let ((number (number-of 'load where)))
           (let next ((position (job-number (%runtime "trefoilOpenSource" path))))
             (when position
               (let ((job (%runtime "trefoilCompileSource" position number)))
                 (run-job job)
                 (next (job-number job)))))))))))
