"""One engine a family of solvers. Each gets the Model in its own terms, and runs on one thread."""
