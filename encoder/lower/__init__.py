"""From a Model's constraints to clauses: one module for each type of constraint."""
