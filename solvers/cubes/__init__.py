"""One search, split into cubes and shared among processes. Start reading at `sharing.py`."""
