"""Tables from Python's own data: dicts of columns, DataFrames, lists and arrays."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from operator import mul, truediv
from typing import Any

from linreg import limits
from linreg.algebra import Matrix, Vector, significant
from linreg.data import cells
from linreg.data.column import Column
from linreg.data.table import Table
from linreg.errors import DataError, LimitError
from linreg.notation.rformula import quoted


def as_table(data: Any) -> Table:
    """A table from a dict of columns or a DataFrame. Columns may be lists or arrays.

    >>> as_table({"y": [Fraction(1, 3), 2]})["y"][0] == Fraction(1, 3)
    True
    """
    if isinstance(data, Table):
        return data
    if not hasattr(data, "items"):
        kind = type(data).__name__
        raise DataError(
            f"The data must be a dict of columns, a DataFrame or read(...), not a {kind}."
        )
    given = [(str(name), column, _one_column(column, str(name))) for name, column in data.items()]
    lengths = {name: len(values) for name, _, values in given}
    if len(set(lengths.values())) != 1 or 0 in lengths.values():
        sizes = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise DataError(f"Columns need one length, and at least one row: {sizes or 'no data'}.")
    if max(lengths.values()) > limits.ROWS:
        raise LimitError(f"The data are past the limit of {limits.ROWS:,} rows.")
    table = Table([name for name, _, _ in given], [""] * len(given), decimal=".")
    table.n = max(lengths.values())
    table.columns = [
        _ColumnOfValues(table, name, values, getattr(original, "dtype", None))
        for name, (_, original, values) in zip(table.names, given)
    ]
    return table


class _ColumnOfValues(Column):
    """Python's values, read as if they had been typed, but without the detour where it is safe."""

    def __init__(self, table: Table, name: str, values: list[Any], dtype: object) -> None:
        super().__init__(table, name, "")
        self.values = values
        if (categories := getattr(dtype, "categories", None)) is not None:
            self.order = _text(list(categories)).split("\n")

    @cached_property
    def text(self) -> str:
        return _text(self.values)

    @cached_property
    def _plain(self) -> tuple[Vector, bool] | None:
        short = set(map(type, self.values)) <= {int, float} and _short_decimals(self.values)
        return (short, False) if short else self._parsed(self.text)

    @cached_property
    def numbers(self) -> tuple[Vector, bool]:
        """A third has no decimal text, so fractions are put back in as they came."""
        if not any(issubclass(kind, Fraction) for kind in set(map(type, self.values))):
            return super().numbers
        others = [0 if isinstance(x, Fraction) else x for x in self.values]
        read, rounded = _ColumnOfValues(self.table, self.name, others, None).numbers
        return Vector(
            v if isinstance(v, Fraction) else x for v, x in zip(self.values, read)
        ), rounded


def _short_decimals(values: list[float]) -> Vector | None:
    """The floats, if all have as few places as the first ones, and at most 14 digits."""
    with suppress(ArithmeticError, ValueError):  # one is infinite, or not a number
        scale = 10 ** max(len(repr(x).partition(".")[2]) for x in values[:20])
        if max(max(values), -min(values)) * scale < 1e14:
            whole = list(map(float.__round__, map(mul, values, repeat(float(scale)))))
            if list(map(truediv, whole, repeat(scale))) == values:
                return Vector.over(whole, scale)
    return None


def listed(column: Any, name: str) -> list[Any]:
    """The values of a list, an array or a vector.

    >>> listed(range(2), "x")
    [0, 1]
    """
    if isinstance(column, str | Mapping) or not hasattr(column, "__iter__"):
        raise DataError(f"{name} must be a list of values, not a {type(column).__name__}.")
    doubles = getattr(column, "dtype", "") != "float32" and hasattr(column, "dtype")
    return list(column.tolist() if doubles else column)


def _one_column(column: Any, name: str) -> list[Any]:
    if getattr(column, "ndim", 1) == 1 and not isinstance(column, Matrix):
        values = listed(column, name)
        if not values or not isinstance(values[0], list | tuple):
            return values
        column = values
    first, *more = _columns_of(column, name) or [[]]
    if more:
        raise DataError(f"{name} has {1 + len(more)} columns. Give each a name of its own.")
    return first


def _text(values: list[Any]) -> str:
    try:
        if set(map(type, values)) <= {int, float}:
            return "\n".join(map(repr, values))
        return cells.joined([v if isinstance(v, str) else _cell(v) for v in values])
    except ValueError:  # Python will not write out an integer of thousands of digits
        raise LimitError(f"A number has more than {limits.CELL_DIGITS} digits.") from None


def _cell(value: Any) -> str:
    spelled = {"True": "TRUE", "False": "FALSE", "None": "", "<NA>": "", "NaT": ""}
    text = significant(value, 17) if isinstance(value, Fraction) else str(value)
    return spelled.get(text, text)


def from_matrix(X: Any, y: Any) -> tuple[str, Table]:
    """The formula and the table whose design matrix is X.

    >>> from_matrix([[1, 5], [1, 7]], [3, 4])[0], from_matrix([5, 7], [3, 4])[0]
    ('y ~ 1 + x1', 'y ~ 0 + x1')
    """
    if hasattr(X, "items"):
        names, columns = [str(name) for name in X], [listed(c, "X") for _, c in X.items()]
    else:
        names, columns = [], _columns_of(X, "X")
    responses = _columns_of(y, "y")
    if len(responses) != 1 or not columns:
        raise DataError(
            f"y must be one column and X at least one, not {len(responses)} and {len(columns)}."
        )
    columns = [list(map(int, c)) if set(map(type, c)) == {bool} else c for c in columns]
    intercept = all(x == 1 for x in columns[0])
    names = names[intercept:] or [f"x{j}" for j in range(1, len(columns) + 1 - intercept)]
    response = "y" if "y" not in names else "response"
    if len(columns[0]) != len(responses[0]):
        raise DataError(
            f"X has {len(columns[0])} rows and y has {len(responses[0])}. They must match."
        )
    table = as_table({response: responses[0], **dict(zip(names, columns[intercept:]))})
    for column in table.columns:
        if not column.is_numeric:
            raise DataError(f"{column.name} is not numeric. For categories, use lm and a formula.")
    return f"{response} ~ " + " + ".join([str(int(intercept)), *map(quoted, names)]), table


def _columns_of(matrix: Any, name: str) -> list[list[Any]]:
    if getattr(matrix, "ndim", 0) == 2 and not hasattr(matrix, "items"):
        return [listed(column, name) for column in matrix.T]
    rows = listed(matrix.to_numpy() if hasattr(matrix, "to_numpy") else matrix, name)
    if not any(hasattr(row, "__iter__") and not isinstance(row, str) for row in rows[:1]):
        return [rows]
    rows = [row if isinstance(row, list) else listed(row, f"Each row of {name}") for row in rows]
    if len(lengths := set(map(len, rows))) > 1:
        raise DataError(f"The rows of {name} must have one length, not {sorted(lengths)}.")
    return list(map(list, zip(*rows)))
