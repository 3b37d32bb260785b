"""`encode` and `decode`: a puzzle as a formula for another program, and that program's answer."""
