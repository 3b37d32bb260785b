"""Nothing in a folder that was named is passed over without a word, in any command."""

import os
from pathlib import Path

import pytest
from support import call, json_lines, save

import pencilsat

HEART = pencilsat.example("heart")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="makes links")

#: Each command that reads a folder, and what a file in it holds.
READERS = {
    "check p.json in": "\n".join(pencilsat.solve(HEART).solutions[0].rows),
    "audit p.json in": pencilsat.encode(HEART).dimacs(),
    "steps in": pencilsat.dumps(HEART),
    "encode in -o out": pencilsat.dumps(HEART),
    "booklet in -o out.html": pencilsat.dumps(HEART),
    "batch in -o out.jsonl": pencilsat.dumps(HEART),
}


def folder_for(words):
    save("p.json", HEART)
    Path("in").mkdir()
    Path("in/first.txt").write_text(READERS[words])


def test_a_linked_subfolder_is_marked_like_any_other():
    folder_for("check p.json in")
    Path("elsewhere").mkdir()
    Path("elsewhere/wrong.txt").write_text("UNSAT")
    os.symlink("../elsewhere", "in/late")
    done = call("check", "p.json", "in", "--json")
    assert done.returncode == 1
    assert [line["verdict"] for line in json_lines(done.stdout)] == ["right", "wrong"]


@pytest.mark.parametrize("words", READERS)
def test_a_subfolder_that_cannot_be_listed_is_a_failure(words, monkeypatch):
    folder_for(words)
    Path("in/locked").mkdir()
    listdir = os.listdir

    def refusing(path="."):  # permissions would not stop a test that runs as root
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return listdir(path)

    monkeypatch.setattr(os, "listdir", refusing)
    done = call(*words.split())
    assert "locked" in done.stdout + done.stderr
    assert done.returncode != 0 or words.startswith("batch")  # whose rows record the failure


@pytest.mark.parametrize("words", READERS)
def test_what_is_passed_over_is_named(words):
    folder_for(words)
    Path("in/.hidden.txt").write_text(READERS[words])
    os.symlink(".", "in/circle")
    os.mkfifo("in/pipe")
    done = call(*words.split())
    assert done.returncode == 0
    assert all(name in done.stderr for name in (".hidden.txt", "circle", "pipe"))
