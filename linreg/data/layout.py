"""Finding the table in a file, by five rules.

1. The separator is the one that Excel's `sep=` line names. Otherwise it is whichever of tab, `;`,
   `|`, `,` and runs of spaces cuts the first lines into even rows with the most numbers.
2. Blank rows, `#` comments and Markdown's rules and fences are not rows.
3. The data start at the first full-width row with a number in it. The header, if there is one,
   is the line just above. What is above that is a title.
4. A first column with no name holds row names, as R writes them, and is left out.
5. Every row is as wide as the header, not counting empty cells past its end.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress, islice, pairwise
from typing import NamedTuple

from linreg import limits
from linreg.data.cells import MISSING, is_number, joined
from linreg.data.cutting import BATCH, Batch, Rows, cut
from linreg.errors import DataError, LimitError
from linreg.progress import progress

SEPARATORS = "\t;|, "
SAMPLE = 40  # rows that the rules look at


class Layout(NamedTuple):
    names: list[str]
    columns: list[str]  # each column's cells, one to a line
    lines: Sequence[int]


def from_text(text: str, source: str, names: Sequence[str] | None = None) -> Layout:
    r"""The columns of delimited text.

    >>> from_text("Homework 3\ny;x\n1,5;2\n\n2,5;4\n", "data.csv")
    Layout(names=['y', 'x'], columns=['1,5\n2,5', '2\n4'], lines=[3, 5])
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")  # DOS's end of file
    count = text.count("\n")
    require_few_rows(count, source)
    lines = text.split("\n")
    if named := re.fullmatch(r'"?sep=(.)"?\W*', lines[0], re.IGNORECASE):
        separator, lines[0] = named[1], ""
    else:
        separator = _separator(list(islice(filter(str.strip, lines), SAMPLE)))
    # In 1,200,30 under two names, the 1 is more likely a slip than a row name. R would quote it.
    numbered = separator in " \t" or any(line[:1] == '"' for line in lines[1:SAMPLE])
    return from_rows(cut(lines, separator, source), source, names, count, numbered)


def from_rows(
    batches: Iterator[Batch],
    source: str,
    names: Sequence[str] | None = None,
    count: int = 0,
    numbered: bool = False,
) -> Layout:
    """The columns of about `count` rows that are already cut into cells, and may be `numbered`.

    >>> from_rows(iter([([1], [["3", "4"]])]), "data.xlsx").names
    ['V1', 'V2']
    """
    numbers: list[int] = []
    rows: Rows = []
    while len(rows) < SAMPLE and (batch := next(batches, None)):
        filled = [not _is_blank(cells) for cells in batch[1]]
        numbers += compress(batch[0], filled)
        rows += compress(batch[1], filled)
    header, start = _header_and_start(rows[:SAMPLE], source)
    sample = rows[start:SAMPLE]
    full = _usual_width([cells for cells in sample if not _is_comment(cells)])
    width = max(len(_trimmed(cells)) for cells in sample if len(cells) == full)
    if 1 < len(header) == width - 1 and _are_row_names(sample, numbered):
        header = ["", *header]
    elif header and not names:
        width = max(len(_trimmed(header)), min(len(header), width))
    data = chain([(numbers[start:], rows[start:])], batches)
    columns, lines = _columns(
        progress(data, count // BATCH + 1, f"Reading {source}"), width, source
    )
    header = (header + [""] * width)[:width]
    kept = [j for j in range(width) if header[j] or columns[j].strip()]
    if any(header) and not header[kept[0]]:
        del kept[0]
    if names and len(names) != len(kept):
        raise DataError(
            f"--columns gives {len(names)} names, and {source} has {len(kept)} columns."
        )
    found = [header[j] or f"V{place}" for place, j in enumerate(kept, 1)]
    return Layout(list(names or found), [columns[j] for j in kept], lines)


def _separator(lines: list[str]) -> str:
    def share_of_numbers(separator: str) -> float:
        rows: Rows = []
        with suppress(DataError):  # what was read so far is enough to judge by
            rows.extend(batch[0] for _, batch in cut(lines, separator, "", size=1))
        if (width := _usual_width(rows)) < 2:
            return 0
        numbers = sum(is_number(cell) for row in rows if len(row) == width for cell in row)
        return numbers / max(1, sum(bool(cell.strip()) for row in rows for cell in row))

    present = [separator for separator in SEPARATORS if separator in "".join(lines)]
    shares = {separator: share_of_numbers(separator) for separator in present if len(present) > 1}
    best = max(present, key=lambda separator: shares.get(separator, 0), default=",")
    return best if best != " " or share_of_numbers(" ") else ","


def _usual_width(rows: Sequence[list[str]]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width), default=0)


