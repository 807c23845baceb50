"""A table of named columns."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from linreg.algebra.display import shown
from linreg.data.cells import composed, is_number
from linreg.data.column import Column
from linreg.errors import DataError, suggestion
from linreg.notation.rformula import quoted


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
            "".join(c if c.isprintable() else " " for c in composed(n)).strip() for n in names
        ]
        self.columns = [Column(self, name, text) for name, text in zip(self.names, texts)]
        self.lines, self.source, self.decimal = lines, source, decimal
        self.n = texts[0].count("\n") + 1

    def column(self, name: str) -> Column:
        """The column of this name, or the one that has it when case is ignored.

        >>> Table(["Income"], ["1"]).column("income").name
        'Income'
        """
        found = [column for column in self.columns if column.name == composed(name)]
        found = found or [c for c in self.columns if c.name.casefold() == composed(name).casefold()]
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
        """The decimal marks that some cell of a numeric column can only be read with."""
        if self.decimal:
            return self.decimal
        samples = (column.sample[:200] for column in self.columns)
        sample = {
            cell
            for cells in samples
            if 2 * sum(map(is_number, cells)) > len(cells)
            for cell in cells
        }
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
