"""The terms of a model formula, by R's rules. A term is a set of variables, multiplied together."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from linreg import limits
from linreg.errors import LimitError, NotationError
from linreg.notation import Expr
from linreg.notation.parser import caret, too_deep
from linreg.notation.rformula import deparse

Terms = list[frozenset[Expr]]


def interact(left: Terms, right: Terms) -> Terms:
    """a:b, each term on the left with each on the right.

    >>> interact([{"a"}], [])
    []
    """
    return _distinct(a | b for a in left for b in right)


def _distinct(terms: Iterable[frozenset[Expr]]) -> Terms:
    found: dict[frozenset[Expr], None] = {}
    for term in terms:
        found[term] = None
        if len(found) > limits.COEFFICIENTS:
            raise LimitError(f"The model is past the limit of {limits.COEFFICIENTS} terms.")
    return list(found)


def _all_of(terms: Terms) -> Terms:
    return [frozenset(chain(*terms))]


OPERATORS: dict[str, Callable[[Terms, Terms], Terms]] = {
    "+": lambda a, b: _distinct(a + b),
    "-": lambda a, b: [term for term in a if term not in b],
    ":": interact,
    "*": lambda a, b: _distinct(a + b + interact(a, b)),
    "/": lambda a, b: _distinct(a + interact(_all_of(a), b)),
    "%in%": lambda a, b: interact(a, _all_of(b)),
}


class Model(NamedTuple):
    """A response and its terms: main effects first, then interactions by their order."""

    response: Expr
    terms: Sequence[tuple[Expr, ...]]
    intercept: bool

    def __str__(self) -> str:
        terms = (
            [v if v.op in ("name", "call") else Expr("group", v) for v in t] for t in self.terms
        )
        labels = ["0"] * (not self.intercept) + [*map(label, terms)]
        return f"{deparse(self.response)} ~ {' + '.join(labels) or '1'}"


def label(term: Sequence[Expr]) -> str:
    """R's name for a term.

    >>> from linreg.notation import name
    >>> label([name("x"), name("g")])
    'x:g'
    """
    return ":".join(map(deparse, term))


class Expansion:
    """Works out a formula's terms. `resolve` checks a variable's names, and `dot` gives `.`.

    >>> from linreg.notation.rformula import parse_model
    >>> text = "y ~ (a + b + c)^2 - a:c - 1"
    >>> print(Expansion(text, lambda variable: variable, lambda: []).model(parse_model(text)))
    y ~ 0 + a + b + c + a:b + b:c
    """

    def __init__(
        self, text: str, resolve: Callable[[Expr], Expr], dot: Callable[[], Sequence[Expr]]
    ) -> None:
        self.text, self.resolve, self.dot = text, resolve, dot
        self.intercept = True
        self.order: dict[Expr, int] = {}  # variables, as they first appear

    def model(self, formula: Expr) -> Model:
        """The model that `response ~ terms` stands for."""
        if len(formula.args) != 2:
            raise self._error("The response is missing before ~.", formula)
        response = self._variable(formula.args[0])
        terms = sorted(self._terms(formula.args[1], adding=True), key=len)
        if any(response in term for term in terms):
            raise self._error(
                f"{deparse(response)} is on both sides. Take it off the right.", formula
            )
        ordered = [tuple(sorted(term, key=self.order.__getitem__)) for term in terms]
        return Model(response, ordered, self.intercept)

    def _terms(self, expr: Expr, adding: bool) -> Terms:
        chained = []  # a + b + c + ... is as deep as it is long, so it is walked in a loop
        while expr.op in OPERATORS:
            chained.append(expr)
            expr = expr.args[0]
        terms = self._operand(expr, adding)
        for link in reversed(chained):
            right = self._terms(link.args[1], adding != (link.op == "-"))
            if link.op not in "+-" and not (terms and right):
                written = deparse(self._variable(link))
                raise self._error(
                    f"In a model, {link.op} joins terms. For arithmetic, write I({written}).", link
                )
            terms = OPERATORS[link.op](terms, right)
        return terms

    def _operand(self, expr: Expr, adding: bool) -> Terms:
        match expr.op:
            case "group":
                return self._terms(expr.args[0], adding)
            case "neg":
                self._terms(expr.args[0], not adding)
                return []
            case "number" if expr.value in (0, 1):
                self.intercept = adding == bool(expr.value)
                return []
            case "^":
                return self._power(expr, adding)
            case "name" if expr.text == ".":
                return _distinct(frozenset([self._variable(column)]) for column in self.dot())
            case "name" | "call" | "==" | "!=" | "<" | "<=" | ">" | ">=":
                return [frozenset([self._variable(expr)])]
        message = "This is not a term. Arithmetic goes inside I(), as in I(2 * x) or I(x - 4)."
        raise self._error(message, expr)

    def _power(self, expr: Expr, adding: bool) -> Terms:
        base, exponent = self._terms(expr.args[0], adding), expr.args[1]
        whole = exponent.op == "number" and exponent.value.denominator == 1 and exponent.value > 0
        if len(base) < 2 or not whole:
            written = deparse(self._variable(expr))
            raise self._error(
                f"In a model, ^ crosses terms. For a power, write I({written}).", expr
            )
        terms = base
        for _ in range(min(int(exponent.value), len(base)) - 1):
            terms = interact(base, terms)
        return terms

    def _variable(self, expr: Expr) -> Expr:
        if expr.depth > limits.DEPTH:
            raise too_deep(self.text, expr)
        variable = self.resolve(expr)
        self.order.setdefault(variable, len(self.order))
        return variable

    def _error(self, message: str, where: Expr) -> NotationError:
        return NotationError(caret(message, self.text, where.at))
