(import (scheme base) (scheme file) (scheme process-context) (scheme read) (scheme time) (scheme write)
        (c "small.h"))
(include "loops.scm")
