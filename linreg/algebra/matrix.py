"""Exact matrices that read like the notes: `X.T @ X`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, overload

from linreg import limits
from linreg.algebra import integers
from linreg.algebra.display import bracketed, grid
from linreg.algebra.rational import Rational, Real
from linreg.algebra.vector import Vector, as_scalar, combination, require_fit
from linreg.errors import LimitError, LinregError


class Matrix:
    """An exact matrix, made from its rows.

    >>> X = Matrix([[1, 0], [1, 1], [1, 2.5]])
    >>> X.T @ X
    ⎡  3   3.5⎤
    ⎣3.5  7.25⎦
    """

    __array_ufunc__ = None
    shape: tuple[int, int]

    def __init__(self, rows: Iterable[Iterable[object]]) -> None:
        self.rows = [row if isinstance(row, Vector) else Vector(row) for row in rows]
        lengths = {len(row) for row in self.rows}
        if len(lengths) != 1 or 0 in lengths:
            raise LinregError(f"A matrix needs rows of one length, not of {sorted(lengths)}.")
        self.shape = len(self.rows), lengths.pop()

    @staticmethod
    def from_columns(columns: Iterable[Iterable[object]]) -> Matrix:
        """The matrix with these columns.

        >>> Matrix.from_columns([[1, 1], [3, 4]]) == Matrix([[1, 3], [1, 4]])
        True
        """
        return Matrix(columns).T

    @staticmethod
    def diagonal_of(entries: Vector) -> Matrix:
        """The diagonal matrix with these entries.

        >>> Matrix.diagonal_of(Vector([2, 3])) == Matrix([[2, 0], [0, 3]])
        True
        """
        n = len(entries)
        require_room(n, n)
        rows = ([0] * i + [x] + [0] * (n - 1 - i) for i, x in enumerate(entries.numerators))
        return Matrix(Vector.over(row, entries.denominator) for row in rows)

    # A matrix starts with its rows or with its columns, and works out the others if asked.
    # So X.T costs nothing, and a tall X is never cut into rows.
    @cached_property
    def rows(self) -> list[Vector]:
        """The rows, each as a vector."""
        return _transposed(self.columns)

    @cached_property
    def columns(self) -> list[Vector]:
        """The columns."""
        return _transposed(self.rows)

    @property
    def T(self) -> Matrix:
        """The transpose."""
        flipped = Matrix.__new__(Matrix)
        flipped.shape = self.shape[1], self.shape[0]
        if "rows" in vars(self):
            flipped.columns = self.rows
        if "columns" in vars(self):
            flipped.rows = self.columns
        return flipped

    def diagonal(self) -> Vector:
        """The entries A[j, j].

        >>> Matrix([[1, 2], [3, 4]]).diagonal()
        [1; 4]
        """
        return Vector(self[j, j] for j in range(min(self.shape)))

    def take(self, rows: Sequence[int], columns: Sequence[int]) -> Matrix:
        """The block in these rows and columns.

        >>> Matrix([[1, 2], [3, 4]]).take([1], [1, 0])
        [4  3]
        """
        return Matrix.from_columns(self.columns[j].take(rows) for j in columns)

    def tolist(self) -> list[list[float]]:
        """The rows as lists of floats.

        >>> Matrix([[1, 2.5]]).tolist()
        [[1.0, 2.5]]
        """
        return [row.tolist() for row in self.rows]

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Vector]:
        return iter(self.rows)

    @overload
    def __getitem__(self, at: tuple[int, int]) -> Rational: ...
    @overload
    def __getitem__(self, at: int | tuple[int, slice] | tuple[slice, int]) -> Vector: ...
    @overload
    def __getitem__(self, at: slice | tuple[slice, slice]) -> Matrix: ...
    def __getitem__(self, at: Any) -> Rational | Vector | Matrix:
        """A[i, j] is an entry, A[i] a row, A[:, j] a column, and A[:2, :2] a block."""
        i, j = at if isinstance(at, tuple) else (at, slice(None))
        if not isinstance(j, slice):
            by_row = "rows" in vars(self) and not isinstance(i, slice)
            entries: Rational | Vector = self.rows[i][j] if by_row else self.columns[j][i]
            return entries
        if isinstance(i, slice):
            return Matrix.from_columns(column[i] for column in self.columns[j])
        return Vector(self[i, k] for k in range(self.shape[1])[j])

    def __eq__(self, other: object) -> bool:
        return self.columns == other.columns if isinstance(other, Matrix) else NotImplemented

    def __add__(self, other: Matrix) -> Matrix:
        require_fit(isinstance(other, Matrix) and self.shape == other.shape, "add", self, other)
        return Matrix.from_columns(u + v for u, v in zip(self.columns, other.columns))

    def __sub__(self, other: Matrix) -> Matrix:
        require_fit(
            isinstance(other, Matrix) and self.shape == other.shape, "subtract", self, other
        )
        return Matrix.from_columns(u - v for u, v in zip(self.columns, other.columns))

    def __neg__(self) -> Matrix:
        return self * -1

    def __mul__(self, factor: Real) -> Matrix:
        return Matrix.from_columns(column * factor for column in self.columns)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Real) -> Matrix:
        return self * (1 / as_scalar(divisor))

    @overload
    def __matmul__(self, other: Vector) -> Vector: ...
    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    def __matmul__(self, other: Vector | Matrix) -> Vector | Matrix:
        require_fit(isinstance(other, Vector | Matrix), "multiply", self, other)
        require_fit(self.shape[1] == other.shape[0], "multiply", self, other)
        if isinstance(other, Matrix):
            require_room(self.shape[0], other.shape[1])
            if vars(self).get("rows") is other.columns:  # X.T @ X
                return _cross_products(other.columns)
            return Matrix.from_columns(self @ column for column in other.columns)
        if self.shape[0] < self.shape[1]:
            return Vector(row.T @ other for row in self.rows)
        return combination(other, self.columns)

    def __repr__(self) -> str:
        return "\n".join(bracketed(grid(self.shape, lambda i, j: self[i, j])))


def require_room(rows: int, columns: int) -> None:
    """Refuse a matrix, such as H, that is huge in both directions.

    >>> require_room(100_000, 10)
    """
    if min(rows, columns) > limits.SQUARE_ROWS:
        raise LimitError(
            f"A {rows:,} × {columns:,} matrix is past the limit of {limits.SQUARE_ROWS:,} × "
            f"{limits.SQUARE_ROWS:,}. For the diagonal of H, use diagnose."
        )


def _cross_products(columns: Sequence[Vector]) -> Matrix:
    totals = integers.cross_products([column.numerators for column in columns])
    scales, common = integers.over_one_denominator((1, c.denominator) for c in columns)
    product = Matrix(
        Vector.over([x * scale for x, scale in zip(row, scales)], common * column.denominator)
        for row, column in zip(totals, columns)
    )
    product.columns = product.rows  # it is symmetric
    return product


def _transposed(vectors: Sequence[Vector]) -> list[Vector]:
    scales, common = integers.over_one_denominator((1, v.denominator) for v in vectors)
    scaled = ([scale * x for x in v.numerators] for scale, v in zip(scales, vectors))
    return [Vector.over(entries, common) for entries in zip(*scaled)]
