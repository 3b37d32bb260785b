"""Lines that state their runs: the clues, a line solver, and guesses by belief propagation."""
