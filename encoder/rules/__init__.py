"""One encoder a kind of puzzle. Each reads as its rule sheet."""
