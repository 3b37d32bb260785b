"""Listing or counting an open board's solutions by a decision diagram, with no solver."""
