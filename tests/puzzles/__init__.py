"""A file for each kind in the registry, with its plain rules and its samples.

That is all that a kind needs to run the whole suite. The rules share nothing with pencilsat.

Every file has:

- `RULES`: for each name that the checker and `steps` use, a test of `(puzzle, rows)`. Given cells
  need none. A kind whose given cells say more than their symbol has `obeys(puzzle, rows)` instead.
- `tiny(draw, variation)`: a puzzle for brute force, drawn with Hypothesis; see `strategies.seeded`.
- `WRONG`: for each rule, a puzzle, a wrong answer, the rule's name, and a place at fault or None.

It may have:

- `VARIATIONS`: for each name, the options with which `generate` makes such a puzzle, or a
  function of the height and the width that gives them.
- `form(puzzle)`: a `plain.Form`, unless each cell is `#` or `.`.
- `candidates(puzzle)`: answers among which all solutions are, if there are too many to try all.
- `size(height, width)`: the nearest size that the kind has.
- `BOARDS`: tiny puzzles that chance seldom draws. They are tried wherever the drawn ones are.
- `WITHOUT_ADDRESS`: those of its samples that puzz.link cannot hold.
- `SMALL_SIZES`: tiny sizes at which it has unique puzzles, if not the usual ones.
- `RARE_GRADES`: those that `generate` does not soon reach on a board of 7x8.
- `NAMES`: for a pattern of its helper variables' names, what they say of `(puzzle, rows, *groups)`.
- `solutions_with(puzzle, kept)`: brute force, if some clues cannot be left out of a puzzle.
- `SETS`: its collections in the corpus's `kinds/` or `families/`. Those named in `TOO_HARD` may take
  minutes to solve, and `FAULTY` says what is wrong with some others.
"""
