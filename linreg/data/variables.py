"""The value of a variable in a model, such as log(x), I(x >= 4) or C(g, sum), on a table."""

import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from linreg.algebra import Vector
from linreg.data import factor, numeric
from linreg.data.cells import MISSING, is_number
from linreg.data.factor import Factor
from linreg.data.functions import CONSTANTS, IRRATIONAL, arguments, columns_in
from linreg.data.numeric import Numbers, Undefined, compare, constant, entrywise, multiply
from linreg.data.recoding import WITH_CONSTANTS, recoded, require_level
from linreg.data.table import Table
from linreg.errors import DataError, ModelError
from linreg.notation import Expr
from linreg.notation.rformula import deparse

Variable = Numbers | Factor | list[Numbers]

ARITHMETIC: dict[str, Callable[..., Numbers]] = {
    "+": lambda a, b: entrywise(operator.add, a, b),
    "-": lambda a, b: entrywise(operator.sub, a, b),
    "*": multiply,
    "/": lambda a, b: multiply(a, numeric.reciprocal(b)),
    "^": numeric.power,
    "neg": lambda a: Numbers(-a.values, a.rounded, a.exact),
    "abs": lambda a: entrywise(lambda x, _: abs(x), a, a),
    "&": lambda a, b: compare(lambda x, y: bool(x and y), a, b),
    "or": lambda a, b: compare(lambda x, y: bool(x or y), a, b),
    "!": lambda a: compare(lambda x, _: not x, a, a),
}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
COMPARISONS |= {"==": operator.eq, "!=": operator.ne}


def complete_rows(table: Table, names: Sequence[str]) -> Sequence[int]:
    """The rows with a value in each of these columns.

    >>> complete_rows(Table(["y"], ["1\\nNA\\n3"]), ["y"])
    [0, 2]
    """
    missing = set[int]().union(*(table.column(name).missing for name in names))
    return [i for i in range(table.n) if i not in missing] if missing else range(table.n)


