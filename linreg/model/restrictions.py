"""A hypothesis Cβ = m, read from text or checked as matrices."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from linreg.algebra import Matrix, Vector, rank
from linreg.data.objects import listed
from linreg.errors import ModelError, NotationError
from linreg.formulas.evaluate import power
from linreg.model.estimates import Estimates
from linreg.model.sentences import combination
from linreg.notation import Expr
from linreg.notation.mathematics import MathParser, finish, links
from linreg.notation.parser import caret
from linreg.render import Style

# A strict inequality names the alternative, and its opposite names the null of the same test.
TAILS = {"=": "two-sided", "!=": "two-sided", ">": "greater", "<=": "greater"}
TAILS |= {"<": "less", ">=": "less"}
FLIPPED = {"two-sided": "two-sided", "greater": "less", "less": "greater"}


class Restrictions(NamedTuple):
    C: Matrix
    m: Vector
    tail: str = "two-sided"


class _LinearParser(MathParser):
    """Reads linear forms. Each is a vector: a weight for each coefficient, then the constant."""

    def __init__(self, text: str, estimates: Estimates) -> None:
        if not isinstance(text, str):
            raise ModelError('A hypothesis is text, such as "x1 = x2". Give matrices as C= and m=.')
        self.estimates, self.p = estimates, len(estimates.names)
        text = re.sub(r"^\s*H[0₀]\s*:", "", text)
        super().__init__(text, [*estimates.names, *["intercept"] * estimates.intercept], ())

    def vocabulary(self) -> list[str]:
        return []

    def form(self, expr: Expr) -> Vector:
        if expr.op == "number":
            return Vector.unit(self.p + 1, self.p) * expr.value
        if expr.op == "name":
            return Vector.unit(self.p + 1, self.estimates.position(expr.text))
        parts = [self.form(arg) for arg in expr.args]
        constants = [part[self.p] if is_constant(part) else None for part in parts]
        match expr.op, parts, constants:
            case "+", [a, b], _:
                return a + b
            case "-", [a, b], _:
                return a - b
            case "neg", [a], _:
                return -a
            case ("*", [a, _], [_, Fraction() as k]) | ("*", [_, a], [Fraction() as k, _]):
                return k * a
            case "/", [a, _], [_, Fraction() as k] if k:
                return a / k
            case "^", _, [Fraction() as base, Fraction() as k] if base > 0:
                return Vector.unit(self.p + 1, self.p) * power(base, k)  # type: ignore[no-any-return]
        raise self.error(
            "This is not linear in the coefficients. Add and subtract them, each times a number, "
            "as in beta1 - 2 beta2.",
            expr.at,
        )


def is_constant(form: Vector) -> bool:
    """Whether a linear form names no coefficient.

    >>> is_constant(Vector([0, 0, 5]))
    True
    """
    return not any(form.numerators[:-1])


def restrictions_of(
    estimates: Estimates, hypotheses: Sequence[str], C: Any = None, m: Any = None
) -> Restrictions:
    """The restrictions that some lines of text state, or that C and m do.

    >>> from linreg.formulas.sheet import Sheet
    >>> restrictions_of(Estimates(Sheet({}), ["(Intercept)", "x", "z"]), ["x = 2 z + 1"])
    Restrictions(C=[0  1  -2], m=[1], tail='two-sided')
    """
    if bool(hypotheses) == (C is not None) or (hypotheses and m is not None):
        raise ModelError('Give a hypothesis either as text, such as "x1 = x2", or as C= and m=.')
    found = _from_text(estimates, hypotheses) if hypotheses else _from_matrices(estimates, C, m)
    if rank(found.C) < len(found.C):
        raise _not_independent(found, estimates)
    return found


def weights_of(given: Any, estimates: Estimates) -> list[Vector]:
    """The c of each combination c′β in a line of text, or of a list of weights.

    >>> from linreg.formulas.sheet import Sheet
    >>> weights_of("x - z/2, x", Estimates(Sheet({}), ["x", "z"]))
    [[1; -0.5], [1; 0]]
    """
    if not isinstance(given, str):
        return _from_matrices(estimates, given, None).C.rows
    parser = _LinearParser(given, estimates)
    forms = [parser.form(item) for item in finish(parser)]
    if any(is_constant(form) or form[-1] for form in forms):
        raise ModelError(
            f"{given} must be a sum of coefficients, each times a number, and no more."
        )
    return [form[:-1] for form in forms]


def written(c: Vector, names: Sequence[str], sign: str, m: Fraction) -> str:
    """One restriction as text.

    >>> written(Vector([1, -2]), ["β₁", "β₂"], "=", Fraction(1))
    'β₁ − 2 β₂ = 1'
    """
    style = Style(digits=10)
    return f"{combination(zip(c, names), style)} {sign} {combination([(m, '')], style)}"


def _from_text(estimates: Estimates, hypotheses: Sequence[str]) -> Restrictions:
    forms, tails = [], []
    for text in hypotheses:
        parser = _LinearParser(text, estimates)
        for item in finish(parser):
            if not links(item) or any(link.op not in TAILS for link in links(item)):
                message = "A hypothesis needs =, < or >, as in beta1 = 0."
                raise NotationError(caret(message, parser.text, len(parser.text)))
            last = parser.form(item.args[1])
            to_last = is_constant(last) and all(link.op == "=" for link in links(item))
            for link in links(item):  # β₂ = β₃ = 0 is read as β₂ = 0 and β₃ = 0
                left, right = map(parser.form, link.args)
                right = last if to_last else right
                if is_constant(left - right):
                    fault = "is a contradiction" if left != right else "is redundant"
                    raise parser.error(f"This restricts no coefficient, and {fault}.", link.at)
                forms.append(right - left if is_constant(left) else left - right)
                tails.append(FLIPPED[TAILS[link.op]] if is_constant(left) else TAILS[link.op])
    if len(forms) > 1 and set(tails) != {"two-sided"}:
        raise ModelError("A one-sided test takes a single restriction. Test each on its own.")
    return Restrictions(Matrix(f[:-1] for f in forms), Vector(-f[-1] for f in forms), tails[0])


def _from_matrices(estimates: Estimates, C: Any, m: Any) -> Restrictions:
    rows = listed(C, "C")
    matrix = Matrix(rows if all(hasattr(row, "__iter__") for row in rows) else [rows])
    c, p = matrix.shape
    sides = Vector([0] * c if m is None else listed(m, "m") if hasattr(m, "__iter__") else [m])
    if (p, len(sides)) != (len(estimates.names), c):
        raise ModelError(
            f"C is {c} × {p} and m has {len(sides)} entries. C needs a column for each of the "
            f"{len(estimates.names)} coefficients, and m an entry for each row of C."
        )
    return Restrictions(matrix, sides)


def _not_independent(found: Restrictions, estimates: Estimates) -> ModelError:
    C, m, _ = found
    i = next(i for i in range(len(C)) if rank(Matrix(C.rows[: i + 1])) <= i)
    culprit = f"Restriction {i + 1}, {written(C[i], estimates.names, '=', m[i])},"
    if rank(Matrix([*row, side] for row, side in zip(C.rows[: i + 1], m))) > i:
        return ModelError(f"{culprit} contradicts those before it. Correct one of them.")
    return ModelError(f"{culprit} is redundant: it follows from those before it. Leave it out.")
