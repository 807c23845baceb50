"""The points to predict at: reading them, coding them, and noticing extrapolation."""

import re
from collections.abc import Mapping
from fractions import Fraction
from numbers import Number
from typing import Any

from linreg.algebra import Vector, exact, significant
from linreg.data.cells import standard
from linreg.data.objects import listed
from linreg.errors import ModelError
from linreg.formulas.prediction import h0
from linreg.model.fit import Fit
from linreg.model.prediction import Point

SETTING = r"""\s*(`[^`]+`|[^=,`]+?)\s*=\s*("[^"]*"|'[^']*'|[^=]*?)\s*(?:,(?=\s*`|[^,=]*=)|,?\s*$)"""


def points_of(fit: Fit, given: Any) -> list[Point]:
    """Points from text, dicts, a table of columns, or rows of the design matrix.

    >>> import linreg
    >>> points_of(linreg.lm("crop ~ rain + soil", "harvest"), "rain=30, soil=sand")[0].x0
    [1; 30; 0; 1]
    """
    if hasattr(given, "items"):
        given = _rows_of(given, fit) if _has_columns(given) else [given]
    items = [given] if isinstance(given, str) else listed(given, "The points")
    if not items:
        raise ModelError('Give at least one point, such as "x=2".')
    return [_point(fit, item) for item in ([items] if isinstance(items[0], Number) else items)]


def settings(text: str) -> dict[str, str]:
    """The names and values in text such as "x=2, g=b".

    >>> settings("`unit price` = 2.5, g='b, c'")
    {'unit price': '2.5', 'g': 'b, c'}
    """
    found, at, pattern = {}, 0, re.compile(SETTING)
    while text[at:].strip():
        setting = pattern.match(text[:2000], at)
        if not setting or (name := setting[1].strip("`")) in found:
            raise ModelError(f'Cannot read {text!r:.80}. Set each name once, as in "x=2, g=b".')
        quoted = len(value := setting[2]) > 1 and value[0] == value[-1] and value[0] in "\"'"
        found[name], at = value[1:-1] if quoted else value, setting.end()
    return found


def _has_columns(given: Any) -> bool:
    return any(hasattr(v, "__iter__") and not isinstance(v, str) for _, v in given.items())


def _rows_of(table: Any, fit: Fit) -> list[dict[str, Any]]:
    used = {column.casefold() for column in fit.design.predictors}
    columns = {str(key): listed(values, str(key)) for key, values in table.items()}
    if len(set(map(len, columns.values()))) > 1:
        raise ModelError("The columns of the points must all have one length.")
    rows = [dict(zip(columns, row)) for row in zip(*columns.values())]
    return [{key: x for key, x in row.items() if key.casefold() in used} for row in rows]


def _point(fit: Fit, given: Any) -> Point:
    if isinstance(given, str):
        given = settings(given)
    if hasattr(given, "items"):
        given = dict(given.items())
        x0, outside = fit.design.row(given), _outside(fit, given)
        label = ", ".join(f"{name} = {value}" for name, value in given.items())
    else:
        x0, outside = Vector(listed(given, "A point")), ""
        if len(x0) != fit.p or (fit.design.intercept and x0[0] != 1):
            first = ", and starts with 1" * fit.design.intercept
            raise ModelError(
                f"A row of X has {fit.p} entries{first}. Or name the values, in a dict."
            )
        label = repr(x0.T)
    return Point(label or "any point", x0, outside or _hidden(fit, x0))


def _outside(fit: Fit, point: Mapping[str, Any]) -> str:
    """Which predictor, if any, lies outside the range that it has in the data."""
    design = fit.design
    for key, given in point.items():
        column = design.table.column(key)
        if design.memory.get(("numeric", column.name)) and column.name in design.predictors:
            seen = column.numbers[0].take(design.rows)
            low, high = (Fraction(end(seen.numerators), seen.denominator) for end in (min, max))
            value = exact(standard(given, ".") if isinstance(given, str) else given)
            if not low <= value <= high:
                span = f"{significant(low, 6)} to {significant(high, 6)}"
                return f"an extrapolation: the data have {column.name} only from {span}"
    return ""


def _hidden(fit: Fit, x0: Vector) -> str:
    leverage = h0(x0, fit.XtX_inv)
    if leverage * fit.n <= fit.p or leverage <= max(fit.leverages) * (1 + 1e-9):  # p/n is the mean
        return ""
    return (
        f"a hidden extrapolation: its leverage, {significant(leverage, 4)}, is above the largest "
        f"in the data, {significant(max(fit.leverages), 4)}"
    )