class Evaluator:
    """Evaluates variables on some rows. Means, scales and levels go into `memory` the first time,
    and come from it afterwards, so that a new point is coded just as the data were.

    >>> from linreg.notation.rformula import parse_model
    >>> centred = parse_model("y ~ I(x - mean(x))").args[1]
    >>> fitted = Evaluator(Table(["x"], ["1\\n3"]), range(2), {})
    >>> fitted.value(centred).values
    [-1; 1]
    >>> Evaluator(Table(["x"], ["10"]), range(1), fitted.memory).value(centred).values
    [8]
    """

    def __init__(self, table: Table, rows: Sequence[int], memory: dict[object, Any]) -> None:
        self.table, self.rows, self.memory = table, rows, memory

    def variable(self, expr: Expr) -> Variable:
        """A variable of a term. As in R, a comparison that stands alone is a factor."""
        value = self.value(expr)
        if isinstance(value, Numbers):
            value = value._replace(values=self._spread(value.values))
            if value.logical:
                return factor.of_numbers(value)._replace(levels=factor.LOGICAL)
        return value

    def value(self, expr: Expr) -> Variable:
        """The value of any part of a variable."""
        try:
            return self._value(expr)
        except Undefined as undefined:
            i, reason = undefined.args
            raise ModelError(
                f"{deparse(expr)} has no value in {self.table.place(self.rows[i])}: {reason}. "
                "Change the transformation, or leave the row out."
            ) from None

    def numbers(self, expr: Expr) -> Numbers:
        """A value that must be numeric. TRUE and FALSE count as 1 and 0."""
        value = self.value(expr)
        if isinstance(value, Factor) and set(value.levels) <= set(factor.LOGICAL):
            return Numbers(Vector.over([int(label == "TRUE") for label in value.labels]))
        if isinstance(value, Factor):
            raise ModelError(
                f"{deparse(expr)} holds categories, such as {value.labels[0]!r:.40}, where numbers "
                "are needed. Use a numeric column here."
            )
        if isinstance(value, list):
            raise ModelError(f"{deparse(expr)} makes several columns, so it must stand by itself.")
        return value

    def _value(self, expr: Expr) -> Variable:
        op = expr.text if expr.op == "call" else expr.op
        args = arguments(expr) if expr.op == "call" else list(expr.args)
        match op:
            case "name":
                return self._column(expr)
            case "number":
                return constant(expr.value)
            case "constant":
                return CONSTANTS[expr.text]
            case "I" | "group":
                return self.value(args[0])
            case "==" | "!=" if "string" in (args[0].op, args[1].op):
                column, level = sorted(args, key=lambda arg: arg.op == "string")
                return self._is_level(column, level, wanted=op == "==")
            case "pmax" | "pmin":
                pick = max if op == "pmax" else min
                return reduce(partial(entrywise, pick), map(self.numbers, args))
            case _ if op in WITH_CONSTANTS:
                remembered = partial(self._remembered, args[0])
                return WITH_CONSTANTS[op](self.numbers(args[0]), expr, remembered)
            case "factor" | "relevel" | "C":
                return self._factor(expr, args[0])
            case _ if op in COMPARISONS:
                return compare(COMPARISONS[op], *map(self.numbers, args))
            case _ if op in ARITHMETIC:
                return ARITHMETIC[op](*map(self.numbers, args))
            case _ if op in IRRATIONAL:
                return numeric.irrational(f"{op} of ", IRRATIONAL[op], self.numbers(args[0]))
        raise ModelError(f"{deparse(expr)} has no meaning inside a variable. Use + - * / ^ there.")

    def _column(self, expr: Expr) -> Variable:
        column = self.table.column(expr.text)
        if self.memory.setdefault(("numeric", column.name), column.is_numeric):
            values, rounded = column.numbers
            return Numbers(
                values if len(self.rows) == len(values) else values.take(self.rows), rounded
            )
        words = self._levels(expr, self.as_factor(expr))
        if pair := factor.alike(words.levels):
            where = self.table.place(self.rows[max(map(words.labels.index, pair))])
            raise DataError(
                f"Column {column.name} has both {pair[0]!r} and {pair[1]!r}, first in {where}. "
                f"Spell them alike, or write factor({deparse(expr)}) if they are different levels."
            )
        return words

    def _spread(self, values: Vector) -> Vector:
        """A constant, repeated for each row."""
        return values if len(values) == len(self.rows) else values.take([0] * len(self.rows))

    def as_factor(self, expr: Expr) -> Factor:
        """The levels of a column or of an expression: numbers if all are, and otherwise words."""
        if expr.op != "name":
            value = self.variable(expr)
            return value if isinstance(value, Factor) else factor.of_numbers(self.numbers(expr))
        column = self.table.column(expr.text)
        cells = column.cells
        labels = [cells[i] for i in self.rows]
        all_numbers = column.is_numeric and all(is_number(c) or c in MISSING for c in set(cells))
        if self.memory.setdefault(("numbered", column.name), all_numbers) and all_numbers:
            return factor.of_numbers(Numbers(column.numbers[0].take(self.rows)))
        return factor.of_words(labels, column.order)

    def _levels(self, expr: Expr, found: Factor) -> Factor:
        """The factor with the levels that it had in the data."""
        levels = self.memory.setdefault(("levels", expr), found.levels)
        for unseen in set(found.labels) - set(levels):
            require_level(unseen, expr, levels)
        return found._replace(levels=levels)

    def _is_level(self, expr: Expr, level: Expr, wanted: bool) -> Numbers:
        found = self._levels(expr, self.as_factor(expr))
        require_level(level.text, expr, found.levels)
        matches = [int((label == level.text) == wanted) for label in found.labels]
        return Numbers(Vector.over(matches), logical=True)

    def _factor(self, expr: Expr, inner: Expr) -> Factor:
        of_words = inner.op == "name" and not self.table.column(inner.text).is_numeric
        if of_words and expr.text != "factor":
            self._column(inner)  # only factor() takes Male and male for two levels
        return recoded(self._levels(inner, self.as_factor(inner)), expr)

    def _remembered(self, inner: Expr, what: object, work_out: Callable[[Vector], Any]) -> Any:
        """As in R, a constant comes from all rows that have the variable, in the fit or not."""
        if (what, inner) not in self.memory:
            rows = complete_rows(self.table, columns_in(inner))
            values = Evaluator(self.table, rows, self.memory).numbers(inner).values
            self.memory[what, inner] = work_out(values)
        return self.memory[what, inner]
