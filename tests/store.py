"""Add to `stored/revisions` what a new kind, variation or revision lacks. It changes nothing there.

Run it as `python tests/store.py`.
"""

import json

from cases import CASES, ambiguous, declared, is_rule_sheet, kind_of, planted
from strategies import samples
from support import json_lines
from test_stored import STORED, digest

import pencilsat


def store(case):
    kind, folder = kind_of(case), STORED / "revisions"
    folder.mkdir(exist_ok=True)
    if not (proof := folder / f"certificate-{kind}").exists():
        made = [pencilsat.prove(x) for x in (*declared(kind, "BOARDS"), ambiguous(kind))]
        max(made, key=lambda x: (0 < len(x.solutions) < 9, bool(x.cuts))).write(proof)
    (path := folder / f"{kind}.jsonl").touch()
    puzzles = [*samples(case, 8), planted(case, 6, 7)]
    head = {"case": case, "revision": list(puzzles[0].encoding_revision)}
    if not any(head.items() <= line.items() for line in json_lines(path.read_text())):
        with path.open("a") as file:
            for puzzle in puzzles:
                line = head | {"puzzle": puzzle.to_dict(bare=True), "sha256": digest(puzzle)}
                print(json.dumps(line), file=file)


if __name__ == "__main__":
    for case in CASES:
        if is_rule_sheet(kind_of(case)):
            store(case)
