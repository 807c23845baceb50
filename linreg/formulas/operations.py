"""The functions that formulas use. On numbers each computes; on symbols it names itself."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from linreg import algebra, distributions
from linreg.algebra import Cholesky, Matrix, Real, Vector
from linreg.algebra.matrix import require_room
from linreg.notation import Expr, call

Function = TypeVar("Function", bound=Callable[..., Any])
OPERATIONS: dict[str, Callable[..., Any]] = {"abs": abs}


class Interval(NamedTuple):
    lower: Real
    upper: Real


def operation(function: Function) -> Function:
    """Let a function take symbols too.

    >>> from linreg.notation import name
    >>> sqrt(Fraction(4)), sqrt(name("MSE"))
    (2, (sqrt MSE))
    """

    @wraps(function)
    def on_numbers_or_symbols(*args: Any) -> Any:
        if Expr in map(type, args):
            return call(function.__name__, *args)
        return function(*args)

    OPERATIONS[function.__name__] = function
    return cast(Function, on_numbers_or_symbols)


sqrt = operation(algebra.sqrt)
log = operation(algebra.log)
exp = operation(math.exp)
rank = operation(algebra.rank)


@operation
def inv(A: Matrix) -> Matrix:
    """The inverse of a symmetric, positive definite matrix.

    >>> inv(Matrix([[4]]))
    [0.25]
    """
    return cholesky(A).inverse()


@operation
def solve(A: Matrix, c: Vector) -> Vector:
    """A⁻¹c, without forming the inverse.

    >>> solve(Matrix([[4]]), Vector([2]))
    [0.5]
    """
    return cholesky(A).solve(c)


@operation
def cholesky(A: Matrix) -> Cholesky:
    """A = LDL′, worked out once for each matrix.

    >>> cholesky(Matrix([[4]])).D
    [4]
    """
    return Cholesky.of(A)


@operation
def forward(LDL: Cholesky, c: Vector) -> Vector:
    """L⁻¹c, by forward substitution.

    >>> forward(cholesky(Matrix([[1, 2], [2, 5]])), Vector([1, 5]))
    [1; 3]
    """
    return LDL.forward(c)


@operation
def back(LDL: Cholesky, z: Vector) -> Vector:
    """(DL′)⁻¹z, by back substitution.

    >>> back(cholesky(Matrix([[1, 2], [2, 5]])), Vector([1, 3]))
    [-5; 3]
    """
    return LDL.back(z)


@operation
def ones(n: int) -> Vector:
    """A column of n ones.

    >>> ones(2)
    [1; 1]
    """
    return Vector.over([1] * n)


@operation
def I(n: int) -> Matrix:  # noqa: E743
    """The n × n identity.

    >>> I(2) @ Vector([3, 4])
    [3; 4]
    """
    return Matrix.diagonal_of(ones(n))


@operation
def J(n: int) -> Matrix:
    """The n × n matrix of ones.

    >>> J(2) @ Vector([3, 4])
    [7; 7]
    """
    require_room(n, n)
    return Matrix([ones(n)] * n)


@operation
def total(v: Vector) -> Fraction:
    """Σ vᵢ.

    >>> total(Vector([3, 4]))
    7
    """
    return v.sum()


@operation
def sum_of_squares(v: Vector) -> Fraction:
    """Σ vᵢ².

    >>> sum_of_squares(Vector([3, 4]))
    25
    """
    return v.T @ v


@operation
def log_2pi(x: Real) -> float:
    """log(2πx).

    >>> round(log_2pi(1.0), 4)
    1.8379
    """
    return math.log(math.tau) + algebra.log(x)


@operation
def plus_minus(centre: Real, margin: Real) -> Interval:
    """centre ± margin.

    >>> plus_minus(5, 1)
    Interval(lower=4, upper=6)
    """
    return Interval(centre - margin, centre + margin)


@operation
def qt(probability: Real, df: Real) -> float:
    """The quantile of t(df).

    >>> round(qt(0.975, 10), 3)
    2.228
    """
    return distributions.t(df).ppf(probability)


@operation
def qf(probability: Real, df1: Real, df2: Real) -> float:
    """The quantile of F(df1, df2).

    >>> round(qf(0.95, 1, 10), 2)
    4.96
    """
    return distributions.F(df1, df2).ppf(probability)


@operation
def qchisq(probability: Real, df: Real) -> float:
    """The quantile of χ²(df).

    >>> round(qchisq(0.95, 1), 2)
    3.84
    """
    return distributions.chi2(df).ppf(probability)


@operation
def t_above(x: Real, df: Real) -> float:
    """P(t(df) > x).

    >>> round(t_above(2.228, 10), 3)
    0.025
    """
    return distributions.t(df).sf(x)


@operation
def t_below(x: Real, df: Real) -> float:
    """P(t(df) < x).

    >>> round(t_below(2.228, 10), 3)
    0.975
    """
    return distributions.t(df).cdf(x)


@operation
def F_above(x: Real, df1: Real, df2: Real) -> float:
    """P(F(df1, df2) > x).

    >>> round(F_above(4.96, 1, 10), 3)
    0.05
    """
    return distributions.F(df1, df2).sf(x)


@operation
def chi2_above(x: Real, df: Real) -> float:
    """P(χ²(df) > x).

    >>> round(chi2_above(3.84, 1), 3)
    0.05
    """
    return distributions.chi2(df).sf(x)
