;; Fills and queries an SQLite database, with a function of SQL that is written in Scheme.
;;   trefoil run database.scm -lsqlite3
(import (scheme base) (scheme char) (scheme write) (trefoil c) (c "sqlite3.h"))

(define database
  (let ((out (c-new (c-pointer-to sqlite3))))
    (unless (= (sqlite3_open ":memory:" out) SQLITE_OK) (error "cannot open the database"))
    (c-ref out)))

(define (fail) (error (sqlite3_errmsg database)))

(define (bind! statement position value)
  (cond ((string? value) (sqlite3_bind_text statement position value -1 SQLITE_TRANSIENT))
        ((exact? value) (sqlite3_bind_int64 statement position value))
        (else (sqlite3_bind_double statement position value))))

(define (column statement index)
  (let ((type (sqlite3_column_type statement index)))
    (cond ((= type SQLITE_INTEGER) (sqlite3_column_int64 statement index))
          ((= type SQLITE_FLOAT) (sqlite3_column_double statement index))
          (else (c-string (sqlite3_column_text statement index))))))

(define (row statement)
  (do ((index (- (sqlite3_column_count statement) 1) (- index 1))
       (columns '() (cons (column statement index) columns)))
      ((< index 0) columns)))

;; Gives the list of rows.
(define (query sql . parameters)
  (let ((out (c-new (c-pointer-to sqlite3_stmt))))
    (unless (= (sqlite3_prepare_v2 database sql -1 out #f) SQLITE_OK) (fail))
    (let ((statement (c-ref out)))
      (do ((rest parameters (cdr rest)) (position 1 (+ position 1))) ((null? rest))
        (bind! statement position (car rest)))
      (let collect ((rows '()))
        (cond ((= (sqlite3_step statement) SQLITE_ROW) (collect (cons (row statement) rows)))
              ((= (sqlite3_finalize statement) SQLITE_OK) (reverse rows))
              (else (fail)))))))

;; SQLite calls the procedure long after this has returned, so it has to be kept.
(define (define-sql-function name procedure)
  (define (call context count arguments)
    (let ((text (c-string (sqlite3_value_text (c-ref arguments 0)))))
      (sqlite3_result_text context (procedure text) -1 SQLITE_TRANSIENT)))
  (sqlite3_create_function database name 1 SQLITE_UTF8 #f (c-keep call) #f #f))

(define-sql-function "shout" string-upcase)
(query "create table planets (name text, moons integer, gravity real)")
(for-each (lambda (planet) (apply query "insert into planets values (?, ?, ?)" planet))
          '(("Vénus" 0 8.87) ("Terre" 1 9.81) ("Mars" 2 3.72)))

(for-each (lambda (row) (write row) (newline))
          (query "select shout(name), moons, gravity from planets where gravity > ? order by name" 5))
(guard (problem (#t (display (error-object-message problem)) (newline)))
  (query "select * from comets"))
(sqlite3_close database)
