;; What the compiler makes of each piece of syntax.
(define (show data) (for-each (lambda (datum) (write datum) (newline)) data))

(show '((a . b) (a . (b . (c))) [a (b) . [c]] #(1 #(2) ()) #u8(0 #xff #;skipped 7) #U8()
        ('a `b ,c ,@d ' #;x e)
        (#t #true #F #FALSE)
        (a #| one #| two |# ||# b #;(c #;d e) #; #; f g h . #;i j #;k) ; to the end of the line
        (+ - ... +a -> .a 1+ a.b λ |a b| || |\x41;\|\t| |1| |.| |+i| a|b|c)
        ("" "λ\x3bb;" "\a\b\t\n\r\"\\\|" "\x0;\x7f;\xa0;" "one \
          line")
        (#\a #\A #\( #\; #\  #\λ #\x #\x41 #\x0 #\xa0 #\alarm #\backspace #\delete #\escape #\newline #\tab)
        (0 -17 +5 #x-FF #b101 #e1.5 #i1/4 6/4 4/2 1. -.5e1 1e400 -nan.0 1152921504606846976 +i 1/2-2.5i 2@0)
        (Ab #!fold-case Ab STRAßE |Ab| #\A #\SPACE "Ab" #!no-fold-case Ab)
        #0=(a b . #0#) #1=#(a #1# '#1#) #2=(#3=#2# #3#)))

(let ((shared '(#0=(x) #0# (x))))
  (show (list (eq? (car shared) (cadr shared)))))

;; Numbers of every kind inside other data, and shared.
(show (let ((data '(#0=#(1/3 #1=100000000000000000000 1e300 1+2i "λ" #u8(7) #0#) #1# . -1/2)))
        (list (cdr data) (eq? (car data) (vector-ref (car data) 6)) (+ (vector-ref (car data) 0) (cddr data))
              (vector-copy (car data) 0 6))))
