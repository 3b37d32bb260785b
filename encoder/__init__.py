"""The Model that rules are stated on, its lowerings to clauses, and its exports."""
