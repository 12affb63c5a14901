(import (scheme base) (scheme file) (scheme process-context) (scheme read) (scheme time) (scheme write)
        (c "small.c"))
(include "loops.scm")
