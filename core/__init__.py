"""What all else stands on: puzzles as data, geometry, limits, files, registries and children."""
