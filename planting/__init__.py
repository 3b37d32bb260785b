"""Making puzzles: random boards and solutions, and the ways to make a puzzle unique."""
