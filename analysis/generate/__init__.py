"""`generate`: new puzzles."""
