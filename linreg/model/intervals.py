"""Confidence intervals for coefficients, for combinations c′β, and for σ²."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from linreg.algebra import Real, Vector, sqrt
from linreg.errors import ModelError
from linreg.formulas.sheet import Known, Sheet
from linreg.model.estimates import Estimates, Level, as_level
from linreg.model.families import Family
from linreg.model.sentences import combination
from linreg.render import Block, Heading, Paragraph, Result, Style, Table, Work
from linreg.render.style import percent


class Row(NamedTuple):
    name: str
    estimate: Real
    se: Real | None
    lower: Real | None
    upper: Real | None


class Intervals(Result):
    """A family of intervals. Each target is a coefficient's position, or the weights c.

    >>> import linreg
    >>> print(linreg.lm("demand ~ education", "product").confint(0.96, only=["education"]))
    96% confidence intervals: demand ~ education
    ...
    education    13.012       4.1020  2.6885  23.336
    """

    def __init__(
        self,
        estimates: Estimates,
        targets: Sequence[int | Vector],
        level: Level = 0.95,
        adjust: str = "none",
        side: str = "both",
    ) -> None:
        if not targets:
            raise ModelError("Name at least one coefficient or combination, such as beta1 - beta2.")
        self.estimates, self.exact = estimates, estimates.exact
        # Any number of combinations span at most p dimensions.
        joint = "scheffe" if len(targets) <= len(estimates.names) else "working_hotelling"
        self.family = Family(estimates, len(targets), level, adjust, side, joint)
        self.rows: list[Row] = []
        self.sheets: list[Sheet] = []
        self.steps: list[Known] = []
        for target in targets:
            self._add(target)

    def _add(self, target: int | Vector) -> None:
        names = self.estimates.names
        if isinstance(target, Vector) and [w for w in target if w] == [1]:  # one coefficient
            target = list(target.numerators).index(1)
        if isinstance(target, int):
            name, interval, roles = names[target], "interval_bj", {"estimate": "b_j", "se": "se_bj"}
            sheet = self.family.sheet.given(f"for {name}", j=target)
        else:
            name = combination(zip(target, names), Style())
            interval, roles = "interval_cb", {"estimate": "cb", "se": "se_cb"}
            sheet = self.family.sheet.given(f"for {name}", c=target)
        sheet.known.update(self.estimates.known.get(name, {}))
        estimate, limits = sheet.find(roles["estimate"]), self.family.limits(sheet, interval, roles)
        self.rows.append(Row(name, estimate.value, limits.se, limits.lower, limits.upper))
        self.sheets.append(sheet)
        self.steps.append(limits.step or estimate)

    def data(self) -> Mapping[str, Any]:
        return {
            "rows": [row._asdict() for row in self.rows],
            "level": self.family.level,
            "multipliers": self.family.multipliers,
            "notes": self.estimates.notes,
        }

    def blocks(self, style: Style) -> Iterable[Block]:
        yield Heading(
            f"{percent(self.family.level)} confidence intervals: {self.estimates.title}", 1
        )
        rows = [[row.name, *map(style.number, row[1:])] for row in self.rows]
        yield Table(["Coefficient", "Estimate", "Std. error", "Lower", "Upper"], rows)
        yield from self.family.blocks(style, f"these {len(rows)}")
        yield from map(Paragraph, self.estimates.notes)

    def work(self, style: Style) -> Work:
        for row, step in zip(self.rows, self.steps):
            yield step
            if row.se is not None:
                where = between(row.lower, row.upper, style)
                level = percent(self.family.level)
                yield Paragraph(
                    f"With {level} confidence, the true value for {row.name} is {where}."
                )


def between(lower: Real | None, upper: Real | None, style: Style) -> str:
    """An interval in words.

    >>> between(1, 2, Style()), between(1, inf, Style())
    ('between 1 and 2', 'at least 1')
    """
    low, high = style.number(lower), style.number(upper)
    if upper == inf or lower == -inf:
        return f"at least {low}" if upper == inf else f"at most {high}"
    return f"between {low} and {high}"


class VarianceInterval(Result):
    """The interval for σ², and so for σ, from SSE/σ² ~ χ²(n − p).

    >>> import linreg
    >>> print(linreg.lm("demand ~ education", "product").variance_interval())
    95% confidence interval for the error variance: demand ~ education
    ...
    σ²    74.971  32.774  310.55
    σ     8.6586  5.7248  17.623...
    """

    def __init__(self, estimates: Estimates, level: Level = 0.95) -> None:
        if estimates.obstacle:
            raise ModelError(estimates.obstacle)
        self.estimates, self.exact, self.level = estimates, estimates.exact, as_level(level)
        self.sheet = estimates.sheet.given(level=self.level)
        self.steps = [self.sheet.find(name) for name in ("MSE", "sigma2_lower", "sigma2_upper")]
        self.estimate, self.lower, self.upper = (step.value for step in self.steps)

    def data(self) -> Mapping[str, Any]:
        figures = {"estimate": self.estimate, "lower": self.lower, "upper": self.upper}
        return {**figures, "level": self.level, "notes": self.estimates.notes}

    def blocks(self, style: Style) -> Iterable[Block]:
        title = f"confidence interval for the error variance: {self.estimates.title}"
        yield Heading(f"{percent(self.level)} {title}", 1)
        values = [step.value for step in self.steps]
        rows = [["σ²", *map(style.number, values)], ["σ", *(style.number(sqrt(x)) for x in values)]]
        yield Table(["", "Estimate", "Lower", "Upper"], rows)
        law = f"SSE/σ² ~ χ²({self.sheet['df_error']})"
        yield Paragraph(f"This rests on {law}, which leans heavily on the errors being normal.")
        yield from map(Paragraph, self.estimates.notes)

    def work(self, style: Style) -> Work:
        yield from self.steps
        where, response = between(self.lower, self.upper, style), self.estimates.response
        yield Paragraph(
            f"With {percent(self.level)} confidence, the error variance of {response} is {where}."
        )
