"""Runs the examples in the manual. `python docs/examples.py PAGE...` writes their output into it.

- In a `console` block, each line after `$ ` is a command, and the lines below it are its output.
- A `pycon` block is a doctest.
- A block is saved as a file if the sentence before it ends with "as `NAME`:", or if it is Python
  and begins with `# NAME`.

An output may leave something out as `...`. Decimal fractions are times, so they may differ.
Every page starts in an empty folder, but for the `classics`.
"""

import doctest
import os
import re
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?:as `([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.S | re.M)


class Checker(doctest.OutputChecker):
    def check_output(self, want, got, optionflags=0):
        if "by wall time" in want:  # who is the faster may differ too
            return sorted(re.findall(r"(.*?) +\d+/", want)) == sorted(
                re.findall(r"(.*?) +\d+/", got)
            )
        want, got = (re.sub(r"\d+\.\d+(e-\d+)?", "0.0", text) for text in (want, got))
        return super().check_output(want, got, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)


def shell(command):
    """Return all that a command prints."""
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(command, shell=True, env=os.environ | {"PATH": path}, **streams).stdout


def true_console(block):
    def example(match):
        command, shown = match.groups()
        printed = shell(command)
        if Checker().check_output(shown, printed):
            return match[0]
        return f"$ {command}\n" + (printed.rstrip() and printed.rstrip() + "\n")

    return re.sub(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", example, block, flags=re.M)


def true_pycon(block, names):
    lines = block.splitlines(keepends=True)
    failures = []

    class Runner(doctest.DocTestRunner):
        def report_failure(self, out, test, example, got):
            failures.append((example, got))

        def report_unexpected_exception(self, out, test, example, exc_info):
            raise exc_info[1]

    test = doctest.DocTestParser().get_doctest(block, names, "page", None, 0)
    Runner(Checker(), verbose=False).run(test, clear_globs=False)
    names.update(test.globs)
    for example, got in reversed(failures):
        start = example.lineno + example.source.count("\n")
        lines[start : start + example.want.count("\n")] = [got]
    return "".join(lines)


def true_text(page):
    """Return a page in which each output that is not true is replaced by the real one."""
    names = {}

    def block(match):
        name, language, text = match.groups()
        if language == "python" and (named := re.match(r"# (\S+\.py)\n", text)):
            name = named[1]
        if name:
            Path(name).write_text(text, "utf-8")
        elif language == "console":
            return f"```console\n{true_console(text)}```"
        elif language == "pycon":
            return f"```pycon\n{true_pycon(text, names)}```"
        return match[0]

    with TemporaryDirectory() as folder, chdir(folder):
        shell("pencilsat examples classics")
        return BLOCK.sub(block, page.read_text("utf-8"))


if __name__ == "__main__":
    for page in map(Path.resolve, map(Path, sys.argv[1:] or PAGES)):
        page.write_text(true_text(page), "utf-8")
