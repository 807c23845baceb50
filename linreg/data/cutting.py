"""Lines of text cut into cells by the `csv` module, a batch at a time."""

import csv
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, repeat
from operator import add

from linreg.errors import DataError

BATCH = 2_000  # rows held as separate cells at one time

Rows = list[list[str]]
Batch = tuple[Sequence[int], Rows]  # the line on which each row starts, and its cells


def cut(lines: list[str], separator: str, source: str, size: int = BATCH) -> Iterator[Batch]:
    """The rows. A space as the separator stands for any run of spaces and tabs.

    >>> list(cut(['1,"a, b"'], ",", "data.csv"))
    [(range(1, 2), [['1', 'a, b']])]
    """
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    ended = map(add, lines, repeat("\n"))
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    while (first := reader.line_num + 1) <= len(lines):
        rows: Rows = []
        try:
            rows.extend(islice(reader, size))
        except csv.Error as error:
            raise DataError(
                f"Line {_starts(rows, first)[-1]} of {source} cannot be cut into cells ({error}). "
                'Check that each " has its partner, next to a separator.'
            ) from None
        simple = range(first, reader.line_num + 1)
        yield simple if len(simple) == len(rows) else _starts(rows, first)[:-1], rows


def _starts(rows: Rows, first: int) -> list[int]:
    """The line of each row and of the next, where a quoted cell may run over several."""
    return list(accumulate((1 + "".join(cells).count("\n") for cells in rows), initial=first))
