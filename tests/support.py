"""What several test files use: the real command, the corpus, and small random puzzles."""

import io
import json
import os
import subprocess
import sys
import time
import warnings
from contextlib import redirect_stderr, redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from shutil import which

import pytest
from plain import blocks, form_of, in_cells
from pysat.solvers import Solver

import pencilsat
import pencilsat.extend
from pencilsat.cli import main

ROOT = Path(__file__).resolve().parents[1]
FAULTS = ROOT / "tests" / "faults"
COMMAND = [sys.executable, "-m", "pencilsat"]
#: The kinds of the twenty classics. `cases.py` has every kind.
KINDS = CLASSIC_KINDS = tuple(dict.fromkeys(puzzle.kind for puzzle in pencilsat.examples()))

SOLVERS = [*pencilsat.extend.BACKENDS.built_in, "portfolio", "exec:cadical", "exec:minisat"]
NASTY = "</title></script><img src=x onerror=\"document.title='run'\">"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes in /proc")


def amounts(name, quick, full):
    """Run a test on a small amount, and with --full on a large one too."""
    return pytest.mark.parametrize(name, [quick, pytest.param(full, marks=pytest.mark.full)])


def run(*arguments, input=None, env=None):
    """Run the command. Whatever happens, it must not show a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=input,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        timeout=600,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def call(*arguments):
    """The same in this process, which is much faster, where a process of its own is not the point."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err), warnings.catch_warnings():
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as exit:
            status = exit.code
    said = (stream.buffer.getvalue().decode() for stream in (out, err))
    return subprocess.CompletedProcess(arguments, status, *said)


def start(*arguments):
    """Start the command in a process group of its own, as a shell would."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], start_new_session=True, **pipes)


def limited(resource, kibibytes, *arguments):
    """Run the command as after `ulimit`."""
    import resource as limits

    def limit():
        limits.setrlimit(getattr(limits, f"RLIMIT_{resource}"), (1024 * kibibytes,) * 2)

    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, preexec_fn=limit, capture_output=True, text=True)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def save(name, *puzzles):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(pencilsat.dumps(puzzles, "jsonl"))
    return name


def corpus(name):
    path = ROOT.parent / "shared" / "corpus" / name
    if not path.exists():
        pytest.skip("the corpus is not beside this checkout")
    return path


def need(module=None, program=None):
    """Skip without an extra, except in CI, which must run them all."""
    if (module and not find_spec(module)) or (program and not which(program)):
        missing = f"{module or program} is not installed"
        (pytest.fail if os.environ.get("PENCILSAT_REQUIRE_EXTRAS") else pytest.skip)(missing)


def need_solver(name):
    if name.startswith("exec:"):
        need(program=name.removeprefix("exec:"))
    elif name != "portfolio":
        need(pencilsat.extend.BACKENDS[name].module)


def wait_for(condition, seconds=60):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "it did not happen in time"
        time.sleep(0.02)
    return value


def _status(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return ["Z", "0", *["0"] * 12]


def is_alive(pid):
    return _status(pid)[0] != "Z"


def cpu_seconds(pid):
    return int(_status(pid)[11]) / os.sysconf("SC_CLK_TCK")


def descendants(pid):
    children = [p for p in os.listdir("/proc") if p.isdigit() and _status(p)[1] == str(pid)]
    return [each for child in children for each in (int(child), *descendants(child))]


# ---- Puzzles


def hard_puzzle():
    """A board that no back end finishes in minutes."""
    return pencilsat.plant("nonogram", 60, 60, seed=1, density=0.44).replace(name="hard")


def open_sea(side=12, ships=8):
    """A board with more solutions than can be listed."""
    return pencilsat.Battleships(fleet=[1] * ships, rows=[None] * side, cols=[None] * side)


def grids(result):
    """A result's solutions as a set, after making sure that it is whole and has no repeats."""
    found = [solution.rows for solution in result.solutions]
    assert result.complete
    assert len(set(found)) == len(found)
    return set(found)


def guided_by(kind, change):
    """The kind's encoder, with the guide `change(its own)`."""
    usual = pencilsat.extend.ENCODERS[kind]
    return usual._replace(guide=lambda puzzle: change(usual.guide(puzzle)))


RED_BLUE = {"r": "#ff0000", "b": "#0000ff"}


def painted(rows, colors):
    clues = {"rows": list(map(blocks, rows)), "cols": list(map(blocks, zip(*rows)))}
    return pencilsat.ColorNonogram(colors=colors, **clues, expect={"solutions": [rows]})


def solution_of(puzzle):
    (rows,) = grids(pencilsat.solve(puzzle))
    return rows


def models_of(text, height, width, symbols="#"):
    return models_in(text, in_cells(height, width, symbols))


def exported(puzzle, **options):
    return models_in(pencilsat.encode(puzzle, **options).dimacs(), form_of(puzzle))


def models_in(text, form):
    """The projected models of a DIMACS file, found from its text alone."""
    lines = [line.split() for line in text.splitlines()]
    shown = [int(v) for line in lines if line[:3] == ["c", "p", "show"] for v in line[3:-1]]
    clauses = [list(map(int, line[:-1])) for line in lines if line[0] not in ("c", "p")]
    ((_, _, variables, count),) = [line for line in lines if line[0] == "p"]
    assert int(count) == len(clauses)
    assert all(abs(x) <= int(variables) for clause in clauses for x in clause)
    assert shown == list(range(1, len(form.variables) + 1))
    found = set()
    with Solver(name="glucose4", bootstrap_with=[[-shown[-1], shown[-1]], *clauses]) as solver:
        while solver.solve():
            cells = solver.get_model()[: len(shown)]
            found.add(form.decoded(set(cells)))
            solver.add_clause([-x for x in cells])
    return found
