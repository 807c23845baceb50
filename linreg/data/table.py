"""A table of named columns. A column's cells stay text until a model asks for numbers."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from linreg.algebra import Vector
from linreg.algebra.display import shown
from linreg.data import cells
from linreg.data.cells import MISSING, is_amount, is_number
from linreg.errors import DataError, LimitError, suggestion
from linreg.notation.rformula import quoted


class Column:
    """One column. `order` is the order of its levels, if it came as a category."""

    order: list[str] | None = None

    def __init__(self, table: "Table", name: str, text: str) -> None:
        self.table, self.name, self._text = table, name, text

    @property
    def text(self) -> str:
        """The cells, one to a line."""
        return self._text

    @property
    def cells(self) -> list[str]:
        """The cells as typed, without the spaces around them."""
        return list(map(str.strip, _nfc(self.text).split("\n")))

    @cached_property
    def missing(self) -> set[int]:
        """The rows that have no value."""
        return set() if self._plain else {i for i, c in enumerate(self.cells) if c in MISSING}

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most of its cells are numbers."""
        if self.order is not None or self._plain:
            return self.order is None
        present = [cell for cell in self.cells if cell not in MISSING]
        amounts = set(filter(is_amount, set(present)))
        return 2 * sum(cell in amounts for cell in present) > len(present)

    @cached_property
    def numbers(self) -> tuple[Vector, bool]:
        """Its values, with 0 where one is missing, and whether they look rounded."""
        if self._plain:
            return self._plain
        filled = ["0" if cell in MISSING else cell for cell in self.cells]
        found = self._parsed(cells.standard("\n".join(filled), self._decimal_mark(filled)))
        assert found
        return found

    @cached_property
    def _plain(self) -> tuple[Vector, bool] | None:
        """The common case, in which every cell is a numeral as Python writes them."""
        in_doubt = "." in self.text and self.table.decimal_marks == ","
        return None if in_doubt else self._parsed(self.text)

    def _parsed(self, text: str) -> tuple[Vector, bool] | None:
        try:
            return cells.numbers(text)
        except LimitError as error:
            raise LimitError(f"Column {self.name} of {self.table.source}: {error}") from None

    def _decimal_mark(self, filled: list[str]) -> str:
        """The mark that fits every cell. Where both do, the rest of the table decides."""
        distinct = set(filled)
        strays = {mark: {cell for cell in distinct if not is_number(cell, mark)} for mark in ".,"}
        marks = self.table.decimal or min(strays, key=lambda mark: len(strays[mark]))
        if strays[marks]:
            i = next(i for i, cell in enumerate(filled) if cell in strays[marks])
            raise DataError(
                f"Column {self.name} has {filled[i]!r:.60} in {self.table.place(i)}, which is not "
                f"a plain number like the rest. Correct it, or write NA if it is missing. If the "
                f"column holds categories, write factor({self.name})."
            )
        if self.table.decimal or any(strays.values()):
            return marks
        if len(self.table.decimal_marks) == 1 or "," not in self.text:
            return "," if self.table.decimal_marks == "," else "."
        i = next(i for i, cell in enumerate(filled) if "," in cell)
        raise DataError(
            f"Column {self.name} has {filled[i]} in {self.table.place(i)}, and its comma could "
            'mark decimals or thousands. Say which: --decimal "," or --decimal "."'
        )


class Table(Mapping[str, list[Any]]):
    r"""Named columns of equal length. `table[name]` lists one, with None for what is missing.

    >>> table = Table(["y", "g"], ["1.5\nNA", "a\nb"])
    >>> table["y"], table.n
    ([1.5, None], 2)
    """

    def __init__(
        self,
        names: Sequence[str],
        texts: Sequence[str],
        lines: Sequence[int] = (),
        source: str = "the data",
        decimal: str | None = None,
    ) -> None:
        self.names = [
            "".join(c if c.isprintable() else " " for c in _nfc(n)).strip() for n in names
        ]
        self.columns = [Column(self, name, text) for name, text in zip(self.names, texts)]
        self.lines, self.source, self.decimal = lines, source, decimal
        self.n = texts[0].count("\n") + 1

    def column(self, name: str) -> Column:
        """The column of this name, or the one that has it when case is ignored.

        >>> Table(["Income"], ["1"]).column("income").name
        'Income'
        """
        found = [column for column in self.columns if column.name == _nfc(name)]
        found = found or [c for c in self.columns if c.name.casefold() == _nfc(name).casefold()]
        if len(found) > 1:
            places = " and ".join(str(self.columns.index(column) + 1) for column in found)
            raise DataError(f"Columns {places} of {self.source} are both named {name}. Rename one.")
        if not found:
            near, hint = suggestion(name, map(quoted, self.names)), ""
            if self.lines and self.names[0] == "V1":
                hint = " No header was found: name the columns with --columns."
            elif self.lines and self.lines[0] > 2:
                hint = f" The header is what stands just above the data in line {self.lines[0]}."
            raise DataError(f"There is no column {name:.80} in {self.source}. {near}{hint}")
        return found[0]

    def place(self, i: int) -> str:
        """Where row i is, for a message.

        >>> Table(["y"], ["1"], lines=[3], source="a.csv").place(0)
        'row 1 (line 3 of a.csv)'
        """
        if self.lines:
            return f"row {i + 1} (line {self.lines[i]} of {self.source})"
        return f"row {i + 1}" if self.n > 1 else self.source

    @cached_property
    def decimal_marks(self) -> str:
        """The decimal marks that some number in the table can only be read with."""
        if self.decimal or not any("," in column.text for column in self.columns):
            return self.decimal or "."
        sample = {cell for column in self.columns for cell in column.text[:20_000].split("\n")}
        return "".join(
            mark
            for mark, other in (".,", ",.")
            if any(is_number(cell, mark) and not is_number(cell, other) for cell in sample)
        )

    def __getitem__(self, name: str) -> list[Any]:
        column = self.column(name)
        values = column.numbers[0] if column.is_numeric else column.cells
        return [None if i in column.missing else value for i, value in enumerate(values)]

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        rows = shown(self.n, 20)
        columns = [
            [name, *("..." if i is None else typed[i] for i in rows)]
            for name, typed in ((column.name, column.cells) for column in self.columns)
        ]
        widths = [max(map(len, column)) for column in columns]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in zip(*columns))


def _nfc(text: str) -> str:
    """An accent can be typed in two ways, which look the same."""
    return text if text.isascii() else unicodedata.normalize("NFC", text)
