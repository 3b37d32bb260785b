"""`explain`: why a puzzle has no solution, or several, or which clues are spare."""
