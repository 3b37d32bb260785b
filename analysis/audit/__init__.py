"""`audit`: whether the models of someone's own formula are exactly a puzzle's solutions."""
