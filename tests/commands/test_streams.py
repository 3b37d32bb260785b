"""Pipes and text behave alike on every system, whatever its own encoding is."""

import json
from pathlib import Path

import pytest
from support import run, save, start

import pencilsat

NOT_UTF8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
NAME = "Olšák 蛇"


def named(name=NAME):
    labels = {"name": name, "meta": {"author": name}}
    return json.dumps(pencilsat.example("heart").to_dict() | labels, ensure_ascii=False)


@pytest.mark.parametrize(
    "arguments", [["solve"], ["convert", "--to", "non"], ["convert", "--to", "svg"]], ids=" ".join
)
def test_a_pipe_gets_utf8(arguments):
    assert NAME in run(*arguments, "-", input=named(), env=NOT_UTF8).stdout


def test_messages_are_utf8():
    assert NAME in run("solve", "-", "--print", "grid", input=named(), env=NOT_UTF8).stderr


def test_no_file_is_opened_in_the_systems_encoding():
    Path("in.json").write_text(named(), "utf-8")
    strict = NOT_UTF8 | {"PYTHONWARNDEFAULTENCODING": "1"}
    for arguments, output in [
        (["convert", "in.json", "-o"], "out.non"),
        (["steps", "in.json", "--html"], "out.html"),
        (["batch", "in.json", "-o", "rows.jsonl", "--csv"], "out.csv"),
    ]:
        assert "'encoding' argument" not in run(*arguments, output, env=strict).stderr
        assert NAME in Path(output).read_text("utf-8")


def test_a_childs_last_words_are_utf8():
    Path("dying.py").write_text(
        "import os\nfrom pencilsat.extend import BACKENDS, Backend\n"
        f"def engine(*_):\n    print({NAME!r}, flush=True)\n    os._exit(9)\n"
        "BACKENDS.register('dying', Backend(engine))\n",
        "utf-8",
    )
    puzzle = save("snake.json", pencilsat.example("p7x7"))
    done = run("solve", puzzle, "--plugin", "dying.py", "--solver", "dying", env=NOT_UTF8)
    assert done.returncode == 4 and f"exited with status 9: {NAME}" in done.stderr


def test_help_into_a_closed_pipe(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with start("--help") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)
