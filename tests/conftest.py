import json
import os
import signal
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from shutil import which

import pytest
from support import call, need, wait_for

from pencilsat.core.registry import ADDED
from pencilsat.errors import naming_flags

# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the large cases")


def pytest_collection_modifyitems(config, items):
    """Leave out the large cases, and those that add no feature. See `features.py`."""
    is_full, alike = config.getoption("--full"), defaultdict(list)
    for item in items:
        alike[item.function, "full" in item.keywords].append(item)
    left_out = set()
    for (_, is_large), cases in alike.items():
        marker = cases[0].get_closest_marker("by_feature")
        if is_large and not is_full:
            left_out.update(cases)
        elif marker and (not is_full or (is_large and marker.kwargs["large_too"])):
            from features import covering

            picked = covering(cases, marker.kwargs["crossed"], marker.kwargs["finders"])
            left_out.update(set(cases).difference(picked))
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Every test runs in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_part_outlives_its_test():
    before = {group: dict(parts) for group, parts in ADDED.items()}
    yield
    for group, parts in ADDED.items():
        parts.clear()
        parts.update(before.get(group, {}))


@pytest.fixture
def flags():
    """The library words its messages as for the command."""
    with naming_flags():
        yield


@pytest.fixture
def command(monkeypatch):
    """The command in this process. It gives its status and all that it printed."""
    monkeypatch.setattr(sys, "path", sys.path[:])  # to which --plugin adds

    def status_and_text(*arguments):
        done = call(*arguments)
        return done.returncode, done.stdout + done.stderr

    return status_and_text


@pytest.fixture
def cluster():
    """A real scheduler and two workers on loopback, in a folder that has no puzzles."""
    need("distributed")
    os.mkdir("elsewhere")

    def dask(*arguments):
        command = [
            sys.executable,
            "-m",
            "dask",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        command += ["--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen(command, cwd="elsewhere", stderr=subprocess.DEVNULL)

    processes = [dask("scheduler", "--port", "0", "--scheduler-file", "s.json")]
    try:
        file = Path("elsewhere/s.json")
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        processes += [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        yield address, processes[0], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


_CHROME = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync"""


@pytest.fixture
def browser():
    need("selenium", "chromedriver")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    for flag in [*_CHROME.split(), *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(which("chromedriver"))) as driver:
        yield driver
