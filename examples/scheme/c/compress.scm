;; Compresses text with zlib, and gets it back.
;;   trefoil run compress.scm -lz
(import (scheme base) (scheme write) (trefoil c) (c "zlib.h"))

(define (check status)
  (unless (= status Z_OK) (error "zlib:" (zError status))))

;; Both functions take the room in the output through a pointer, and leave the size of the result there.
(define (transform function input room)
  (let ((output (make-bytevector room))
        (size (c-new uLongf)))
    (c-set! size room)
    (check (function output size input (bytevector-length input)))
    (bytevector-copy output 0 (c-ref size))))

(define text (string->utf8 (apply string-append (make-list 200 "All work and no play. "))))
(define packed (transform compress text (compressBound (bytevector-length text))))
(define unpacked (transform uncompress packed (bytevector-length text)))

(define (report . items)
  (for-each display items)
  (newline))

(report (bytevector-length text) " bytes became " (bytevector-length packed))
(report "restored: " (equal? text unpacked))
(report "checksum: " (number->string (crc32 0 unpacked (bytevector-length unpacked)) 16))
(guard (problem (#t (report "cut short: " (car (error-object-irritants problem)))))
  (transform uncompress (bytevector-copy packed 0 10) (bytevector-length text)))
