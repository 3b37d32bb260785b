"""The rules that kinds share. Each states its constraints, and checks an answer without them."""
