"""The diagnostics of a fit, led by what deserves attention."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from linreg.algebra import Rational, Real
from linreg.distributions.shapiro import normal_scores
from linreg.errors import LimitError, ModelError, listing
from linreg.formulas.sheet import Known
from linreg.model.diagnostics import assumptions, influence
from linreg.model.diagnostics.error_tests import ErrorTests
from linreg.model.diagnostics.findings import cutoffs_for, findings
from linreg.model.diagnostics.influence import Row
from linreg.model.estimates import Level, as_level
from linreg.model.fit import Fit
from linreg.model.sentences import stated
from linreg.render import Block, Bullets, Heading, Math, Paragraph, Result, Style, Table, Work
from linreg.render.naming import symbol_of
from linreg.render.result import MOST_WORKED
from linreg.render.style import counted
from linreg.render.values import shown

MOST_LISTED = 100  # rows; of a longer table, only the most influential are listed
MOST_INFLUENTIAL = 20


class Diagnostics(Result):
    """What `linreg diagnose` prints. `only` are the row numbers to list and to work, or "all".

    `rows` has a `Row` for each row used, `cutoffs` the sizes that the rules flag, and `flagged`
    the rows past each of them, the largest first.

    >>> import linreg
    >>> found = linreg.lm("demand ~ .", "product").diagnose()
    >>> round(found.PRESS, 1), [row.row for row in found.flagged["deleted"]]
    (574.6, [8])
    """

    def __init__(self, fit: Fit, level: Level, only: Sequence[int] | str | None = None) -> None:
        self.fit, self.exact, self.level = fit, fit.exact, as_level(level)
        self.row_numbers = [at + 1 for at in fit.design.rows]
        self.chosen = None if only is None else self._positions(only)
        self.cutoffs = cutoffs_for(fit.n, fit.p, self.level)
        try:
            self.rows = influence.rows_of(fit)
            self.tests = ErrorTests(fit)
        except OverflowError:
            raise LimitError("A result is beyond 1e308. Change the data's units.") from None
        self.notes = [*fit.notes, *self._remarks(), *self.tests.notes]
        self._sheet = influence.starting_point(fit)
        self._collinearity = assumptions.collinearity(fit)
        self.vif: dict[str, Rational] = {x: s["VIF"] for x, s in self._collinearity.items()}

    def _positions(self, only: Sequence[int] | str) -> list[int]:
        if isinstance(only, str) and only == "all":
            return list(range(self.fit.n))
        words = only.split(",") if isinstance(only, str) else map(str, only)
        places = {str(number): i for i, number in enumerate(self.row_numbers)}
        try:
            return list(dict.fromkeys(places[word.strip()] for word in words))
        except KeyError as word:
            raise ModelError(
                f"The fit has no row {word!s:.40}. Give all, or some of {listing(places)}."
            ) from None

    def _remarks(self) -> Iterator[str]:
        fit = self.fit
        if lone := [row.row for row in self.rows if row.deleted_residual is None]:
            yield (
                f"The leverage is 1 in row{'s' * (len(lone) > 1)} {listing(lone)}. The fit passes "
                "through such a row whatever its response, and the other rows cannot predict it, "
                "so its studentized and deleted residuals, its influence and PRESS are undefined."
            )
        if fit.n - fit.p == 1 and not fit.obstacle:
            yield (
                "With one error degree of freedom, none is left when a row is deleted, so tᵢ and "
                "DFFITS are undefined. X alone fixes the residuals' pattern: the tests say nothing."
            )
        if endless := [row.row for row in self.rows if row.deleted in (math.inf, -math.inf)]:
            yield f"Without row {listing(endless)} the fit is exact, so its tᵢ is infinite."
        if not fit.design.intercept:
            yield "With no intercept, each VIF is uncentred: taken about zero."

    @cached_property
    def flagged(self) -> dict[str, list[Row]]:
        """The rows past the cut-off for `deleted`, `cooks`, `dffits` and `leverage`."""

        def past(key: str) -> list[Row]:
            # A figure that equals its cut-off must not pass it by rounding.
            cutoff = float(getattr(self.cutoffs, key) or math.inf) * (1 + 1e-12)
            rows = [row for row in self.rows if abs(getattr(row, key) or 0) > cutoff]
            return sorted(rows, key=lambda row: -abs(getattr(row, key)))

        return {key: past(key) for key in ("deleted", "cooks", "dffits", "leverage")}

    @cached_property
    def normal_scores(self) -> list[float | None]:
        """For a Q-Q plot, the normal score of each row's studentized residual, if it has one."""
        ranked = sorted(
            (r.studentized, i) for i, r in enumerate(self.rows) if r.studentized is not None
        )
        scores = {i: score for (_, i), score in zip(ranked, normal_scores(len(ranked)))}
        return [scores.get(i) for i in range(self.fit.n)]

    def studentized_at(self, cooks: Real, leverage: Real) -> float:
        """The |rᵢ| at which Cook's distance, rᵢ²/p × hᵢᵢ/(1 − hᵢᵢ), has this value.

        >>> import linreg
        >>> linreg.lm("demand ~ .", "product").diagnose().studentized_at(cooks=1, leverage=0.5)
        2.0
        """
        return math.sqrt(cooks * self.fit.p * (1 - leverage) / leverage) if leverage else math.inf

    @cached_property
    def _press(self) -> Known | None:
        d = influence.deleted_residuals(self.rows)
        return None if d is None else influence.press(d, influence.is_small(self.fit))

    @property
    def PRESS(self) -> Real | None:
        """The prediction sum of squares."""
        return None if self._press is None else self._press.value

    def _criterion(self, name: str) -> float | None:
        return None if self.fit.obstacle else self._sheet[name]

    def _criteria(self, style: Style) -> list[Known]:
        names = style.pick("AIC BIC", "AIC_kutner SBC_kutner").split() * (not self.fit.obstacle)
        return [*filter(None, [self._press]), *map(self._sheet.find, names)]

    def data(self) -> Mapping[str, Any]:
        return {
            "rows": [row._asdict() for row in self.rows],
            "vif": self.vif,
            "PRESS": self.PRESS,
            "AIC": self._criterion("AIC"),
            "BIC": self._criterion("BIC"),
            **self.tests.data(),
            "kutner": {
                "AIC": self._criterion("AIC_kutner"),
                "SBC": self._criterion("SBC_kutner"),
                "breusch_pagan": self.tests.breusch_pagan("breusch_pagan_kutner"),
            },
            "cutoffs": self.cutoffs._asdict(),
            "flagged": {key: [row.row for row in rows] for key, rows in self.flagged.items()},
            "findings": list(findings(self, Style())),
            "notes": self.notes,
        }

    def blocks(self, style: Style) -> Iterable[Block]:
        number = style.number
        yield Heading(f"Diagnostics: {self.fit.model}", 1)
        yield Heading("What deserves attention")
        if found := list(findings(self, style)):
            yield Bullets(found)
            yield Paragraph("A flag is a reason to look, and not a reason to delete a row.")
        else:
            yield Paragraph("Nothing is flagged. That does not show that the model is right.")
        yield from map(Paragraph, self.notes)
        if checks := list(self.tests.checks(style)):
            yield Heading("Tests of the assumptions")
            yield Table(
                ["Assumption", "Test", "Statistic", "Under H₀", "p-value"],
                [
                    [c.assumption, c.test, number(c.statistic), c.law, style.p_value(c.p_value)]
                    for c in checks
                ],
                words=(0, 1, 3),
            )
        if len(self.vif) > 1:
            yield Heading("Collinearity")
            yield Table(["Coefficient", "VIF"], [[x, number(v)] for x, v in self.vif.items()])
        if criteria := self._criteria(style):
            yield Heading("For comparing models")
            whose = style.pick("", " (Kutner's, which differ from R's by a constant)")
            yield Paragraph(
                ", ".join(stated(c, style) for c in criteria) + whose * (len(criteria) > 1)
            )
        yield Heading("Rows")
        yield from self._table(style)

    def _by_influence(self) -> list[int]:
        return sorted(range(self.fit.n), key=lambda i: -(self.rows[i].cooks or 0))

    def _table(self, style: Style) -> Iterator[Block]:
        listed = self.chosen or range(self.fit.n)
        if not self.chosen and self.fit.n > MOST_LISTED:
            listed = self._by_influence()[:MOST_INFLUENTIAL]
            yield Paragraph(
                f"The {len(listed)} of {counted(self.fit.n, 'row')} with the largest Cook's "
                "distance. --rows all lists every one."
            )
        heads = {"fitted": "Fitted", "residual": "eᵢ", "leverage": "hᵢᵢ", "studentized": "rᵢ"}
        heads |= {"deleted_residual": "dᵢ"} if style.notation == "kutner" else {}
        heads |= {"deleted": "tᵢ", "cooks": "Dᵢ", "dffits": "DFFITS"}
        rows = (self.rows[i] for i in listed)
        cells = [[str(r.row), *(style.number(getattr(r, key)) for key in heads)] for r in rows]
        yield Table(["Row", *heads.values()], cells, words=())
        kutner = style.pick("", "dᵢ: Kutner's deleted residual, eᵢ/(1 − hᵢᵢ). ")
        yield Paragraph(
            f"eᵢ: residual. hᵢᵢ: leverage. rᵢ: studentized residual (R's rstandard). {kutner}"
            "tᵢ: studentized deleted residual (R's rstudent). Dᵢ: Cook's distance."
        )

    def work(self, style: Style) -> Work:
        fit = self.fit
        yield Heading("From the fit")
        for known in map(fit.sheet.find, ["XtX_inv", "e", "SSE", *["MSE"] * (not fit.obstacle)]):
            yield Math([symbol_of(known, style), shown(known.value, style)])
        for i in (self.chosen or self._by_influence()[:1])[:MOST_WORKED]:
            chosen = "" if self.chosen else ", the most influential (--rows chooses others)"
            yield Heading(f"Row {self.rows[i].row}{chosen}")
            yield from influence.steps_of(fit, i, self.rows[i])
        if self.cutoffs.deleted and not fit.obstacle:
            yield fit.sheet.given(level=self.level).find("outlier_critical")
        if len(self.vif) > 1:
            yield Heading("Collinearity")
            yield from (s.find("VIF") for s in list(self._collinearity.values())[:MOST_WORKED])
        yield from self.tests.work(style)
        if criteria := self._criteria(style):
            yield Heading("For comparing models")
            yield from criteria
