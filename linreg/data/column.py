"""One column of a table. Its cells stay text until a model asks for numbers."""

from functools import cached_property
from typing import TYPE_CHECKING

from linreg.algebra import Vector
from linreg.data import cells
from linreg.data.cells import BLANKS, MISSING, composed, is_amount, is_number
from linreg.errors import DataError, LimitError
from linreg.notation.rformula import quoted

if TYPE_CHECKING:
    from linreg.data.table import Table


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
        return list(map(str.strip, composed(self.text).split("\n")))

    @cached_property
    def missing(self) -> set[int]:
        """The rows that have no value."""
        return set() if self._plain else {i for i, c in enumerate(self.cells) if c in MISSING}

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most of its cells are numbers."""
        if self.order is not None or self._plain:
            return self.order is None
        present = [
            cell for cell in self.cells if cell not in MISSING and cell.lower() not in BLANKS
        ]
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
        in_doubt = "." in self.text and (self.table.decimal == "," or self._could_group_thousands)
        return None if in_doubt else self._parsed(self.text)

    @property
    def sample(self) -> list[str]:
        """The first cells, by which the decimal mark is judged."""
        return self.text[:20_000].split("\n")

    @property
    def _could_group_thousands(self) -> bool:
        dotted = (cell for cell in self.sample if "." in cell)
        dots_group = all(cell[-4:-3] == "." and is_number(cell, ",") for cell in dotted)
        return dots_group and (self._has_dots_in_doubt or self.table.decimal_marks == ",")

    @property
    def _has_dots_in_doubt(self) -> bool:
        """Whoever writes 1.200 beside 980, and not 980.000, may mean twelve hundred."""
        ends_in_zero = any("." in cell and cell.endswith("0") for cell in self.sample)
        in_hundreds = any(cell.isdecimal() and len(cell) == 3 for cell in self.sample)
        return not self.table.decimal and ends_in_zero and in_hundreds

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
            others = f" Write NA if it is missing, or factor({quoted(self.name)}) for categories."
            raise DataError(
                f"Column {self.name} has {filled[i]!r:.60} in {self.table.place(i)}, which is not "
                f"a plain decimal number. Correct it.{others * (self.table.n > 1)}"
            )
        if self.table.decimal or any(strays.values()):
            return marks
        doubtful = "," if "," in self.text else "." if self._has_dots_in_doubt else ""
        if len(self.table.decimal_marks) == 1 or not doubtful:
            return "," if self.table.decimal_marks == "," else "."
        i = next(i for i, cell in enumerate(filled) if doubtful in cell)
        raise DataError(
            f'Column {self.name} has {filled[i]} in {self.table.place(i)}, and its "{doubtful}" '
            'could mark decimals or thousands. Say which with --decimal "." or --decimal ","'
        )
