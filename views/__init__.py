"""Pictures for terminals, files and notebooks. A view is handed plain values."""
