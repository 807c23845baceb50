"""Orthogonal polynomials, for poly(x, k) and for polynomial contrasts."""

from fractions import Fraction
from typing import NamedTuple

from linreg.algebra import Real, Vector, significant, sqrt
from linreg.data.numeric import Numbers, constant, multiply

LONGEST_DENOMINATOR = 10**60  # of a constant; the columns still span the powers of x exactly


class Degree(NamedTuple):
    """Pₖ₊₁ = (x − centre)Pₖ − weight·Pₖ₋₁. Then `scale` gives it unit length."""

    centre: Fraction
    weight: Fraction
    scale: Real


def recurrence(x: Vector, degree: int) -> list[Degree]:
    """The constants that make each polynomial orthogonal to the two before it, and so to all.

    >>> recurrence(Vector([1, 2, 3]), 1)
    [Degree(centre=Fraction(2, 1), weight=Fraction(0, 1), scale=0.7071067811865476)]
    """
    before, P = 0 * x, Vector.over([1] * len(x))
    degrees: list[Degree] = []
    for _ in range(degree):
        centre = P.T @ _times(x, P) / (P.T @ P)
        weight = P.T @ P / (before.T @ before) if degrees else Fraction(0)
        centre, weight = _shortened(centre), _shortened(weight)
        before, P = P, _next(x, P, before, centre, weight)
        degrees.append(Degree(centre, weight, sqrt(1 / (P.T @ P))))
    return degrees


def orthogonal(x: Numbers, degrees: list[Degree]) -> list[Numbers]:
    """The polynomials at x: each an exact column times one rounded constant.

    >>> x = Vector([-3, -1, 1, 3])
    >>> orthogonal(Numbers(x), recurrence(x, 2))[1].values
    [0.5; -0.5; -0.5; 0.5]
    """
    before, P = 0 * x.values, Vector.over([1] * len(x.values))
    columns = []
    for centre, weight, scale in degrees:
        before, P = P, _next(x.values, P, before, centre, weight)
        columns.append(multiply(Numbers(P, x.rounded, x.exact), constant(scale)))
    return columns


def _next(x: Vector, P: Vector, before: Vector, centre: Fraction, weight: Fraction) -> Vector:
    return _times(x, P) - centre * P - weight * before


def _times(x: Vector, P: Vector) -> Vector:
    return Vector.over(
        [a * b for a, b in zip(x.numerators, P.numerators)], x.denominator * P.denominator
    )


def _shortened(x: Fraction) -> Fraction:
    if x.denominator <= LONGEST_DENOMINATOR:
        return Fraction(x)
    return Fraction(significant(x, 40))
