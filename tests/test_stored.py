"""What a release offered or wrote must work in every later one. Add to `stored/`; never edit."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from cases import CASES, KINDS, is_rule_sheet, kind_of
from support import in_turns, json_lines, need, run

import pencilsat
from pencilsat import InputError, extend
from pencilsat.rules.kind import REVISION

STORED = Path(__file__).parent / "stored"


def signatures(text):
    """For each name in the output of `interface.py`, its positional and its keyword arguments."""
    found = {}
    for line in text.splitlines():
        name, *positional = line.partition(" * ")[0].split()
        found[name] = positional, line.partition(" * ")[2].split()
    return found


def test_no_released_name_argument_or_flag_goes():
    script = Path(__file__).with_name("interface.py")
    now = signatures(subprocess.check_output([sys.executable, script], text=True))
    released = signatures((STORED / "interface.txt").read_text())
    assert not released.keys() - now.keys()
    for name, (positional, keywords) in released.items():
        for old, new in zip(positional, now[name][0][: len(positional)], strict=True):
            assert old in (new, new.partition("=")[0]), name  # it may have gained a default
        assert set(keywords) <= {*now[name][0], *now[name][1]}, name


@pytest.mark.parametrize("folder", sorted(STORED.glob("*/certificate-*")), ids=lambda p: p.name)
def test_certificates(folder):
    need("dratify")
    verdict = pencilsat.verify(folder)
    stated = json.loads((folder / "certificate.json").read_text()).get("revision", [])
    is_current = tuple(stated) == verdict.certificate.puzzle.encoding_revision
    assert verdict.ok and ("NOT REBUILT" not in str(verdict)) == is_current


def digest(puzzle):
    certificate = pencilsat.Certificate(puzzle, (), (), "")
    return hashlib.sha256(certificate.formula(certificate.rules()).encode()).hexdigest()


def test_every_branch_of_the_certificate_encoding_gives_the_same_bytes():
    for case in json_lines((STORED / "1/encoding.jsonl").read_text()):
        assert digest(pencilsat.from_dict(case["puzzle"])) == case["sha256"], case["reaches"]


# ---- Kinds whose encoding may move on, under a new revision

SHEETS = list(filter(is_rule_sheet, KINDS))
ADVICE = "if the clauses are meant to change, raise the revision and run tests/store.py"


@pytest.mark.parametrize("case", [case for case in CASES if kind_of(case) in SHEETS])
def test_the_clauses_change_only_with_the_revision(case):
    revision = [REVISION, extend.KINDS[kind_of(case)].revision]
    stored = json_lines((STORED / f"revisions/{kind_of(case)}.jsonl").read_text())
    current = [line for line in stored if (line["case"], line["revision"]) == (case, revision)]
    assert current, f"nothing is stored for revision {revision}; run tests/store.py"
    for line in current:
        assert digest(pencilsat.from_dict(line["puzzle"])) == line["sha256"], ADVICE


@pytest.fixture
def moved_on():
    """Makes a kind's next revision, which has one more clause, the current one."""

    class More(extend.Rule):
        name = text = "more"

        def state(self, puzzle, model):
            model.require(self.name, [(1, -1)])

        def check(self, puzzle, rows):
            return iter(())

    def move(kind):
        old = extend.KINDS[kind]
        members = {"revision": old.revision + 1, "rules": (*old.rules, More())}
        extend.KINDS.register(kind, type(old.__name__, (old,), members))
        return old

    need("dratify")
    return move


@pytest.mark.parametrize("kind", SHEETS)
@in_turns(4)
def test_an_earlier_revision_verifies_and_says_that_it_was_not_rebuilt(command, moved_on, kind):
    shutil.copytree(STORED / f"revisions/certificate-{kind}", "proof")
    moved_on(kind)
    status, said = command("verify", "proof")
    assert status == 0 and "NOT REBUILT" in said and "rebuilt from the puzzle" not in said
    with pytest.raises(InputError, match="prove the puzzle anew"):
        pencilsat.verify("proof").certificate.write("copy")

    for name, change, cause in (
        ("solutions.json", lambda x: json.dumps(json.loads(x)[1:]), "is not about this puzzle"),
        ("formula.cnf", lambda x: x.replace("SHA-256 ", "SHA-256 0"), "is not about this puzzle"),
        ("proof.drat", lambda x: "", "does not reach the empty clause"),
    ):
        right = Path("proof", name).read_text()
        Path("proof", name).write_text(change(right))
        assert cause in pencilsat.verify("proof").failure
        Path("proof", name).write_text(right)


@pytest.mark.parametrize("kind", SHEETS)
@in_turns(6)
def test_a_later_revision_is_refused(command, moved_on, kind):
    data = json.loads((STORED / f"revisions/certificate-{kind}/puzzle.json").read_text())
    today = moved_on(kind)
    pencilsat.prove(pencilsat.from_dict(data), "proof")
    assert "NOT REBUILT" not in command("verify", "proof")[1]
    extend.KINDS.register(kind, today)
    manifest = json.loads(Path("proof/certificate.json").read_text())
    for revision in (manifest["revision"], [REVISION + 1, 1], []):
        Path("proof/certificate.json").write_text(json.dumps(manifest | {"revision": revision}))
        status, said = command("verify", "proof")
        assert status == 2 and "certificate.json: unknown revision" in said


# ---- Files of version 1


def test_version_1():
    folder = STORED / "1"
    assert [p.expect.count for p in pencilsat.load_all(folder / "puzzles.jsonl")] == [1] * 4
    assert pencilsat.decode(folder / "p4x4.cnf", folder / "p4x4.out").solution.rows[0] == ".##."
    assert [row["status"] for row in pencilsat.Comparison.load(folder / "results.jsonl").rows] == [
        "unique"
    ] * 4


def test_a_batch_of_version_1_resumes():
    shutil.copy(STORED / "1/results.jsonl", "r.jsonl")
    summary = pencilsat.batch(pencilsat.load_all(STORED / "1/puzzles.jsonl"), "r.jsonl")
    assert (summary.runs, summary.resumed) == (4, 4)


def test_a_batch_of_version_1_with_every_option_resumes():
    shutil.copy(STORED / "1/results-with-options.jsonl", "r.jsonl")
    addresses = ("puzz.link/p?hitori/4/4/1114142333214213", "4x2:2/1/1//3/1", "3x3:123")
    flags = (
        "--solver g4 --cardinality seqcounter --connectivity eager --lines starts --redundant none "
        "--no-presolve --guide --seed 3 --limit 5 --timeout 30 --memory 1000 --solutions"
    )
    done = run("batch", *addresses, "-o", "r.jsonl", *flags.split())
    assert "runs: 3 (done before: 3)" in done.stdout
