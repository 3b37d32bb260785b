"""One small, non-square puzzle in each format, and the puzzle that it must be read as."""

NONOGRAM = {"kind": "nonogram", "rows": [[1, 2], [], [3]], "cols": [[1, 1], [1], [1, 1], [1]]}
HITORI = {"kind": "hitori", "numbers": [[1, 2, 2], [3, 1, 12]]}
SQUARE = {"kind": "hitori", "numbers": [[1, 2, 2], [3, 1, 2], [2, 3, 1]]}
SNAKE = {"kind": "snake", "rows": [3, None], "cols": [None, 1, 2], "grid": ["S??", "??S"]}
SHIPS = {"kind": "battleships", "fleet": [2, 1], "rows": [2, 1], "cols": [1, 1, 0, 1]}
SHOT = SHIPS | {"grid": ["l???", "??.?"]}

_XML = """<?xml version="1.0"?>
<!DOCTYPE pbn SYSTEM "pbn-0.3.dtd">
<puzzleset><puzzle><copyright>&copy; Zoë</copyright>
<clues type="columns"><line><count>1</count><count>1</count></line><line><count>1</count></line>
<line><count>1</count><count>1</count></line><line><count>1</count></line></clues>
<clues type="rows"><line><count>1</count><count>2</count></line><line/>
<line><count>3</count></line></clues></puzzle></puzzleset>
"""

