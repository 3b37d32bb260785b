"""What a kind of puzzle is made of: layers of clues, a form of answer, rules, and their words."""
