"""The tutorial, the documentation's examples and the notebooks really run."""

import os
import re
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
from support import ROOT, json_lines, models_of, need, need_solver, run

import pencilsat


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.S | re.M)


def shell(script, **environment):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, **environment}
    done = subprocess.run(["sh", "-ec", script], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, script + done.stderr


@pytest.fixture
def plugin():
    """The tutorial's package, laid out as an installer would, and a puzzle of its kind."""
    info = Path("site/pencilsat_yinyang-1.0.dist-info")
    info.mkdir(parents=True)
    for code in blocks("docs/extending.md", "python") + blocks("docs/plugins.md", "python"):
        if code.startswith("# "):
            Path("site", code.split()[1]).write_text(code)
    groups = tomllib.loads(blocks("docs/plugins.md", "toml")[0])["project"]["entry-points"]
    (info / "METADATA").write_text("Name: pencilsat-yinyang\nVersion: 1.0\n")
    lines = (f"[{group}]\n{n} = {to}\n" for group in groups for n, to in groups[group].items())
    (info / "entry_points.txt").write_text("".join(lines))
    environment = {"PYTHONPATH": str(Path("site").resolve())}
    shell(blocks("docs/plugins.md", "sh")[0], **environment)
    return environment


def yin_yang_by_brute_force(environment):
    script = (
        "import pencilsat, itertools as i; p = pencilsat.load('small.yy')\n"
        "for g in i.product(map(''.join, i.product('.#', repeat=4)), repeat=3):\n"
        "    if not p.check(g): print(*g)"
    )
    text = subprocess.check_output([sys.executable, "-c", script], env=os.environ | environment)
    return {tuple(line.split()) for line in text.decode().splitlines()}


def test_the_fifth_puzzle_gets_dimacs_and_proofs(plugin):
    expected = yin_yang_by_brute_force(plugin)
    assert len(expected) > 1 and models_of(Path("small.cnf").read_text(), 3, 4) == expected
    tally = '{"kind": "battleships", "fleet": [1, 1], "rows": [2], "cols": [null, null, null, null, null]}'
    assert run("count", "-", "--cardinality", "binomial", input=tally, env=plugin).stdout == "6\n"
    need("dratify")
    run("prove", "small.yy", "-o", "proof", env=plugin)
    assert run("verify", "proof", env=plugin).returncode == 0


@pytest.mark.full
def test_the_fifth_puzzle_gets_every_back_end(plugin):
    expected = yin_yang_by_brute_force(plugin)
    for solver in ["plain", "portfolio", *pencilsat.extend.BACKENDS.built_in]:
        need_solver("portfolio" if solver == "plain" else solver)
        (line,) = json_lines(
            run("solve", "small.yy", "--all", "--json", "--solver", solver, env=plugin).stdout
        )
        assert sorted(map(tuple, line["solutions"])) == sorted(expected), solver


sys.path.append(str(ROOT / "docs"))
examples, reference = map(import_module, ("examples", "reference"))


@pytest.mark.parametrize("page", examples.PAGES, ids=lambda page: page.stem)
def test_each_example_prints_what_the_page_shows(page):
    text = page.read_text("utf-8")
    for word, extra in (
        ("--solver clingo", "clingo"),
        ("verify", "dratify"),
        ("compare", "matplotlib"),
    ):
        if re.search(rf"(?m)^\$ .*{word}", text):
            need(extra)
    if "$ cadical" in text:
        need(program="cadical")
    if "```console" in text or "```pycon" in text:
        assert examples.true_text(page) == text, "`python docs/examples.py` writes the real output"


def test_the_reference_is_current():
    for path, text in reference.generated().items():
        if path.suffix == ".svg" or sys.version_info[:2] == (3, 11):  # argparse and inspect differ
            assert path.read_text("utf-8") == text, "run `python docs/reference.py`"


def test_the_examples_of_formats_are_read():
    texts = blocks("docs/formats.md", "text")
    assert len(texts) >= 15
    for text in texts:
        assert pencilsat.solve(pencilsat.loads(text), limit=1).count == 1, text


def test_the_readmes_links_lead_somewhere():
    """MkDocs checks those of the other pages."""
    for target in re.findall(r"\]\((?!http)([^)#]+)", (ROOT / "README.md").read_text("utf-8")):
        assert (ROOT / target).exists(), target


def test_the_extra_all_has_every_extra():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    assert set(re.findall(r"\w+", extras["all"][0])[1:]) == set(extras) - {"all", "test", "dev"}


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs(path, monkeypatch):
    for extra in ("nbclient", "matplotlib", "clingo"):
        need(extra)
    import nbclient
    import nbformat

    monkeypatch.setenv("PENCILSAT_QUICK", "1")
    notebook = nbclient.execute(nbformat.read(path, as_version=4), cwd=os.getcwd())
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert any("image/svg+xml" in data or "image/png" in data for data in shown)


def test_the_manuals_kinds_run_without_an_install():
    for code in blocks("docs/extending.md", "python"):
        if code.startswith("# "):
            Path(code.split()[1]).write_text(code)
    made = run("generate", "dots", "--size", "5x4", "--seed", 1, "--plugin", "dots.py").stdout
    assert run("count", "-", "--plugin", "dots.py", input=made).stdout == "1\n"
    Path("both.py").write_text(
        "from corners import AnEmptyCorner\nfrom pencilsat.extend import KINDS, Kind\n"
        "KINDS.register('own', type('Own', (Kind,), {'kind': 'own', 'rules': [AnEmptyCorner()]}))"
    )
    board = '{"kind": "own", "size": [1, 3]}'
    assert run("count", "-", "--plugin", "both.py", input=board).stdout == "6\n"


def test_the_examples_of_native_json_are_read():
    for line in blocks("docs/rules.md", "json")[0].splitlines():
        assert pencilsat.loads(line).kind == json_lines(line)[0]["kind"]
