"""One folder a kind of puzzle, and what several kinds share."""
