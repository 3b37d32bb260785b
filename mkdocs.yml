site_name: pencilsat
site_dir: build/manual
strict: true
theme: readthedocs
exclude_docs: |
  *.py
  __pycache__/
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - README.md
  - tutorial.md
  - Jobs:
      - uniqueness.md
      - comparing.md
      - marking.md
      - making.md
      - sudoku.md
      - extending.md
  - Topics:
      - usage.md
      - python.md
      - rules.md
      - formats.md
      - steps.md
      - encodings.md
      - formulas.md
      - solvers.md
      - audit.md
      - batches.md
      - performance.md
      - plugins.md
      - architecture.md
  - Reference:
      - reference/kinds.md
      - reference/commands.md
      - reference/python.md
