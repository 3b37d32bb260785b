import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from zlib import crc32

import pytest
from support import call, need, wait_for

from pencilsat.core.registry import ADDED

# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the large cases")


def pytest_collection_modifyitems(config, items):
    """The large cases, and those whose turn it is not, are left out."""
    is_full, kept, left_out = config.getoption("--full"), [], []
    for item in items:
        is_large = "full" in item.keywords
        turns = item.get_closest_marker("in_turns")
        one_in = 1 if not turns else turns.kwargs["large" if is_large else "quick"]
        has_turn = (is_full and not is_large) or crc32(item.name.encode()) % one_in == 0
        (kept if has_turn and (is_full or not is_large) else left_out).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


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
