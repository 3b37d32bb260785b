"""Batch runs over folders, comparisons of solvers, and their reports."""
