"""Functions that recode a whole column: scale and poly for numbers, relevel and C for factors."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from linreg import limits
from linreg.algebra import Real, Vector, sqrt
from linreg.data import polynomials
from linreg.data.contrasts import CONTRASTS
from linreg.data.factor import Factor
from linreg.data.functions import option
from linreg.data.numeric import Numbers, constant, entrywise, multiply, power, reciprocal
from linreg.errors import LimitError, ModelError, suggestion
from linreg.notation import Expr
from linreg.notation.rformula import deparse

# Gives the constant of this name that the data had, working it out from them the first time.
Remembered = Callable[[object, Callable[[Vector], Any]], Any]


def _mean(x: Numbers, call: Expr, remembered: Remembered) -> Numbers:
    mean = remembered("mean", lambda values: values.sum() / len(values))
    return constant(mean)._replace(rounded=x.rounded, exact=x.exact)


def _sd(x: Numbers, call: Expr, remembered: Remembered) -> Numbers:
    centred = option(call, "center") != "FALSE"

    def spread(values: Vector) -> Real:
        n = len(values)
        return sqrt((values.T @ values - centred * values.sum() ** 2 / n) / max(n - 1, 1))

    return constant(remembered(("sd", centred), spread))


def _scale(x: Numbers, call: Expr, remembered: Remembered) -> Numbers:
    if option(call, "center") != "FALSE":
        x = entrywise(int.__sub__, x, _mean(x, call, remembered))
    if option(call, "scale") != "FALSE":
        x = multiply(x, reciprocal(_sd(x, call, remembered)))
    return x


def _poly(x: Numbers, call: Expr, remembered: Remembered) -> list[Numbers]:
    text = option(call, "degree") or "1"
    if not text.isdecimal() or (degree := int(text)) < 1:
        raise ModelError(f"The degree in {deparse(call)} must be a whole number, 1 or more.")
    _require_low_degree(degree, call)
    if option(call, "raw") == "TRUE":
        return [power(x, constant(Fraction(k))) for k in range(1, degree + 1)]

    def recurrence(values: Vector) -> list[polynomials.Degree]:
        if (distinct := len(set(values.numerators))) <= degree:
            raise ModelError(
                f"{deparse(call)} needs {degree + 1} different values, and there are {distinct}. "
                "Lower the degree."
            )
        return polynomials.recurrence(values, degree)

    return polynomials.orthogonal(x, remembered(degree, recurrence))


WITH_CONSTANTS: dict[str, Callable[[Numbers, Expr, Remembered], Numbers | list[Numbers]]]
WITH_CONSTANTS = {"mean": _mean, "sd": _sd, "scale": _scale, "poly": _poly}


def recoded(factor: Factor, call: Expr) -> Factor:
    """A factor after relevel() has moved a level to the front, or C() has chosen its contrast.

    >>> from linreg.notation.rformula import parse_model
    >>> recoded(Factor([], ["a", "b"]), parse_model("y ~ relevel(g, 'b')").args[1]).levels
    ['b', 'a']
    """
    if call.text == "relevel":
        first = option(call, "ref")
        require_level(first, call.args[0], factor.levels)
        return factor._replace(levels=sorted(factor.levels, key=lambda level: level != first))
    if call.text == "C":
        contrast = option(call, "contr") or "treatment"
        if contrast.removeprefix("contr.") not in CONTRASTS:
            raise ModelError(f"Unknown contrast {contrast}. {suggestion(contrast, CONTRASTS)}")
        if contrast.endswith("poly"):
            _require_low_degree(len(factor.levels) - 1, call)
        return factor._replace(contrast=contrast)
    return factor


def require_level(level: str, factor: Expr, levels: list[str]) -> None:
    """Refuse a level that the data do not have.

    >>> require_level("a", Expr("name", text="g"), ["a", "b"])
    """
    if level not in levels:
        raise ModelError(f"{deparse(factor)} has no level {level}. {suggestion(level, levels)}")


def _require_low_degree(degree: int, call: Expr) -> None:
    if degree > limits.DEGREE:
        raise LimitError(f"{deparse(call)} is past the limit of degree {limits.DEGREE}.")
