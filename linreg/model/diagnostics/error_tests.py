"""The four tests of a fit's errors, as a table, as data and as steps."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from linreg.algebra import Rational, Real
from linreg.formulas.sheet import Sheet
from linreg.model.diagnostics import assumptions
from linreg.model.fit import Fit
from linreg.model.sentences import stated
from linreg.render import Heading, Paragraph, Style, Work

Found = TypeVar("Found")


class Check(NamedTuple):
    """A test of one assumption, as a line of the table."""

    key: str
    assumption: str
    test: str
    statistic: Real
    law: str
    p_value: float | None


class ErrorTests:
    """Lack of fit, Breusch-Pagan, Shapiro-Wilk and Durbin-Watson. `notes` explain any left out.

    >>> import linreg
    >>> [check.key for check in ErrorTests(linreg.lm("demand ~ .", "product")).checks(Style())]
    ['spread', 'shape', 'order']
    """

    def __init__(self, fit: Fit) -> None:
        self.notes: list[str] = []
        tested = not fit.obstacle
        self._form = self._defined(assumptions.form(fit)) if tested else None
        self._spread = self._defined(assumptions.spread(fit)) if tested else None
        self.shapiro = self._defined(assumptions.shape(fit)) if tested else None
        self._order = assumptions.order(fit) if tested else None
        self.durbin_watson: Rational | None = self._order["durbin_watson"] if self._order else None

    def _defined(self, found: Found | str) -> Found | None:
        if isinstance(found, str):
            self.notes.append(found)
            return None
        return found

    def _breusch_pagan(self, statistic: str) -> Sheet | None:
        return self._spread and self._spread.given(roles={"chi2_observed": statistic})

    def checks(self, style: Style) -> Iterator[Check]:
        """The tests that are defined, with Kutner's Breusch-Pagan statistic in his notation."""
        if form := self._form:
            law = f"F({form['df1']}, {form['df_error']})"
            yield Check(
                "form", "Form of the mean", "Lack of fit", form["F_observed"], law, form["p_F"]
            )
        if test := self._breusch_pagan(style.pick("breusch_pagan", "breusch_pagan_kutner")):
            name = f"Breusch-Pagan ({style.pick('Koenker', 'Kutner')}'s)"
            figures = test["chi2_observed"], f"χ²({test['df1']})", test["p_chi2"]
            yield Check("spread", "Constant variance", name, *figures)
        if shapiro := self.shapiro:
            yield Check("shape", "Normal errors", "Shapiro-Wilk", shapiro.W, "", shapiro.p_value)
        if self.durbin_watson is not None:
            yield Check(
                "order", "Uncorrelated errors", "Durbin-Watson", self.durbin_watson, "", None
            )

    def breusch_pagan(self, statistic: str) -> dict[str, Any] | None:
        """The test by one of its two statistics."""
        keys = {"statistic": statistic, "df": "df1", "p_value": "p_chi2"}
        return _figures(self._breusch_pagan(statistic), keys)

    def data(self) -> Mapping[str, Any]:
        """The figures, by their JSON keys."""
        lack_of_fit = {"F": "F_lack_of_fit", "df1": "df1", "df2": "df_error", "p_value": "p_F"}
        return {
            "durbin_watson": self.durbin_watson,
            "breusch_pagan": self.breusch_pagan("breusch_pagan"),
            "shapiro": self.shapiro and self.shapiro._asdict(),
            "lack_of_fit": _figures(self._form, lack_of_fit),
        }

    def work(self, style: Style) -> Work:
        """The steps of each test that has a formula."""
        if self._form:
            yield Heading("Lack of fit")
            yield Paragraph(f"The rows fall into c = {self._form['groups']} groups of like rows.")
            yield self._form.find("p_F")
        if test := self._breusch_pagan(style.pick("breusch_pagan", "breusch_pagan_kutner")):
            yield Heading("Constant variance")
            sums = " and ".join(stated(test.find(name), style) for name in ("SSR_e2", "SST_e2"))
            yield Paragraph(f"Regress the squared residuals on X and a constant: {sums}.")
            yield test.find("p_chi2")
        if self._order:
            yield from (Heading("Uncorrelated errors"), self._order.find("durbin_watson"))


def _figures(sheet: Sheet | None, keys: Mapping[str, str]) -> dict[str, Any] | None:
    return None if sheet is None else {key: sheet[quantity] for key, quantity in keys.items()}
