"""What a coefficient means, in the data's own names."""

from collections.abc import Sequence
from math import prod

from linreg.algebra import Matrix, Vector, inverse
from linreg.data.design import Design, Term, combinations
from linreg.data.factor import Factor
from linreg.data.functions import columns_in
from linreg.errors import listing
from linreg.model.fit import Fit
from linreg.model.sentences import combination
from linreg.notation import Expr
from linreg.notation.rformula import deparse
from linreg.render import Style

MOST_MEANS = 24  # written out in one meaning


def interpretation(fit: Fit, j: int, style: Style) -> str:
    """A sentence on the estimate of coefficient j.

    >>> import linreg
    >>> interpretation(linreg.lm("demand ~ education + income", "product"), 2, Style(digits=2))
    'For income, −0.82 estimates the change in mean demand for one more unit of income, with the
    other predictors held fixed.'
    """
    estimate = (
        style.number(fit.b[j]).replace("-", "−", 1) if fit.b[j] < 0 else style.number(fit.b[j])
    )
    return f"For {fit.names[j]}, {estimate} estimates {meaning(fit.design, j)}."


def meaning(design: Design, j: int) -> str:
    """What coefficient j is, under the coding of its factors.

    >>> import linreg
    >>> meaning(linreg.lm("crop ~ rain * soil", "harvest").design, 1)
    'the change in mean crop for one more unit of rain, where soil is clay'
    """
    term = next((t for t in design.terms if j in t.columns), Term("", (), (), range(1)))
    factors = {v: f for v in term.variables if isinstance(f := design.values[v], Factor)}
    numeric = [variable for variable in term.variables if variable not in factors]
    if entangled := _entangled(design, term):
        shared = listing(c for variable in term.variables for c in columns_in(variable))
        return f"one part of the effect of {shared}, to be read together with {listing(entangled)}"
    quantity = f"mean {design.response}"
    if len(numeric) == 1:
        quantity = f"the change in {quantity} for one more unit of {deparse(numeric[0])}"
    elif numeric:
        others = " and of ".join(map(deparse, numeric[1:]))
        quantity = f"the change in the slope of {deparse(numeric[0])} for one more unit of {others}"
    if factors:
        full = [
            is_full for variable, is_full in zip(term.variables, term.full) if variable in factors
        ]
        contrast = _contrast([*factors.values()], full, j - term.columns.start)
        quantity = f"{contrast}, where μ is {quantity}"
    return quantity + _conditions(design, term, has_where=bool(factors))


def level_weights(factor: Factor, full: bool) -> Matrix:
    """Each coefficient as a combination of the levels' means: the inverse of [1, coding].

    Unless the coding is full, the first row is for the intercept.

    >>> level_weights(Factor([], ["a", "b"]), full=False)
    ⎡ 1  0⎤
    ⎣-1  1⎦
    """
    ones = [Vector([1] * len(factor.levels))] * (not full)
    return inverse(Matrix.from_columns(ones + factor.coding(full)[1].columns))


def _contrast(factors: Sequence[Factor], full: Sequence[bool], position: int) -> str:
    if prod(len(factor.levels) for factor in factors) > MOST_MEANS:
        return "a contrast of the levels' μ"
    rows = [
        level_weights(f, is_full).rows[0 if is_full else 1 :] for f, is_full in zip(factors, full)
    ]
    chosen = combinations(rows)[position]
    cells = combinations([list(zip(row, factor.levels)) for row, factor in zip(chosen, factors)])
    terms = [
        (prod(w for w, _ in cell), f"μ({', '.join(level for _, level in cell)})") for cell in cells
    ]
    short = all(weight.denominator < 1000 for weight, _ in terms)
    return combination(sorted(terms, key=lambda term: term[0] < 0), Style(fractions=short))


def _entangled(design: Design, term: Term) -> list[str]:
    """Other columns that cannot stay put when this term moves, such as I(x^2) when x does."""
    used = {column for variable in term.variables for column in columns_in(variable)}
    others = [v for v in design.values if v not in term.variables and used & set(columns_in(v))]
    several = [v for v in term.variables if isinstance(design.values[v], list)]
    return [*map(deparse, others), *(f"the rest of {deparse(v)}" for v in several)]


def _conditions(design: Design, term: Term, has_where: bool) -> str:
    """A variable that interacts with the term is at its baseline. Any other need only stay put."""
    is_constant = term.full == (True,)  # a dummy for each level stands in for the intercept
    above = [other for other in design.terms if other.contains(term) or is_constant]
    interacting = list(
        dict.fromkeys(v for t in above for v in t.variables if v not in term.variables)
    )
    if interacting:
        baselines = [_baseline(design, variable) for variable in interacting]
        return (
            (" and " if has_where else ", where ")
            + " and ".join(baselines[:6])
            + " and so on" * (len(baselines) > 6)
        )
    alone = len(term.variables) == 1 and len(design.terms) > 1
    return ", with the other predictors held fixed" * alone


def _baseline(design: Design, variable: Expr) -> str:
    value = design.values[variable]
    if not isinstance(value, Factor):
        return f"{deparse(variable)} is 0"
    if value.contrast.endswith("treatment"):
        return f"{deparse(variable)} is {value.levels[0]}"
    return f"{deparse(variable)} is averaged over its levels"
