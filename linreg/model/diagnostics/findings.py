"""The rules by which a diagnostic deserves attention, and what to say when it does."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from linreg.algebra import Rational, Real
from linreg.distributions import F, normal
from linreg.errors import listing
from linreg.formulas.diagnostics import outlier_critical
from linreg.render import Style
from linreg.render.style import percent

if TYPE_CHECKING:
    from linreg.model.diagnostics import Diagnostics

MOST_NAMED = 5  # rows or predictors in one finding


class Cutoffs(NamedTuple):
    """The sizes past which a figure is flagged. None if there are too few rows to have one."""

    deleted: float | None
    cooks: float | None
    dffits: float
    leverage: Fraction
    vif: int
    durbin_watson: float  # its distance from 2


def cutoffs_for(n: int, p: int, level: Fraction) -> Cutoffs:
    """The cut-offs for a model of this size.

    >>> cutoffs_for(n=20, p=3, level=Fraction(9, 10))
    Cutoffs(deleted=3.25..., cooks=0.82..., dffits=0.77..., leverage=0.3, vif=10, ...)
    """
    return Cutoffs(
        deleted=outlier_critical(level, n, p) if n - p > 1 else None,
        cooks=F(p, n - p).ppf(0.5) if n > p else None,
        dffits=2 * math.sqrt(p / n),
        leverage=Rational(2 * p, n),
        vif=10,
        durbin_watson=normal().ppf((1 + level) / 2) * 2 / math.sqrt(n),
    )


def findings(found: Diagnostics, style: Style) -> Iterator[str]:
    """A sentence for each rule that is broken, the gravest first.

    >>> import linreg
    >>> next(findings(linreg.lm("demand ~ .", "product").diagnose(), Style(digits=3)))
    "Outlier: row 8 (7.27). Rule: |tᵢ| > 5.44, Bonferroni's critical value at 5%."
    """
    fit, cut, number, alpha = found.fit, found.cutoffs, style.number, 1 - found.level

    def rows(key: str, title: str, rule: str) -> Iterator[str]:
        if flagged := found.flagged[key]:
            named = (f"{row.row} ({number(getattr(row, key))})" for row in flagged[:MOST_NAMED])
            more = f" and {len(flagged) - MOST_NAMED:,} more" * (len(flagged) > MOST_NAMED)
            which = f"row{'s' * (len(flagged) > 1)} {listing(named)}{more}"
            yield f"{title}: {which}. Rule: {rule.format(number(getattr(cut, key)))}."

    def test(p_value: float | None, title: str, name: str) -> Iterator[str]:
        if p_value is not None and p_value < alpha and fit.n - fit.p > 1:
            rule = f"the {name} test rejects at the {percent(alpha)} level"
            yield f"{title}. Rule: {rule} (p-value {style.p_value(p_value)})."

    p_values = {check.key: check.p_value for check in found.tests.checks(style)}
    yield from test(p_values.get("form"), "The mean does not have the model's form", "lack-of-fit")
    yield from rows(
        "deleted", "Outlier", f"|tᵢ| > {{}}, Bonferroni's critical value at {percent(alpha)}"
    )
    median = f"the median of F({fit.p}, {fit.n - fit.p})"
    yield from rows("cooks", "Influence on the whole fit", f"Cook's Dᵢ > {{}}, {median}")
    yield from test(p_values.get("spread"), "The error variance is not constant", "Breusch-Pagan")
    yield from test(p_values.get("shape"), "The errors do not look normal", "Shapiro-Wilk")
    inflated = sorted((x for x in found.vif.items() if x[1] > cut.vif), key=lambda x: -x[1])
    if inflated:
        named = listing((f"{name} ({number(vif)})" for name, vif in inflated), MOST_NAMED)
        yield f"Collinearity: {named}. Rule: VIF > {cut.vif}."
    yield from _correlation(found.tests.durbin_watson if fit.n - fit.p > 1 else None, cut, style)
    yield from rows("leverage", "High leverage", "hᵢᵢ > 2p/n = {}")
    yield from rows("dffits", "Influence on its own fitted value", "|DFFITS| > 2√(p/n) = {}")


def _correlation(DW: Real | None, cut: Cutoffs, style: Style) -> Iterator[str]:
    if DW is not None and abs(float(DW) - 2) > cut.durbin_watson:
        yield (
            f"If the rows are in time order, neighbouring errors are "
            f"{'positively' if DW < 2 else 'negatively'} correlated: Durbin-Watson is "
            f"{style.number(DW)}. Rough rule: it is over {style.number(cut.durbin_watson)} from 2, "
            "which is its standard error, about 2/√n, times the normal critical value."
        )
