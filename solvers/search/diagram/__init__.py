"""Listing the solutions of an open board from a decision diagram, with no call of a solver."""
