"""Grids one at a time, from a solver that only reports them to a callback."""

from collections.abc import Callable, Generator
from queue import SimpleQueue
from threading import Event, Semaphore, Thread

Report = Callable[[str], None]


def streamed(
    search: Callable[[Report], object], stop: Callable[[], object]
) -> Generator[str, None, None]:
    """Each grid that `search` reports, at once. Closing the generator calls `stop`.

    The search runs on a thread of its own, but never beside the caller: it waits in its callback
    until the next grid is asked for. So it does no work beyond a limit on solutions.
    """
    news: SimpleQueue[str | BaseException | None] = SimpleQueue()
    wanted, abandoned = Semaphore(0), Event()

    def report(grid: str) -> None:
        if not abandoned.is_set():  # a solver may find a few more before it notices the stop
            news.put(grid)
            wanted.acquire()

    def work() -> None:
        try:
            search(report)
            news.put(None)
        except BaseException as error:  # or else a crash would pass for the end of the list
            news.put(error)

    thread = Thread(target=work, daemon=True)
    thread.start()
    try:
        while isinstance(item := news.get(), str):
            yield item
            wanted.release()
    except BaseException:
        abandoned.set()
        stop()
        wanted.release()
        raise
    finally:
        thread.join()
    if item is not None:
        raise item
