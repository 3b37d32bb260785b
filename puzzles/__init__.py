"""A module for each kind of puzzle, with its rule sheet first. One with real tuning is a folder."""
