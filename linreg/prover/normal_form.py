"""The normal form of a term, with X as one letter of any size.

With an intercept the column of ones is Xu₀, for the unit vector u₀, so H1 = 1 is a case of HX = X.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from linreg.notation import Expr, call, name
from linreg.prover import inverses
from linreg.prover.budget import OutOfReach, tick
from linreg.prover.forms import Form, Letter, transposed
from linreg.prover.functions import function_of
from linreg.prover.moments import Moments
from linreg.prover.rewriting import ANY_SIGN, NOT_NEGATIVE, POSITIVE, Algebra, Fact, Variable
from linreg.prover.rules import Rule
from linreg.prover.scalars import ONE, ZERO, Scalar
from linreg.prover.setting import RESTRICTIONS, Setting
from linreg.prover.statements import ANY_VECTOR
from linreg.prover.terms import Term, times, transpose

INJECTIVE = ("X", "c", "x0", ANY_VECTOR)  # of full column rank, which for a vector means not 0


class Reached(NamedTuple):
    """A named part of a claim, its normal form, and the rules that led there."""

    term: Term
    form: Form
    rules: list[Rule]


class NormalForms:
    """Works out normal forms. In a claim about `chance`, y is Xβ + ε.

    >>> from linreg.prover.meaning import Scope, read
    >>> from linreg.prover.setting import Declarations
    >>> setting = Setting(Declarations(), [])
    >>> bool(NormalForms(setting, chance=False).of(Scope(setting).term(read("H X - X"))))
    False
    """

    def __init__(self, setting: Setting, chance: bool) -> None:
        self.setting, self.chance = setting, chance
        self.algebra = algebra = Algebra()
        self.known: dict[Term, Form] = {}
        self.reached: list[Reached] = []
        self.used_intercept = False
        self._explained = 0  # how many of the rules used belong to steps already reached
        self._units: dict[tuple[str, Any], Letter] = {}
        self._blocks: dict[tuple[int, ...], Letter] = {}
        self.sigma = algebra.variable("sigma", Variable(name("sigma"), POSITIVE))
        self.moments = Moments(algebra, self.sigma**2)
        n, p, q = map(algebra.size, ("n", setting.p, RESTRICTIONS))
        margins = (n - p - ONE, p - q, q - ONE, p - Scalar(setting.least_p))
        algebra.facts += [Fact(x, NOT_NEGATIVE, Rule.SIZES) for x in margins if x.factors]
        self.X = algebra.letter(name("X"), "n", setting.p, key="$X")
        self.X.injective = True

    def of(self, term: Term) -> Form:
        """The normal form of a term."""
        if term not in self.known:
            tick()
            form = self.known[term] = self.algebra.settled(self._form(term))
            if term.shown:
                self.note(term, form)
        return self.known[term]

    def note(self, term: Term, form: Form) -> None:
        """Record a step of the derivation."""
        self.reached.append(Reached(term, form, self.unexplained()))
        self._explained = len(self.algebra.used)

    def unexplained(self) -> list[Rule]:
        """The rules used since the last step."""
        return self.algebra.used[self._explained :]

    def forget(self) -> None:
        """Work everything out afresh, since a hypothesis may now simplify it."""
        self.known.clear()
        self.reached.clear()
        self._explained = len(self.algebra.used)

    def _form(self, term: Term) -> Form:
        data = term.data
        match term.op:
            case "number":
                return Form.number(Scalar(data.numerator if data.denominator == 1 else data))
            case "size":
                return Form.number(self.size(data))
            case "zero":
                return Form(term.rows, term.cols)
            case "I":
                return self.identity(term.rows)
            case "ones":
                return self.ones(term.rows)
            case "unit":
                return self.unit(term.rows, data)
            case "fixed" | "random":
                return self.symbol(term)
            case "columns":
                return self.columns(data)
            case "sum":
                return self._sum(term.args[0])
            case "entrywise":
                raise OutOfReach("it sums products of three or more columns")
        return self._operation(term, [self.of(arg) for arg in term.args])

    def _operation(self, term: Term, args: list[Form]) -> Form:
        algebra, A = self.algebra, args[0]
        match term.op:
            case "+":
                return A + args[1]
            case "*":
                return algebra.times(*args)
            case "/":
                return A.scaled(algebra.divide(ONE, args[1].scalar))
            case "T":
                return algebra.transpose(A)
            case "^":
                return (
                    Form.number(A.scalar**term.data)
                    if A.is_scalar
                    else algebra.times(*[A] * term.data)
                )
            case "inv":
                return self.inverse(A)
            case "matrix":
                width = int(term.cols)
                entries = [entry.scalar for entry in args]
                rows = [entries[i : i + width] for i in range(0, len(entries), width)]
                return self.matrix(term.rows, term.cols, rows)
            case "E":
                return self.moments.mean(A)
            case "Cov":
                return self.moments.covariance(*args)
            case "tr":
                return Form.number(algebra.trace(A))
            case "rank":
                return Form.number(inverses.rank(algebra, A))
            case "det":
                return Form.number(self.determinant(A))
        return Form.number(function_of(algebra, term.op, [x.scalar for x in args], self.chance))

    def _sum(self, v: Term) -> Form:
        """Σuᵢvᵢ = u′v, and Σvᵢ = 1′v."""
        if v.op == "entrywise":
            return self.of(times(transpose(v.args[0]), v.args[1]))
        linear = v.op in ("+", "*", "/") and all(a.is_scalar or a.shape == v.shape for a in v.args)
        if linear and "entrywise" in v.uses:
            return self._operation(v, [self.of(a) if a.is_scalar else self._sum(a) for a in v.args])
        return Form.number(self.algebra.inner(self.ones(v.rows), self.of(v)))

    def parts(self, A: Form) -> list[Form]:
        """Forms that are all zero just when A is."""
        return [A]

    def size(self, label: str) -> Scalar:
        """A number of rows or columns."""
        return self.algebra.size(label)

    def identity(self, size: str) -> Form:
        """I."""
        return Form(size, size, [((), ONE)])

    def inverse(self, A: Form) -> Form:
        """A⁻¹."""
        if any(self.X in word for word in A.terms):
            self.algebra.used.append(Rule.COLUMNS)
        return inverses.inverse(self.algebra, A)

    def determinant(self, A: Form) -> Scalar:
        """det(A)."""
        return inverses.determinant(self.algebra, A)

    def matrix(self, rows: str, cols: str, entries: list[list[Scalar]]) -> Form:
        """Σ aᵢⱼuᵢuⱼ′."""

        def ends(size: str, i: int) -> tuple[Letter, ...]:
            return () if size == "1" else (self._unit_letter(size, i),)

        terms = (
            (ends(rows, i) + tuple(u.T for u in ends(cols, j)), entry)
            for i, row in enumerate(entries)
            for j, entry in enumerate(row)
        )
        return Form(rows, cols, terms)

    def symbol(self, term: Term) -> Form:
        """A symbol of the model, or a declared one."""
        algebra, text = self.algebra, term.data
        random = term.op == "random" and self.chance
        if text == "sigma":
            return Form.number(self.sigma)
        if term.is_scalar:
            signs = ANY_SIGN - {0} if text in INJECTIVE else ANY_SIGN
            return Form.number(
                algebra.variable(f"${text}", Variable(name(text), signs, degree=random))
            )
        shown = name("eps" if random and text == "y" else text)
        letter = algebra.letter(shown, *term.shape, key=f"${text}")
        letter.random = letter.T.random = random
        letter.injective |= text in INJECTIVE
        letter.T.injective |= text == "C"
        if not (random and text == "y"):
            return algebra.word(letter)
        X = Term("fixed", rows="n", cols=self.setting.p, data="X")
        beta = Term("fixed", rows=self.setting.p, data="beta")
        return self.of(times(X, beta)) + algebra.word(letter)

    def unit(self, size: str, position: int | str) -> Form:
        """A unit vector."""
        return self.algebra.word(self._unit_letter(size, position))

    def _unit_letter(self, size: str, position: int | str) -> Letter:
        """A unit vector has length 1, and is orthogonal to one at another known position."""
        if (size, position) not in self._units:
            numbered = isinstance(position, int)
            label = (
                self.setting.subscript(position)
                if isinstance(position, int) and size == self.setting.p
                else position
            )
            u = self.algebra.letter(name(f"u_{label}"), size, "1")
            u.injective = True
            self._units[size, position] = u
            for (other_size, other), v in self._units.items():
                if other_size == size and (v is u or (numbered and isinstance(other, int))):
                    self.algebra.equate((u.T, v), Form.number(ONE if v is u else ZERO), Rule.UNITS)
            if position == "i":
                entry = self.algebra.inner(self.ones(size), self.algebra.word(u))
                if len(entry.factors) == 1 and entry.coefficient == 1 and self.is_variable(entry):
                    self.algebra.solved.append((min(entry.variables), ONE, Rule.UNITS))
        return self._units[size, position]

    def is_variable(self, value: Scalar) -> bool:
        """Whether a scalar is one product, such as 1′uᵢ."""
        number = min(value.variables)
        return bool(self.algebra.variables[number].word) and not value - Scalar.variable(number)

    def ones(self, size: str) -> Form:
        """A column of ones."""
        word: tuple[Letter, ...]
        if size == "n" and self.setting.intercept:
            self.used_intercept = True
            word = self._column(0)
        else:
            word = (self.algebra.letter(name("1"), size, "1"),)
            word[0].injective = True
        if word not in self.algebra.measured:
            self.algebra.equate(transposed(word) + word, Form.number(self.size(size)), Rule.UNITS)
        return self.algebra.word(*word)

    def _column(self, position: int) -> tuple[Letter, ...]:
        return (
            (self.X,)
            if self.setting.p == "1"
            else (self.X, self._unit_letter(self.X.cols, position))
        )

    def columns(self, positions: tuple[int, ...]) -> Form:
        """The design of a sub-model. Its hat matrix keeps its columns, and any smaller design."""
        algebra = self.algebra
        if self.setting.intercept and 0 in positions:
            self.ones("n")
        if len(positions) == 1:
            return algebra.word(*self._column(positions[0]))
        if positions not in self._blocks:
            if not self._blocks:
                self._blocks[tuple(range(int(self.setting.p)))] = self.X
            subscripts = [k for k in map(self.setting.subscript, positions) if k]
            shown: Expr = call("X", *(name(f"x{k}") for k in subscripts))
            new = self._blocks[positions] = algebra.letter(shown, "n", str(len(positions)))
            new.injective = True
            for position in positions:
                self._keeps(new, self._column(position))
            for others, other in self._blocks.items():
                if {*others} < {*positions} or {*positions} < {*others}:
                    small, large = sorted([new, other], key=lambda letter: int(letter.cols))
                    self._keeps(large, (small,))
        return algebra.word(self._blocks[positions])

    def _keeps(self, X: Letter, columns: tuple[Letter, ...]) -> None:
        XtX = Form(X.cols, X.cols, [((X.T, X), ONE)])
        for word in inverses.inverse(self.algebra, XtX).terms:
            if len(word) == 1 and word[0].inverse_of and not word[0].inverse_of - XtX:
                kept = Form("n", columns[-1].cols, [(columns, ONE)])
                self.algebra.equate((X, *word, X.T, *columns), kept, Rule.NESTED)
