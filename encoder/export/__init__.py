"""Formulas as files for other programs, and those programs' answers."""
