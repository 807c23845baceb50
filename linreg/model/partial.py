"""A row of an ANOVA table. Each is the comparison of two models, tested by F."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from linreg.formulas.sheet import Sheet
from linreg.model.fit import Fit
from linreg.model.sentences import F_test, Test, stated
from linreg.render import Block, Paragraph, Style, Work
from linreg.render.result import MOST_WORKED
from linreg.render.style import percent

HEADER = ["F", "Critical", "p-value", "Reject H₀"]


class Gain(NamedTuple):
    """What some terms add to a model. The test is None where there is no inference."""

    label: str
    sheet: Sheet
    test: Test | None

    @property
    def df(self) -> int:
        """The number of coefficients added."""
        return int(self.sheet["df_extra"])

    @property
    def SS(self) -> Fraction:
        """The extra sum of squares."""
        SS: Fraction = self.sheet["SSR_extra"]
        return SS

    @property
    def F(self) -> Fraction | None:
        """The F statistic."""
        return self.test.statistic.value if self.test else None

    @property
    def p_value(self) -> float | None:
        """Its p-value."""
        return self.test.p_value.value if self.test else None

    @property
    def R2(self) -> Fraction | None:
        """The coefficient of partial determination, if the reduced model leaves anything."""
        return self.sheet["R2_partial"] if self.sheet["SSE_R"] else None

    def cells(self, style: Style) -> list[str]:
        """The test, under `HEADER`."""
        if not self.test:
            return [""] * len(HEADER)
        figures = map(style.number, (self.F, self.test.critical.value))
        return [*figures, style.p_value(self.p_value), "yes" if self.test.rejects else "no"]


def gain(largest: Fit, label: str, sheet: Sheet, level: Fraction, finding: str) -> Gain:
    """A comparison, tested against the mean square error of the largest model.

    >>> import linreg
    >>> fit = linreg.lm("demand ~ education + income + urbanization", "product")
    >>> round(fit.anova().rows[0].F, 2)
    19.06
    """
    if largest.obstacle or not sheet["df_extra"]:
        return Gain(label, sheet, None)
    words = "these terms explain nothing more", "they explain more", finding
    return Gain(label, sheet, F_test(sheet, "F_table", "df_extra", level, *words))


def how_tested(largest: Fit, level: Fraction, style: Style) -> Iterable[Block]:
    """The hypotheses and the rule that all rows share.

    >>> import linreg
    >>> fit = linreg.lm("demand ~ education", "product")
    >>> next(iter(how_tested(fit, Fraction(19, 20), Style()))).text[:13]
    'Each F tests '
    """
    if not largest.obstacle:
        yield Paragraph(
            "Each F tests H₀: its row's terms explain nothing beyond those that come before them, "
            "against Hₐ: they explain more. "
            f"It divides by the largest model's {stated(largest.sheet.find('MSE'), style)}, and "
            f"follows F(df, {largest.n - largest.p}) under H₀. Reject at the {percent(1 - level)} "
            "level if it is above the critical value."
        )


def worked_rows(largest: Fit, gains: Sequence[Gain], style: Style) -> Work:
    """The steps of each row, and what the two-model formula would give instead.

    >>> import linreg
    >>> "10.063" in str(linreg.lm("demand ~ education + income", "product").anova().explain())
    True
    """
    yield largest.sheet.find("SSE")
    if not largest.obstacle:
        yield largest.sheet.find("MSE")
        yield Paragraph(
            "This is the largest model's mean square error. Every F below divides by it, since it "
            "estimates σ² without bias whichever of the terms matter."
        )
    for row in gains[:MOST_WORKED]:
        yield row.sheet.find("SSR_extra")
        if row.R2 is not None:
            yield row.sheet.find("R2_partial")
        if row.test:
            yield from row.test.work()
        if row.test and row.sheet["df_L"] != largest.n - largest.p:
            pair = row.sheet.find("F_partial")
            yield pair
            yield Paragraph(
                f"So these two models, compared on their own, give {stated(pair, style)} and not "
                f"{style.number(row.F)}: their error term still holds what the other terms explain."
            )
    if len(gains) > MOST_WORKED:
        yield Paragraph("The other rows go the same way.")