SAMPLES = {
    "a.json": ('{"kind": "hitori",\n "numbers": [[1, 2, 2], [3, 1, 12]]}\n', HITORI),
    "a.non": (
        'by "Zoë"\nwidth 4\nheight 3\n\ncolumns\n1,1\n1\n1,1\n1\n\nrows\n1,2\n0\n3\n',
        NONOGRAM,
    ),
    "blank.non": ("width 4\nheight 3\nrows\n1,2\n\n3\n\ncolumns\n1,1\n1\n1,1\n1\n", NONOGRAM),
    "a.js": (
        "// Gap\nwidth = 4;\nrow = [[1,2], [], [3]];\nColumn clues:\n1: 1 1\n2: 1\n3: 1,1\n4: 1\n",
        NONOGRAM,
    ),
    "a.xml": (_XML, NONOGRAM),
    "a.nin": ("4 3\n1 2\n0\n3\n1 1\n1\n1 1\n1\n", NONOGRAM),
    "a.mk": ("3 4\n1 2\n0\n3\n#\n1 1\n1\n1 1\n1\n", NONOGRAM),
    "a.cwd": ("3\n4\n1 2\n0\n3\n\n1 1\n1\n1 1\n1\n", NONOGRAM),
    "benchmark.dzn": (
        "X = 4;\nY = 3;\nmaxlen = 4;\nrows = [|1,0,1,1\n|0,-1,-1,-1\n|1,1,1,-1|];\n"
        "cols = [|1,0,1,-1|1,-1,-1,-1|1,0,1,-1|1,-1,-1,-1|];\n",
        NONOGRAM,
    ),
    "rules.dzn": (
        "% a comment; x = 1;\nrows = 3;\nrow_rule_len = 2;\n"
        "row_rules = array2d(1..rows, 1..row_rule_len, [1,2, 0,0, 0,3]);\ncols = 4;\n"
        "col_rule_len = 2;\ncol_rules = array2d(1..cols, 1..col_rule_len, [1,1, 0,1, 1,1, 0,1]);\n",
        NONOGRAM,
    ),
    "ships.dzn": (
        "maxship = 2;\nship = [1,1];\nhint = [|3,0,0,0|0,0,1,0|];\n"
        "rowsum = [2,1];\ncolsum = [1,1,0,1];\n",
        SHOT,
    ),
    "ships.pl": ("problem(7,\n[2:1,1:1],[2,1],[1,1,0,1],\n[l@[1,1],w@[2,3]]).\n", SHOT),
    "ships.txt": (
        "Fleet: 2 1\nHint: 0 0 Left\nHint: 1 2 Water 5\nRow tallies: 2 1\nColumn tallies: 1 1 0 1\n",
        SHOT,
    ),
    "snake.pl": (
        ":- dynamic puzzle/4.\nsize(N) :- puzzle(N, [_], _, _), write('a. b').\n"
        "/* puzzle(old,[1],[1],[[1]]). */\npuzzle(p,[3,-1],[-1,1,2],\n[[1,-1,-1], % top\n[-1,-1,1]]).\n",
        SNAKE,
    ),
    "hitori.pl": ("small([[1,2,2],\n[3,1,12]]).\nsolved([[1,2,0],[3,1,12]]).\n", HITORI),
    "a.singles": ("3\n\n1 2 2\n3 1 2\n2 3 1\n\n@123\n# took 4 5 6\n", SQUARE),
    "grid.txt": ("1 2 2\n3 1 12\n", HITORI),
    "grid.csv": ("Week 3;;;\n;;;\n;1;2;2\n;3;1;12\n;;;\n", HITORI),
    "numpy.txt": ("1.0e+00 2.0e+00 2.0\n3.0e+00 1.0e+00 1.2e+01\n", HITORI),
    "decimal.csv": ("Hitori 2 x 3\n1,0;2,0;2,0\n3,0;1,0;12,0\n", HITORI),
    "sized.txt": ("2 3\n1 2 2\n3 1 12\n", HITORI),
    "gaps.csv": (
        "Hitori\n1,,2\n,1,12\n",
        {"kind": "hitori", "numbers": [[1, None, 2], [None, 1, 12]]},
    ),
    "singles.txt": ("singles.html#3x2de:12231c\n", HITORI),
    "pattern.txt": ("4x3:1.1/1/1.1/1/1.2//3\n", NONOGRAM),
    "given.txt": ("4x3:1.1/1/1.1/1/1.2//3,Aci\n", NONOGRAM | {"grid": ["#??.", "????", "????"]}),
    "link.txt": ("https://puzz.link/p?hitori/3/2/12231c\n", HITORI),
    "ships-link.txt": ("http://pzv.jp/p.html?battleship/4/2/1101213k0g/2/12o/11g\n", SHOT),
    "unsized.non": ("rows\n1,2\n0\n3\n\ncolumns\n1,1\n1\n1,1\n1\n", NONOGRAM),
    "counted.non": ("rows 3\n1,2\n\n3\ncolumns 4\n1,1\n1\n1,1\n1\n", NONOGRAM),
    "a.g": ("Gap\n: rows\n1 2\n0\n3\n: columns\n1 1\n1\n1 1\n1\n: end\n", NONOGRAM),
    "blocks.txt": ("1 2\n0\n3\n\n1 1\n1\n1 1\n1\n", NONOGRAM),
    "height-first.txt": ("3 4\n1 2\n0\n3\n1 1\n1\n1 1\n1\n", NONOGRAM),
    "labels.json": ('{"columns": [[1,1],[1],[1,1],[1]],\n"rows": [[1,2],[0],[3]]}\n', NONOGRAM),
    "a.yaml": ("rows:\n- [1, 2]\n- []\n- 3\ncols:\n- 1 1\n- [1]\n- - 1\n  - 1\n- [1]\n", NONOGRAM),
    "a.toml": ('[clues]\nrows = """\n1 2\n0\n3\n"""\ncolumns = [[1,1],[1],[1,1],[1]]\n', NONOGRAM),
    "a.sav": (
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :7:Singles\n"
        "PARAMS  :5:3x2de\nSEED    :3:123\nDESC    :6:12231c\nMOVE    :5:B0,1;\n",
        HITORI,
    ),
    "digits.txt": ("122\n312\n231\n", SQUARE),
    "toronto.txt": ("21\n1101\n11\n<000\n00.0\n", SHOT),
    "lisbon.txt": (
        "ROW 2 1\nCOLUMN 1 1 0 1\n2\nHINT 0 0 L\nHINT 1 2 W\n",
        SHOT | {"fleet": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]},
    ),
    "kit.json": (
        '{"name": "Battleship", "data": {"a": {"problem": '
        '"2 4 1 1\\n1 1 0 1\\n2 1\\nw - - -\\n- - x -", "solution": ""}}}\n',
        SHOT,
    ),
}
