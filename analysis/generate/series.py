"""Many different puzzles, from seeds that count up, on one core or several."""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from itertools import count as counting
from typing import Any, NamedTuple

from ...core.limits import check_jobs
from ...core.puzzle import Puzzle
from ...errors import NotFoundError, PencilsatError, plural
from .driver import generate
from .masks import mask_in

_FEWEST_REPEATS = 100  # in a row, before a size is taken to have no more puzzles


class Missed(NamedTuple):
    """A seed that gave no puzzle. The `error` is a `TimeoutError` if its time ran out."""

    seed: int
    error: Exception


def generate_many(
    kind: str,
    height: int | None = None,
    width: int | None = None,
    seed: int = 0,
    *,
    count: int,
    jobs: int | None = None,
    progress: Callable[[int, int], object] = lambda done, most: None,
    **options: Any,
) -> Generator[Puzzle | Missed, None, None]:
    """Yield `count` different puzzles, with seeds from `seed` up. The `options` are `generate`'s.

    A seed that repeats an earlier puzzle is passed over. One that fails or times out gives a
    `Missed` in its place. If the size seems to have no more puzzles, an `OptionError` ends it.
    `jobs` processes share the work, which changes no result.
    """
    check_jobs(jobs)
    order = {"kind": kind, "height": height, "width": width, **options}
    if options.get("mask") is not None:
        order["mask"] = mask_in(options["mask"])  # once, since it may come from standard input
    if (jobs or 1) > 1 and count > 1:
        outcomes = _in_parallel(order, counting(seed), min(jobs or 1, count))
    else:
        outcomes = (_attempt(order | {"progress": progress}, each) for each in counting(seed))
    seen, missed, repeats = set[str](), 0, 0
    with closing(outcomes):
        while len(seen) + missed < count:
            outcome = next(outcomes)
            if isinstance(outcome, Exception):
                raise outcome
            if isinstance(outcome, Missed):
                missed += 1
            elif (clues := repr(outcome.to_dict(bare=True))) not in seen:
                seen.add(clues)
                repeats = 0
            elif (repeats := repeats + 1) < _FEWEST_REPEATS + len(seen):
                continue
            else:
                found = (
                    f"{plural(len(seen), 'different puzzle')} of {outcome.height}x{outcome.width}"
                )
                raise NotFoundError(f"only {found} could be made; try a larger size")
            yield outcome


def _attempt(order: Mapping[str, Any], seed: int) -> Puzzle | Missed | PencilsatError:
    try:
        return generate(seed=seed, **order)
    except (TimeoutError, NotFoundError) as error:
        return Missed(seed, error)
    except PencilsatError as error:
        return error


def _in_parallel(
    order: Mapping[str, Any], seeds: Iterator[int], jobs: int
) -> Generator[Puzzle | Missed | PencilsatError, None, None]:
    """Yield each seed's outcome in turn. A worker takes the next seed as soon as it is free."""
    from ...core.process.pool import LocalPool, Work

    started: dict[int, int] = {}  # each busy worker's number in the series
    finished: dict[int, Any] = {}
    numbers = counting()
    with closing(LocalPool(jobs, fork=True)) as pool:
        for due in counting():
            while due not in finished:
                for place in sorted(set(range(jobs)).difference(started)):
                    if len(finished) < 100 * jobs:
                        started[place] = next(numbers)
                        pool.start(place, Work("the worker", _working, (order, next(seeds))))
                for place, outcome, _ in pool.collect(0.2):
                    finished[started.pop(place)] = outcome
            yield finished.pop(due)


def _working(order: Mapping[str, Any], seed: int) -> Generator[None, None, Any]:
    """A worker's task is a generator, and this one has only its result to report."""
    yield from ()
    return _attempt(order, seed)
