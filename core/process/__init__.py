"""Other processes: a child, and a pool of them, here or on Dask."""
