"""The public names, arguments and flags, as a list of lines.

At a release, `python tests/interface.py > tests/stored/interface.txt` records them.
"""

import inspect
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pencilsat
import pencilsat.extend


def handed_out():
    """One object of each class that a user or a plug-in is handed."""
    puzzle, found = pencilsat.example("p2x2"), {}

    class Spy(pencilsat.extend.Engine):
        add = solve = lambda *_: None

        def close(self):
            found.update(engine=self, config=self.config, lowering=self.lowering, meter=self.meter)

    pencilsat.extend.BACKENDS.register("spy", pencilsat.extend.Backend(Spy, isolated=False))
    pencilsat.solve(puzzle, solver="spy")
    with tempfile.TemporaryDirectory() as folder:
        cnf, model, rows = (Path(folder, name) for name in ("a.cnf", "a.out", "rows.jsonl"))
        pencilsat.encode(puzzle).write(cnf)
        model.write_text("UNSAT")
        found |= {
            "decode()": pencilsat.decode(cnf, model),
            "batch()": pencilsat.batch(puzzle, rows),
        }
        found["table"] = found["batch()"].table()
    for name in ("solve", "encode", "explain", "count", "prove"):
        found[f"{name}()"] = getattr(pencilsat, name)(puzzle)
    return found | {
        "model": found["engine"].model,
        "picture": puzzle.picture(),
        "trace()": next(pencilsat.trace(puzzle)),
    }


def described(label, value):
    """The name, its positional arguments and, after a star, those that only a keyword gives."""
    if not callable(value):
        return label
    words = [label]
    with suppress(ValueError):  # a built-in has no signature
        for each in inspect.signature(value).parameters.values():
            if each.kind is each.KEYWORD_ONLY and "*" not in words:
                words.append("*")
            if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
                has_plain_default = isinstance(each.default, int | str | None)
                words.append(each.name + f"={each.default!r}".replace(" ", "") * has_plain_default)
    return " ".join(words)


def members(label, owner):
    for name in dir(owner):
        member = getattr(owner, name, None)
        is_imported = inspect.ismodule(owner) and inspect.getmodule(member) is not owner
        is_built_in = inspect.isbuiltin(member) or getattr(member, "__objclass__", None)
        if not (name.startswith("_") or is_imported or is_built_in):
            yield described(f"{label}.{name}", member)


def flags():
    def helped(*words):
        command = [sys.executable, "-m", "pencilsat", *words, "--help"]
        return subprocess.check_output(command, text=True)

    for name in re.findall(r"^ {4}(\w+) ", helped(), re.MULTILINE):
        usage = helped(name).partition("\n\n")[0]
        yield from (f"{name}:{flag}" for flag in re.findall(r"(?<![\w-])-[\w-]+", usage))


def interface():
    lines = list(flags())
    for module in (pencilsat, pencilsat.extend):
        for name in module.__all__:
            value = getattr(module, name)
            lines += [described(f"{module.__name__}.{name}", value), *members(name, value)]
    for label, value in handed_out().items():
        lines += members(label, value)
    for switch, choices in pencilsat.list_encodings().items():
        lines += [f"--{switch}={choice}" for choice in choices]
    for flag, table in (("solver", "BACKENDS"), ("format", "FORMATS")):
        lines += [f"--{flag}={name}" for name in getattr(pencilsat.extend, table).built_in]
    return sorted(set(lines))


if __name__ == "__main__":
    print(*interface(), sep="\n")
