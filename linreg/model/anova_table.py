"""The ANOVA table of one model: an extra sum of squares for each term."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from linreg.data.design import Term
from linreg.model import partial
from linreg.model.estimates import Level, as_level, choice
from linreg.model.fit import Fit
from linreg.model.submodels import Submodels, extra_label, names_of
from linreg.render import Block, Heading, Paragraph, Result, Style, Table, Work

TYPES = {
    "sequential": "Each term comes after those above it, so the rows add up, and order matters.",
    "marginal": "Each term comes after all that do not contain it (Type II); rows need not add up.",
}


class AnovaTable(Result):
    """What `linreg anova` prints for one model.

    >>> import linreg
    >>> table = linreg.lm("demand ~ education + income + urbanization", "product").anova()
    >>> [(row.label, round(row.SS)) for row in table.rows]
    [('education', 754), ('income | education', 325), ('urbanization | education, income', 2)]
    """

    def __init__(self, fit: Fit, type: str, level: Level) -> None:
        self.fit, self.exact, self.level = fit, fit.exact, as_level(level)
        self.type, self.submodels = choice(type, list(TYPES), "type"), Submodels(fit)
        terms = fit.design.terms
        self.rows = [self._gain([term], self._before(term)) for term in terms]
        self.regression = self._gain(terms, [])

    def _before(self, term: Term) -> list[Term]:
        terms = self.fit.design.terms
        if self.type == "sequential":
            return terms[: terms.index(term)]
        return [other for other in terms if other != term and not other.contains(term)]

    def _gain(self, added: Sequence[Term], base: Sequence[Term]) -> partial.Gain:
        after = f" beyond {names_of(base)}" * bool(base)
        finding = f"{names_of(added)} helps to explain {self.fit.design.response}{after}"
        sheet = self.submodels.compare(added, base)
        return partial.gain(self.fit, extra_label(added, base), sheet, self.level, finding)

    def data(self) -> Mapping[str, Any]:
        fit = self.fit
        rows = [
            {
                "term": term.label,
                "df": r.df,
                "SS": r.SS,
                "F": r.F,
                "p_value": r.p_value,
                "R2_partial": r.R2,
            }
            for term, r in zip(fit.design.terms, self.rows)
        ]
        error = {
            "term": "Residuals",
            "df": fit.n - fit.p,
            "SS": fit.SSE,
            "F": None,
            "p_value": None,
        }
        return {"type": self.type, "rows": [*rows, error], "notes": fit.notes}

    def blocks(self, style: Style) -> Iterable[Block]:
        fit, number, total = self.fit, style.number, self.regression.sheet

        def line(source: str, row: partial.Gain) -> list[str]:
            sums = number(row.df), number(row.SS), number(row.sheet["MSR_extra"])
            return [source, *sums, *row.cells(style)]

        blank = [""] * len(partial.HEADER)
        rows = [line("Regression", self.regression)] if self.rows else []
        rows += [line(row.label, row) for row in self.rows]
        rows.append(["Error", number(fit.n - fit.p), number(fit.SSE), number(fit.MSE), *blank])
        whole = "Total" if fit.design.intercept else "Total (uncentred)"
        rows.append([whole, number(total["df_R"]), number(total["SSE_R"]), "", *blank])
        yield Heading(f"{self.type.capitalize()} analysis of variance: {fit.model}", 1)
        yield Table(["Source", "df", "SS", "MS", *partial.HEADER], rows)
        if self.rows:
            yield Paragraph(TYPES[self.type])
            yield from partial.how_tested(fit, self.level, style)
            yield Table(
                ["Share of the remaining error", "Partial R²"],
                [[r.label, number(r.R2)] for r in self.rows],
            )
        if fit.centred and not fit.design.intercept:
            yield Paragraph(
                "With no intercept this table starts from a mean of 0, as R's does. "
                "The overall F of the summary starts from a common mean, and so differs."
            )
        yield from map(Paragraph, fit.notes)

    def work(self, style: Style) -> Work:
        return partial.worked_rows(self.fit, self.rows, style)
