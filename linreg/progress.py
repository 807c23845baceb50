"""A progress line on standard error, for a terminal that has waited a second."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
PATIENCE = 1.0  # seconds


def progress(items: Iterable[Item], count: int, doing: str) -> Iterator[Item]:
    """The items, unchanged. There are about `count` of them.

    >>> list(progress("ab", 2, "Reading"))
    ['a', 'b']
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield from items
        return
    due, line = time.monotonic() + PATIENCE, ""
    try:
        for done, item in enumerate(items):
            if time.monotonic() > due:
                due, line = time.monotonic() + 0.1, f"{doing}: {min(done / count, 1):.0%}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield item
    finally:
        if line:
            print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)
