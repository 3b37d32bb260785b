"""Colour nonogram: each line's runs are given with their colours."""
