"""Kinds with a rule that never returns, for `--plugin`. Each is stuck in another way."""

import re
import time

from pencilsat.extend import KINDS, Kind, Rule


def loop():
    while True:
        pass


def sleep():
    time.sleep(1000)


def compiled_call():
    re.fullmatch("(a+)+b", "a" * 100)
    sum(range(10**13))


def stubborn_loop():
    while True:
        try:
            loop()
        except BaseException:
            continue


class Endless(Rule):
    name = text = "endless"

    def __init__(self, method, get_stuck):
        self.method, self.get_stuck = method, get_stuck

    def state(self, puzzle, model):
        if self.method == "state":
            self.get_stuck()

    def check(self, puzzle, rows):
        if self.method == "check":
            self.get_stuck()
        return iter(())


for method in ("state", "check"):
    for way in (loop, sleep, compiled_call, stubborn_loop):
        name = f"{way.__name__.replace('_', '-')}-in-{method}"
        KINDS.register(
            name, type("Stuck", (Kind,), {"kind": name, "rules": (Endless(method, way),)})
        )
