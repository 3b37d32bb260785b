"""Solving as a person would, from a Model's named constraints. Nothing here knows a kind."""
