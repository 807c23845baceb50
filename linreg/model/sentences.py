"""Linear combinations and test decisions, in words."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from linreg.algebra import Real
from linreg.formulas.sheet import Known, Sheet
from linreg.render import Block, Bullets, Paragraph, Style, Work
from linreg.render.naming import symbol_of
from linreg.render.style import percent
from linreg.render.text import one_line


def combination(terms: Iterable[tuple[Real, str]], style: Style, zeros: bool = False) -> str:
    """A weighted sum of names. An empty name is the constant.

    >>> combination([(3, ""), (-1, "x"), (0, "w"), (2.5, "z")], Style())
    '3 − x + 2.5 z'
    """
    text = ""
    for weight, name in terms:
        if weight or zeros:
            size = (
                ""
                if weight in (1, -1) and name
                else style.number(-weight if weight < 0 else weight)
            )
            size = f"({size})" if "/" in size and name else size
            sign = (" − " if weight < 0 else " + ") if text else "−" * (weight < 0)
            text += sign + f"{size} {name}".strip()
    return text or "0"


def stated(known: Known, style: Style) -> str:
    """A quantity's symbol and its value.

    >>> stated(Sheet({"SST": 1279.2}).find("SST"), Style("kutner"))
    'SSTO = 1279.2'
    """
    return f"{one_line(symbol_of(known, style), style)} = {style.number(known.value)}"


class Test(NamedTuple):
    """A test of H₀ at one level. `finding` is Hₐ in the data's own names.

    `tail` is "two-sided", "greater" or "less"; an F test rejects for greater values.
    """

    null: str
    alternative: str
    finding: str
    statistic: Known
    law: str
    critical: Known
    p_value: Known
    level: Fraction
    tail: str = "greater"

    @property
    def rejects(self) -> bool:
        """Whether H₀ is rejected."""
        return bool(self.p_value.value < 1 - self.level)

    def blocks(self, style: Style) -> list[Block]:
        """The hypotheses, the statistic and its law, the critical value, p, and the decision."""
        T, critical = one_line(symbol_of(self.statistic, style), style), self.critical.value
        rule = {
            "two-sided": f"|{T}| > {style.number(critical)}",
            "greater": f"{T} > {style.number(critical)}",
            "less": f"{T} < {style.number(-critical)}",
        }[self.tail]
        lines = [
            f"H₀: {self.null}, against Hₐ: {self.alternative}.",
            f"Statistic: {stated(self.statistic, style)}, which follows {self.law} under H₀.",
            f"Critical value: reject at the {percent(1 - self.level)} level if {rule}.",
            f"p-value: {style.p_value(self.p_value.value)}.",
            self.conclusion,
        ]
        return [Bullets(lines)]

    def work(self) -> Work:
        """The steps, and the conclusion."""
        return [self.statistic, self.critical, self.p_value, Paragraph(self.conclusion)]

    @property
    def conclusion(self) -> str:
        """The decision, in a sentence."""
        verb, evidence = ("Reject", "is") if self.rejects else ("Do not reject", "is not enough")
        alpha = percent(1 - self.level)
        return f"{verb} H₀: at the {alpha} level there {evidence} evidence that {self.finding}."


def F_test(sheet: Sheet, statistic: str, df1: str, level: Fraction, *words: str) -> Test:
    """The F test of a statistic on a sheet. `words` are H₀, Hₐ and the finding.

    >>> sheet = Sheet({"F": Fraction(9), "n": 9, "p": 4})
    >>> F_test(sheet, "F", "df_regression", Fraction(95, 100), "", "", "").law
    'F(3, 5)'
    """
    test = sheet.given(sheet.about, {"F_observed": statistic, "df1": df1}, level=level)
    null, alternative, finding = words
    law = f"F({test['df1']}, {test['df_error']})"
    found = test.find(statistic), law, test.find("F_critical"), test.find("p_F")
    return Test(null, alternative, finding, *found, level)
