"""Reasoning about run-length lines: exactly for one line, and by guesses for a whole board."""
