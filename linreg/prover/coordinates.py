"""Normal forms entry by entry, for sizes that are known numbers.

The predictors are written through their orthogonal parts: x₁ = x̄₁1 + q₁, x₂ = x̄₂1 + l₂₁q₁ + q₂, ...
This proves what the letter X hides, such as b₁ = Sxy/Sxx.
"""

from __future__ import annotations

from functools import cached_property

from linreg.notation import call, name
from linreg.prover import inverses
from linreg.prover.forms import Form, Letter
from linreg.prover.normal_form import NormalForms
from linreg.prover.rewriting import POSITIVE, Variable
from linreg.prover.rules import Rule
from linreg.prover.scalars import ONE, ZERO, Scalar
from linreg.prover.terms import Term


class Coordinates(NormalForms):
    """Normal forms in which each known size has a basis of unit vectors.

    >>> from linreg.prover.meaning import Scope, read
    >>> from linreg.prover.setting import Declarations, Setting
    >>> line = read("b1 - Sxy/Sxx")
    >>> setting = Setting(Declarations(), [line])
    >>> bool(Coordinates(setting, chance=False).of(Scope(setting).term(line)))
    False
    """

    def count(self, size: str) -> int | None:
        """The number that a size stands for, if it is known."""
        return int(size) if size.isdecimal() else None

    def identity(self, size: str) -> Form:
        k = self.count(size)
        if k is None:
            return super().identity(size)
        return self.matrix(size, size, [[Scalar(i == j) for j in range(k)] for i in range(k)])

    def ones(self, size: str) -> Form:
        if k := self.count(size):
            return self.matrix(size, "1", [[ONE]] * k)
        if size == "n" and self.setting.intercept and self.count(self.setting.p):
            return self.columns((0,))
        return super().ones(size)

    def unit(self, size: str, position: int | str) -> Form:
        return self.algebra.times(self.identity(size), super().unit(size, position))

    def symbol(self, term: Term) -> Form:
        if term.data == "X" and (p := self.count(term.cols)):
            return self.columns(tuple(range(p)))
        whole = super().symbol(term)
        return self.algebra.times(self.identity(term.rows), whole, self.identity(term.cols))

    def columns(self, positions: tuple[int, ...]) -> Form:
        self.used_intercept |= self.setting.intercept
        self.algebra.used.append(Rule.ORTHOGONAL)
        size = str(len(positions))
        X = Form("n", size)
        for j, position in enumerate(positions):
            row = self.matrix("1", size, [[Scalar(j == k) for k in range(len(positions))]])
            X += self.algebra.times(self._predictors[position], row)
        return X

    @cached_property
    def _predictors(self) -> list[Form]:
        algebra, setting = self.algebra, self.setting
        parts: list[Letter] = []
        columns = []
        for k in map(setting.subscript, range(int(setting.p))):
            q = algebra.letter(name(f"q_{k}" if k else "1"), "n", "1")
            q.injective = True
            length = (
                algebra.variable(None, Variable(name(f"d_{k}"), POSITIVE)) if k else self.size("n")
            )
            algebra.equate((q.T, q), Form.number(length), Rule.ORTHOGONAL)
            column = algebra.word(q)
            for j, earlier in enumerate(parts):
                algebra.equate((q.T, earlier), Form.number(ZERO), Rule.ORTHOGONAL)
                i = setting.subscript(j)
                weight = name(f"l_{k}{i}") if i else call("mean", name(f"x{k}"))
                column += algebra.word(earlier).scaled(algebra.variable(None, Variable(weight)))
            parts.append(q)
            columns.append(column)
        return columns

    def parts(self, A: Form) -> list[Form]:
        def basis(size: str) -> list[Form]:
            k = self.count(size) if size != "1" else None
            return [self.unit(size, i) for i in range(k)] if k else [self.identity(size)]

        rows = map(self.algebra.transpose, basis(A.rows))
        return [self.algebra.times(u, A, v) for u in rows for v in basis(A.cols)]

    def _entries(self, A: Form) -> list[list[Scalar]] | None:
        k = self.count(A.rows)
        if k is None or A.is_scalar:
            return None
        units = [self.unit(A.rows, i) for i in range(k)]
        return [[self.algebra.inner(u, self.algebra.times(A, v)) for v in units] for u in units]

    def inverse(self, A: Form) -> Form:
        if (entries := self._entries(A)) is None:
            return super().inverse(A)
        self.algebra.used.append(Rule.INVERSE)
        determinant, adjugate = inverses.cofactors(entries)
        return self.matrix(A.rows, A.cols, adjugate).scaled(self.algebra.divide(ONE, determinant))

    def determinant(self, A: Form) -> Scalar:
        if (entries := self._entries(A)) is None:
            return super().determinant(A)
        self.algebra.used.append(Rule.DETERMINANT)
        return inverses.cofactors(entries)[0]
