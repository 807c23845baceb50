"""The summary of a fit: coefficients, the overall F test, and R²."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from linreg.errors import listing
from linreg.model.estimates import Level
from linreg.model.fit import Fit
from linreg.model.intervals import Intervals, between
from linreg.model.sentences import F_test, Test, combination, stated
from linreg.notation import name
from linreg.render import Block, Heading, Math, Paragraph, Result, Style, Table, Work
from linreg.render.result import MOST_WORKED
from linreg.render.style import counted, percent


class Summary(Result):
    """What `linreg fit` prints.

    >>> import linreg
    >>> print(linreg.lm("demand ~ education", "product").summary())
    demand ~ education
    ...
    education  13.012  4.1020  3.1722  0.01566  3.3125  22.712...
    """

    def __init__(self, fit: Fit, level: Level, adjust: str, only: Sequence[str] | None) -> None:
        self.fit, self.exact, self.positions = fit, fit.exact, fit.estimates.positions(only)
        self.intervals = Intervals(fit.estimates, self.positions, level, adjust)
        self.level = self.intervals.family.level
        self.sheets = [s.given(s.about, {"t_observed": "t_bj"}) for s in self.intervals.sheets]
        self.coefficients: list[dict[str, Any]] = [
            {
                "name": row.name,
                "estimate": row.estimate,
                "se": row.se,
                "t": None if fit.obstacle else sheet["t_bj"],
                "p_value": None if fit.obstacle else sheet["p_two_sided"],
                "lower": row.lower,
                "upper": row.upper,
            }
            for row, sheet in zip(self.intervals.rows, self.sheets)
        ]
        self.overall = None if fit.F is None else self._overall_test()
        self.notes = [*fit.notes, *self._remarks()]

    def _overall_test(self) -> Test:
        fit = self.fit
        tested = [fit.estimates.beta(j) for j in range(fit.design.intercept, fit.p)]
        null = " = ".join([*(tested if len(tested) < 5 else [tested[0], "⋯", tested[-1]]), "0"])
        alternative = "not all are 0" if len(tested) > 1 else f"{tested[0]} ≠ 0"
        if fit.centred and not fit.design.intercept:
            mean = f"mean {fit.design.response}"
            words = f"{mean} is constant", "it is not", f"{mean} is not the same in every row"
            return F_test(fit.sheet, "F", "df_regression", self.level, *words)
        terms = listing((term.label for term in fit.design.terms), most=6)
        some = f"at least one of {terms}" if len(fit.design.terms) > 1 else terms
        finding = f"{some} helps to explain {fit.design.response}"
        return F_test(fit.sheet, "F", "df_regression", self.level, null, alternative, finding)

    def _remarks(self) -> Iterable[str]:
        fit = self.fit
        if not fit.centred:
            yield "With no intercept, sums of squares, R² and F are uncentred: taken about zero."
        if "MSR" in fit.undefined:
            yield "The model has no predictors, so there is no overall F test."
        if not fit.cholesky.exact:
            yield f"This large model was solved in {fit.cholesky.digits} digits, not exactly."

    def data(self) -> Mapping[str, Any]:
        keys = "n", "p", "SSE", "SSR", "SST", "MSE", "sigma", "R2", "R2_adj", "F"
        return {
            "model": self.fit.model,
            **{key: getattr(self.fit, key) for key in keys},
            "p_value": self.overall and self.overall.p_value.value,
            "centred": self.fit.centred,
            "exact": self.exact,
            "level": self.level,
            "coefficients": self.coefficients,
            "notes": self.notes,
        }

    def blocks(self, style: Style) -> Iterable[Block]:
        fit = self.fit
        yield Heading(fit.model, 1)
        size = f"n = {counted(fit.n, 'row')} of {fit.design.table.source}"
        yield Paragraph(f"Least squares on {size}, with p = {counted(fit.p, 'coefficient')}.")
        if fit.p <= MOST_WORKED:
            yield Paragraph(f"Fitted {fitted_equation(fit, style)}")
        yield from self._coefficients(style)
        yield Heading("Analysis of variance" + " (uncentred)" * (not fit.centred))
        yield self._sums_of_squares(style)
        figures = [
            stated(fit.sheet.find(q), style) for q in self._defined("sigma_hat", "R2", "R2_adj")
        ]
        if figures:
            yield Paragraph(", ".join(figures))
        if self.overall:
            yield Heading("Overall F test")
            yield from self.overall.blocks(style)
        yield from map(Paragraph, self.notes)

    def _defined(self, *quantities: str) -> list[str]:
        return [quantity for quantity in quantities if quantity not in self.fit.undefined]

    def _coefficients(self, style: Style) -> Iterable[Block]:
        level, family = percent(self.level), self.intervals.family
        header = [
            "Coefficient",
            "Estimate",
            "Std. error",
            "t",
            "p-value",
            f"{level} lower",
            "upper",
        ]
        rows = [
            [
                row["name"],
                *(style.number(row[key]) for key in ("estimate", "se", "t")),
                style.p_value(row["p_value"]),
                *(style.number(row[key]) for key in ("lower", "upper")),
            ]
            for row in self.coefficients
        ]
        if self.fit.obstacle:
            yield Table(header[:2], [row[:2] for row in rows])
            return
        yield Table(header, rows)
        beta, df = style.symbol("beta_j"), self.fit.sheet["df_error"]
        rejected = [row["name"] for row in self.coefficients if row["p_value"] < 1 - self.level]
        yield Paragraph(
            f"Each t tests H₀: {beta} = 0 against Hₐ: {beta} ≠ 0 on its own, and follows t({df}) "
            f"under H₀. Reject at the {percent(1 - self.level)} level if |t| > "
            f"{style.number(family.sheet['t_quantile'])}: here for {listing(rejected) or 'none'}."
        )
        if family.adjust != "none":
            yield from family.blocks(style, f"these {counted(family.k, 'interval')}")

    def _sums_of_squares(self, style: Style) -> Table:
        fit = self.fit
        rows = [
            ("Regression", fit.sheet["df_regression"], fit.SSR, fit.MSR),
            ("Error", fit.sheet["df_error"], fit.SSE, fit.MSE),
            ("Total", fit.n - fit.centred, fit.SST, None),
        ]
        cells = [
            [source, *("" if x is None else style.number(x) for x in rest)]
            for source, *rest in rows
        ]
        return Table(["Source", "df", "SS", "MS"], cells)

    def work(self, style: Style) -> Work:
        from linreg.model.meaning import interpretation
        from linreg.render.values import shown

        fit, find = self.fit, self.fit.sheet.find
        yield Heading("The model in matrices")
        yield Paragraph(
            f"The response is {fit.design.response}. The columns of X are {listing(fit.names)}."
        )
        yield from (Math([name(q), shown(fit.sheet[q], style)]) for q in ("X", "y"))
        yield Heading("Solving the normal equations")
        yield from map(find, ["XtX", "Xty", "b"])
        yield Heading("Residuals and the error variance")
        yield from map(find, self._defined("e", "SSE", "MSE", "sigma_hat"))
        if not fit.obstacle:
            yield Heading("Inference for each coefficient")
            yield from (
                find("XtX_inv"),
                self.intervals.family.sheet.find(self.intervals.family.method),
            )
        worked = zip(self.positions, self.sheets, self.intervals.rows, self.intervals.steps)
        for j, sheet, row, interval in list(worked)[: 0 if fit.obstacle else MOST_WORKED]:
            yield from (sheet.find("p_two_sided"), interval)
            verb = "rejected" if sheet["p_two_sided"] < 1 - self.level else "not rejected"
            yield Paragraph(
                f"{interpretation(fit, j, style)} With {percent(self.level)} confidence the true "
                f"value is {between(row.lower, row.upper, style)}. At the "
                f"{percent(1 - self.level)} level, H₀: {fit.estimates.beta(j)} = 0 is {verb}."
            )
        if len(self.positions) > MOST_WORKED and not fit.obstacle:
            yield Paragraph("The other coefficients go the same way. Use --only to see them.")
        yield Heading("How much the model explains")
        yield from map(find, self._defined("SST", "SSR", "R2", "R2_adj"))
        if self.overall:
            yield from self.overall.work()


def fitted_equation(fit: Fit, style: Style) -> str:
    """The equation with the estimates put in.

    >>> import linreg
    >>> fitted_equation(linreg.lm("demand ~ education", "product"), Style(digits=3))
    'demand = 28.8 + 13.0 education'
    """
    names = [""] * fit.design.intercept + fit.names[fit.design.intercept :]
    return f"{fit.design.response} = {combination(zip(fit.b, names), style, zeros=True)}"
