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

    (define (run-job job) (run-bodies (%car job)))
    (define (job-number job) (%cdr job))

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
