"""Exact vectors that read like the notes: `e.T @ e`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, overload

from linreg.algebra import integers
from linreg.algebra.display import grid
from linreg.algebra.rational import Rational, Real, exact
from linreg.errors import LinregError

if TYPE_CHECKING:
    from linreg.algebra.matrix import Matrix


class Vector:
    """A column of exact numbers, held as whole numbers over one denominator.

    >>> y = Vector([1, 2, 4.5])
    >>> y - y / 2, y.T @ y, y[2]
    ([0.5; 1; 2.25], 25.25, 4.5)
    """

    __slots__ = ("denominator", "numerators")
    __array_ufunc__ = None  # NumPy's numbers leave products with a vector to this class
    numerators: Sequence[int]
    denominator: int

    def __init__(self, values: Iterable[object]) -> None:
        numbers = (x if isinstance(x, int | Fraction) else exact(x) for x in values)
        ratios = (x.as_integer_ratio() for x in numbers)
        self.numerators, self.denominator = integers.over_one_denominator(ratios)

    @staticmethod
    def over(numerators: Sequence[int], denominator: int = 1) -> Vector:
        """The vector of these whole numbers over a positive denominator.

        >>> Vector.over([2, 6], 4)
        [0.5; 1.5]
        """
        common = math.gcd(denominator, *numerators[:8])
        if common > 1 and (common := math.gcd(common, *numerators)) > 1:
            numerators = [x // common for x in numerators]
        vector = Vector.__new__(Vector)
        vector.numerators, vector.denominator = numerators, denominator // common
        return vector

    @staticmethod
    def unit(size: int, j: int) -> Vector:
        """Column j of the identity.

        >>> Vector.unit(3, 1)
        [0; 1; 0]
        """
        return Vector.over([int(i == j) for i in range(size)])

    @property
    def T(self) -> RowVector:
        """The transpose."""
        return RowVector(self)

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return len(self), 1

    def sum(self) -> Rational:
        """The sum of the entries.

        >>> Vector([0.1, 0.2]).sum()
        0.3
        """
        return Rational(sum(self.numerators), self.denominator)

    def take(self, positions: Iterable[int]) -> Vector:
        """The entries at these positions.

        >>> Vector([5, 6, 7]).take([2, 0])
        [7; 5]
        """
        return Vector.over([self.numerators[i] for i in positions], self.denominator)

    def tolist(self) -> list[float]:
        """The entries as floats.

        >>> Vector([1, 2.5]).tolist()
        [1.0, 2.5]
        """
        return [x / self.denominator for x in self.numerators]

    def __len__(self) -> int:
        return len(self.numerators)

    def __iter__(self) -> Iterator[Rational]:
        return (Rational(x, self.denominator) for x in self.numerators)

    @overload
    def __getitem__(self, i: int) -> Rational: ...
    @overload
    def __getitem__(self, i: slice) -> Vector: ...
    def __getitem__(self, i: int | slice) -> Rational | Vector:
        if isinstance(i, slice):
            return Vector.over(self.numerators[i], self.denominator)
        return Rational(self.numerators[i], self.denominator)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Vector):
            return NotImplemented
        mine, theirs = list(self.numerators), list(other.numerators)
        return self.denominator == other.denominator and mine == theirs

    def __add__(self, other: Vector) -> Vector:
        require_fit(isinstance(other, Vector) and len(self) == len(other), "add", self, other)
        return combination(Vector.over([1, 1]), [self, other])

    def __sub__(self, other: Vector) -> Vector:
        require_fit(isinstance(other, Vector) and len(self) == len(other), "subtract", self, other)
        return combination(Vector.over([1, -1]), [self, other])

    def __neg__(self) -> Vector:
        return self * -1

    def __mul__(self, factor: Real) -> Vector:
        top, bottom = as_scalar(factor).as_integer_ratio()
        return Vector.over([top * x for x in self.numerators], bottom * self.denominator)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Real) -> Vector:
        return self * (1 / as_scalar(divisor))

    def __matmul__(self, row: RowVector) -> Matrix:
        from linreg.algebra.matrix import Matrix

        require_fit(isinstance(row, RowVector), "multiply", self, row)
        return Matrix.from_columns([self]) @ Matrix([row.T])

    def __repr__(self) -> str:
        return "[" + "; ".join(row[0] for row in grid(self.shape, lambda i, _: self[i])) + "]"


class RowVector:
    """The transpose of a vector. Its product with a vector is a number.

    >>> from linreg.algebra import Matrix
    >>> Vector([1, 2]).T @ Matrix([[1, 0], [1, 1]])
    [3 2]
    """

    def __init__(self, column: Vector) -> None:
        self.T = column
        self.shape = 1, len(column)

    @overload
    def __matmul__(self, other: Vector) -> Rational: ...
    @overload
    def __matmul__(self, other: Matrix) -> RowVector: ...
    def __matmul__(self, other: Vector | Matrix) -> Rational | RowVector:
        require_fit(getattr(other, "shape", ())[:1] == (len(self.T),), "multiply", self, other)
        if not isinstance(other, Vector):
            return (other.T @ self.T).T
        total = integers.dot(self.T.numerators, other.numerators)
        return Rational(total, self.T.denominator * other.denominator)

    def __add__(self, other: RowVector) -> RowVector:
        require_fit(isinstance(other, RowVector) and self.shape == other.shape, "add", self, other)
        return (self.T + other.T).T

    def __sub__(self, other: RowVector) -> RowVector:
        return self + -other

    def __neg__(self) -> RowVector:
        return self * -1

    def __truediv__(self, divisor: Real) -> RowVector:
        return (self.T / divisor).T

    def __mul__(self, factor: Real) -> RowVector:
        return (self.T * factor).T

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RowVector) and self.T == other.T

    def __repr__(self) -> str:
        return repr(self.T).replace(";", "")


def require_fit(fits: bool, verb: str, left: object, right: object) -> None:
    """Refuse an operation on sizes that do not fit.

    >>> require_fit(True, "add", Vector([1]), Vector([2]))
    """
    if not fits:
        a, b = (" × ".join(map(str, getattr(x, "shape", (1, 1)))) for x in (left, right))
        raise LinregError(f"Cannot {verb} sizes {a} and {b}.")


def as_scalar(x: Real) -> Fraction:
    """A number to scale by. A float means its shortest decimal.

    >>> as_scalar(0.1)
    Fraction(1, 10)
    """
    if getattr(x, "shape", ()):
        raise LinregError("* and / take a number. Write @ for a product of matrices.")
    return Fraction(x) if isinstance(x, int | Fraction) else Fraction(repr(float(x)))


def combination(weights: Vector, columns: Sequence[Vector]) -> Vector:
    """Σ wⱼ·columnⱼ.

    >>> combination(Vector([1, 0.5]), [Vector([1, 2]), Vector([4, 6])])
    [3; 5]
    """
    ratios = zip(weights.numerators, (column.denominator for column in columns))
    whole, common = integers.over_one_denominator(ratios)
    total = integers.combination(whole, [column.numerators for column in columns])
    return Vector.over(total, common * weights.denominator)