def _is_blank(cells: list[str]) -> bool:
    text = "".join(cells).strip()
    return not text or text.startswith("```")


def _is_rule(cells: list[str]) -> bool:
    text = "".join(cells)
    return "-" in text and not text.strip("-:+= ")


def _is_comment(cells: list[str]) -> bool:
    """`# a note` is one. `#N/A`, `#DIV/0!` and `#12` are cells."""
    first = cells[0].strip()
    return first.startswith("#") and not re.fullmatch("#[A-Z0-9/.]+[!?]?|#[0-9a-f]{6}", first)


def _trimmed(cells: list[str]) -> list[str]:
    filled = [j for j, cell in enumerate(cells) if cell.strip()]
    return cells[: max(filled, default=-1) + 1]


def _header_and_start(rows: Rows, source: str) -> tuple[list[str], int]:
    numeric = [i for i, row in enumerate(rows) if _has_number(row) and not _is_comment(row)]
    full = _usual_width([_trimmed(rows[i]) for i in numeric])
    lines = [i for i, row in enumerate(rows) if not _is_rule(row)]
    words = [i for i in lines if len(_trimmed(rows[i])) >= full and not _has_number(rows[i])]
    # A row with a number in it, just above the first full row of words, is still a title.
    # A short row of nothing but numbers is data, and will be refused.
    short = {i for i in numeric if len(rows[i]) > 1 and all(map(is_number, rows[i]))}
    starts = (i for i in numeric if len(rows[i]) >= full or i in short)
    start = next((i for i in starts if [i + 1] != words[:1]), None)
    if start is None:
        problem = "has no rows of numbers" if rows else "is empty"
        raise DataError(f"{source} {problem}: there are no data to fit.")
    above = [i for i in lines if i < start and (i in words or not _is_comment(rows[i]))]
    while above[:-1] and not any(rows[above[-1]][1:]) and len(rows[above[-1]]) == full > 1:
        start = above.pop()  # a row with only a label in it is data that are missing
    header = [" ".join(cell.split()) for cell in rows[above[-1]]] if above else []
    if header[:1] == ["#"] and len(header) > len(rows[start]):  # a header written as a comment
        return header[1:], start
    return [header[0].removeprefix("# "), *header[1:]] if header else [], start


def _has_number(cells: list[str]) -> bool:
    return any(is_number(cell) or cell.strip() in MISSING - {""} for cell in cells)


def _are_row_names(rows: Rows, numbered: bool) -> bool:
    """Row names are all different: words, or whole numbers that count up."""
    firsts = [cells[0].strip() for cells in rows]
    if all(first.isdecimal() and len(first) < 10 for first in firsts):
        return numbered and all(int(a) < int(b) for a, b in pairwise(firsts))
    return len(set(firsts)) == len(firsts) and not any(map(is_number, firsts))


def _columns(batches: Iterable[Batch], width: int, source: str) -> tuple[list[str], list[int]]:
    """Each column is kept as one string, which takes a tenth of the memory of its cells."""
    pieces: list[list[str]] = [[] for _ in range(width)]
    lines: list[int] = []
    for numbers, rows in batches:
        if set(map(len, rows)) != {width} or any(cells[0][:1] in "#` \t" for cells in rows):
            are_data = [_is_data(cells, line, width, source) for line, cells in zip(numbers, rows)]
            numbers, rows = list(compress(numbers, are_data)), list(compress(rows, are_data))
        lines += numbers
        require_few_rows(len(lines), source)
        for column, cells in zip(pieces, zip(*rows)):
            column.append(joined(cells))
    return ["\n".join(column) for column in pieces], lines


def _is_data(cells: list[str], line: int, width: int, source: str) -> bool:
    if _is_blank(cells) or _is_comment(cells) or (_is_rule(cells) and len(cells) != width):
        return False
    if len(cells) < width or "".join(cells[width:]).strip():
        count = len(_trimmed(cells))
        raise DataError(
            f"Line {line} of {source} has {count} cell{'s' * (count > 1)} where the header has "
            f"{width}: {' | '.join(cells)!r:.80}. Give every column a name, write NA for a "
            "missing cell, and put a cell that holds the separator in quotes."
        )
    return True


def require_few_rows(lines: int, source: str) -> None:
    """Refuse a file with too many lines under its header.

    >>> require_few_rows(100, "data.csv")
    """
    if lines - 1 > limits.ROWS:
        raise LimitError(f"{source} is past the limit of {limits.ROWS:,} rows. Use a sample of it.")
