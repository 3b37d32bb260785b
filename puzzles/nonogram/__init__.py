"""Nonogram: each line's runs of filled cells are given."""
