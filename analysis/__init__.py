"""Answers beyond a grid: explanations, counts, proofs and new puzzles."""
