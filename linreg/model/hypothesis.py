"""The test of a general linear hypothesis Cβ = m, and the fit that obeys it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from linreg.formulas.operations import cholesky
from linreg.model.estimates import Estimates, Level, as_level
from linreg.model.restrictions import Restrictions, written
from linreg.model.sentences import F_test, Test, stated
from linreg.notation import name
from linreg.render import Block, Heading, Math, Paragraph, Result, Style, Table, Work

# For each tail: the signs of H₀ and Hₐ, the critical value, and the p-value.
TAILS = {
    "two-sided": ("=", "≠", "t_quantile", "p_two_sided"),
    "greater": ("≤", ">", "t_one_sided", "p_greater"),
    "less": ("≥", "<", "t_one_sided", "p_less"),
}
T_ROLES = {"t_observed": "t_cb"}


class HypothesisTest(Result):
    """One restriction is tested by t, and several by F.

    >>> import linreg
    >>> test = linreg.lm("demand ~ .", "product").test("income = urbanization = 0").to_dict()
    >>> round(test["Q"], 1), round(test["F"], 2)
    (326.9, 4.13)
    """

    def __init__(self, estimates: Estimates, restrictions: Restrictions, level: Level) -> None:
        self.estimates, self.restrictions, self.level = estimates, restrictions, as_level(level)
        C, m, _ = restrictions
        self.sheet = sheet = estimates.sheet.given(C=C, m=m)
        self.exact = estimates.exact and ("CVCt" not in sheet or cholesky(sheet["CVCt"]).exact)
        self.test = (
            None if estimates.obstacle else self._t_test() if len(C) == 1 else self._F_test()
        )

    def _written(self, sign: str, names: Sequence[str] | None = None, joint: str = " and ") -> str:
        C, m, _ = self.restrictions
        names = names or [self.estimates.beta(j) for j in range(C.shape[1])]
        return joint.join(written(c, names, sign, side) for c, side in zip(C, m))

    @property
    def _own_names(self) -> list[str]:
        return [f"β[{name}]" for name in self.estimates.names]

    def _t_test(self) -> Test:
        C, m, tail = self.restrictions
        null, alternative, critical, p_value = TAILS[tail]
        sheet = self.sheet.given(roles=T_ROLES, c=C[0], null=m[0], level=self.level)
        words = (
            self._written(null),
            self._written(alternative),
            self._written(alternative, self._own_names),
        )
        statistic, law = sheet.find("t_cb"), f"t({sheet['df_error']})"
        return Test(
            *words, statistic, law, sheet.find(critical), sheet.find(p_value), self.level, tail
        )

    def _F_test(self) -> Test:
        finding = self._written("≠", self._own_names, " or ")
        words = self._written("="), self._written("≠", joint=" or "), finding
        return F_test(self.sheet, "F_hypothesis", "rank_C", self.level, *words)

    def _if_known(self, quantity: str) -> Any:
        return self.sheet.find(quantity).value if quantity in self.sheet else None

    def data(self) -> Mapping[str, Any]:
        test, single = self.test, len(self.restrictions.C) == 1
        return {
            "F": test and self.sheet["F_hypothesis"],
            "df1": self.sheet["rank_C"],
            "df2": self.sheet["df_error"],
            "p_value": test and test.p_value.value,
            **({"t": test and test.statistic.value} if single else {}),
            "alternative": self.restrictions.tail,
            "critical": test and test.critical.value * (-1 if test.tail == "less" else 1),
            "reject": test and test.rejects,
            "Q": self._if_known("Q"),
            "restricted": {"b": self._if_known("b_R"), "SSE": self._if_known("SSE_R")},
            "notes": self.estimates.notes,
        }

    def blocks(self, style: Style) -> Iterable[Block]:
        sheet, estimates = self.sheet, self.estimates
        yield Heading(f"Test of a linear hypothesis: {estimates.title}", 1)
        if self.test:
            yield from self.test.blocks(style)
        if self.test and len(self.restrictions.C) == 1:
            F = stated(sheet.find("F_hypothesis"), style)
            yield Paragraph(
                f"Its square, {F}, gives the two-sided test on F(1, {sheet['df_error']})."
            )
        if "b_R" in sheet:
            yield Heading(f"The restricted fit, with {self._written('=')}")
            pairs = enumerate(zip(estimates.names, sheet["b"], sheet["b_R"]))
            rows = [[own, estimates.beta(j), *map(style.number, b)] for j, (own, *b) in pairs]
            yield Table(["Coefficient", "", "Estimate", "Restricted"], rows, words=(0, 1))
        if "SSE_R" in sheet:
            Q, SSE_R, SSE = (stated(sheet.find(q), style) for q in ("Q", "SSE_R", "SSE"))
            yield Paragraph(f"The restrictions raise {SSE} by {Q}, to {SSE_R}.")
        yield from map(Paragraph, estimates.notes)

    def work(self, style: Style) -> Work:
        from linreg.render.values import shown

        C, m, _ = self.restrictions
        known = [
            self.sheet.find(q) for q in ("b", "MSE", "XtX_inv") if q in self.sheet and self.test
        ]
        yield from known
        yield Paragraph(f"The restrictions {self._written('=')} are Cβ = m, with:")
        yield from (Math([name("C"), shown(C, style)]), Math([name("m"), shown(m, style)]))
        yield from (self.sheet.find(q) for q in ("Q", "b_R", "SSE_R") if q in self.sheet)
        if self.test:
            yield self.sheet.find("F_hypothesis")
            yield from self.test.work()
