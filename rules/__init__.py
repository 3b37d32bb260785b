"""The vocabulary that kinds share. `pencilsat.extend` exports it; start reading at `kind.py`."""
