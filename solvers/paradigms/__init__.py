"""Back ends beyond SAT. Each gets the Model in its own terms, and runs on one thread."""
