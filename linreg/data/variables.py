"""The value of a variable in a model, such as log(x), I(x >= 4) or C(g, sum), on a table."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial, reduce
from typing import Any, TypeVar

from linreg import limits
from linreg.algebra import Real, Vector, sqrt
from linreg.data import factor, numeric, polynomials
from linreg.data.cells import MISSING, is_number
from linreg.data.contrasts import CONTRASTS
from linreg.data.factor import Factor
from linreg.data.functions import CONSTANTS, IRRATIONAL, arguments, columns_in, option
from linreg.data.numeric import Numbers, Undefined, compare, constant, entrywise, multiply
from linreg.data.table import Table
from linreg.errors import DataError, LimitError, ModelError, suggestion
from linreg.notation import Expr
from linreg.notation.rformula import deparse

Variable = Numbers | Factor | list[Numbers]
Remembered = TypeVar("Remembered")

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
            case "mean" | "sd" | "scale" | "poly":
                return self._with_constants(op, expr, args[0])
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
            _require_level(unseen, expr, levels)
        return found._replace(levels=levels)

    def _is_level(self, expr: Expr, level: Expr, wanted: bool) -> Numbers:
        found = self._levels(expr, self.as_factor(expr))
        _require_level(level.text, expr, found.levels)
        matches = [int((label == level.text) == wanted) for label in found.labels]
        return Numbers(Vector.over(matches), logical=True)

    def _factor(self, expr: Expr, inner: Expr) -> Factor:
        if (
            expr.text != "factor"
            and inner.op == "name"
            and not self.table.column(inner.text).is_numeric
        ):
            self._column(inner)  # only factor() takes Male and male for two levels
        found = self._levels(inner, self.as_factor(inner))
        if expr.text == "relevel":
            first = option(expr, "ref")
            _require_level(first, inner, found.levels)
            return found._replace(levels=sorted(found.levels, key=lambda level: level != first))
        if expr.text == "C":
            contrast = option(expr, "contr") or "treatment"
            if contrast.removeprefix("contr.") not in CONTRASTS:
                raise ModelError(f"Unknown contrast {contrast}. {suggestion(contrast, CONTRASTS)}")
            if contrast.endswith("poly"):
                _require_low_degree(len(found.levels) - 1, expr)
            return found._replace(contrast=contrast)
        return found

    def _with_constants(self, op: str, expr: Expr, inner: Expr) -> Variable:
        def remembered(what: object, work_out: Callable[[Vector], Remembered]) -> Remembered:
            """As in R, it comes from all rows that have this variable, in the fit or not."""
            if (what, inner) not in self.memory:
                everywhere = Evaluator(
                    self.table, complete_rows(self.table, columns_in(inner)), self.memory
                )
                self.memory[what, inner] = work_out(everywhere.numbers(inner).values)
            found: Remembered = self.memory[what, inner]
            return found

        x = self.numbers(inner)
        if op == "poly":
            degree = _degree(expr)
            if option(expr, "raw") == "TRUE":
                return [numeric.power(x, constant(Fraction(k))) for k in range(1, degree + 1)]
            degrees = remembered(degree, lambda values: _recurrence(values, degree, expr))
            return polynomials.orthogonal(x, degrees)
        mean = constant(remembered("mean", lambda values: values.sum() / len(values)))
        if op == "mean":
            return mean._replace(rounded=x.rounded, exact=x.exact)
        if op == "scale":
            x = ARITHMETIC["-"](x, mean) if option(expr, "center") != "FALSE" else x
            if option(expr, "scale") == "FALSE":
                return x
        centred = option(expr, "center") != "FALSE"
        sd = constant(remembered(("sd", centred), lambda values: _sd(values, centred)))
        return sd if op == "sd" else ARITHMETIC["/"](x, sd)


def _sd(x: Vector, centred: bool) -> Real:
    n = len(x)
    return sqrt((x.T @ x - centred * x.sum() ** 2 / n) / max(n - 1, 1))


def _degree(poly: Expr) -> int:
    text = option(poly, "degree") or "1"
    if not text.isdecimal() or int(text) < 1:
        raise ModelError(f"The degree in {deparse(poly)} must be a whole number, 1 or more.")
    _require_low_degree(int(text), poly)
    return int(text)


def _require_low_degree(degree: int, expr: Expr) -> None:
    if degree > limits.DEGREE:
        raise LimitError(f"{deparse(expr)} is past the limit of degree {limits.DEGREE}.")


def _recurrence(x: Vector, degree: int, poly: Expr) -> list[polynomials.Degree]:
    if (distinct := len(set(x.numerators))) <= degree:
        raise ModelError(
            f"{deparse(poly)} needs {degree + 1} different values, and there are {distinct}. "
            "Lower the degree."
        )
    return polynomials.recurrence(x, degree)


def _require_level(level: str, expr: Expr, levels: list[str]) -> None:
    if level not in levels:
        raise ModelError(f"{deparse(expr)} has no level {level}. {suggestion(level, levels)}")
