"""Text to tables and back, and the codes of addresses and game IDs. Nothing here names a kind."""
