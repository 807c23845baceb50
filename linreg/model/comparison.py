"""A chain of nested models, smallest first."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from linreg.data.design import Design
from linreg.errors import ModelError, listing
from linreg.model import partial
from linreg.model.dependence import spans
from linreg.model.estimates import Level, as_level
from linreg.model.fit import Fit
from linreg.model.submodels import SSE_from, Submodel, comparison
from linreg.notation import call, name
from linreg.render import Block, Bullets, Heading, Paragraph, Result, Style, Table, Work
from linreg.render.symbols import literal


class Chain(Result):
    """What `linreg anova` prints for several models. `rows[i]` is what model i + 1 adds.

    >>> import linreg
    >>> smaller = linreg.lm("demand ~ education", "product")
    >>> round(Chain([smaller, smaller.update(". ~ . + income")]).rows[0].F, 2)
    9.74
    """

    def __init__(self, fits: Sequence[Fit], level: Level = 0.95, remark: str = "") -> None:
        for smaller, larger in pairwise(fits):
            require_nested(smaller, larger)
        self.fits, self.largest, self.level = fits, fits[-1], as_level(level)
        self.exact = all(fit.exact for fit in fits)
        self.models = [_numbered(fit, i) for i, fit in enumerate(fits[:-1], 1)]
        self.models.append(Submodel(fits[-1].sheet.find("SSE"), fits[-1].n - fits[-1].p))
        self.rows = [self._gain(i) for i in range(1, len(fits))]
        same = [
            f"Models {i} and {i + 1} are the same model."
            for i, r in enumerate(self.rows, 1)
            if not r.df
        ]
        self.notes = [*filter(None, [remark]), *same, *self.largest.notes]

    def _gain(self, i: int) -> partial.Gain:
        label = f"model {i + 1} | model {i}"
        sheet = comparison(self.largest, self.models[i - 1], self.models[i], label)
        finding = f"{self.fits[i].model} fits better than {self.fits[i - 1].model}"
        return partial.gain(self.largest, label, sheet, self.level, finding)

    def data(self) -> Mapping[str, Any]:
        rows = [
            {"model": fit.model, "df_error": fit.n - fit.p, "SSE": fit.SSE}
            | {key: getattr(row, key, None) for key in ("df", "SS", "F", "p_value")}
            for fit, row in zip(self.fits, [None, *self.rows])
        ]
        return {"rows": rows, "notes": self.notes}

    def blocks(self, style: Style) -> Iterable[Block]:
        yield Heading("Comparison of nested models", 1)
        yield Bullets([f"Model {i}: {fit.model}" for i, fit in enumerate(self.fits, 1)])
        gains = [
            [style.number(row.df), style.number(row.SS), *row.cells(style)] for row in self.rows
        ]
        rows = [
            [str(i), style.number(fit.n - fit.p), style.number(fit.SSE), *cells]
            for i, (fit, cells) in enumerate(zip(self.fits, [[""] * len(gains[0]), *gains]), 1)
        ]
        yield Table(["Model", "Error df", "SSE", "df", "Extra SS", *partial.HEADER], rows)
        yield from partial.how_tested(self.largest, self.level, style)
        yield from map(Paragraph, self.notes)

    def work(self, style: Style) -> Work:
        yield from (model.SSE for model in self.models[:-1])
        yield Paragraph(f"Model {len(self.fits)}, {self.largest.model}, is the largest.")
        yield from partial.worked_rows(self.largest, self.rows, style)


def anova(*fits: Fit, level: Level = 0.95) -> Result:
    """The partial F tests along a chain of nested fits, or the sequential table of one fit.

    >>> import linreg
    >>> smaller = linreg.lm("demand ~ 1", "product")
    >>> round(anova(smaller, smaller.update(". ~ education")).to_dict()["rows"][1]["F"], 2)
    10.06
    """
    if not fits or not all(isinstance(fit, Fit) for fit in fits):
        raise ModelError("anova takes fits from lm or ols, the smallest model first.")
    return Chain(fits, level) if len(fits) > 1 else fits[0].anova(level=level)


def spacing(fit: Fit, column: str, level: Level) -> Chain:
    """The model against the same one with a numeric column taken as a factor.

    >>> import linreg
    >>> fit = linreg.lm("y ~ g", {"y": [1, 2, 6, 7, 3, 5], "g": [0, 0, 1, 1, 2, 2]})
    >>> spacing(fit, "g", 0.95).largest.model
    'y ~ factor(g)'
    """
    design = fit.design
    g = name(design.table.column(column).name)
    if g not in design.values or not design.table.column(column).is_numeric:
        raise ModelError(
            f"{column} is not a numeric term of {fit.model}, so it assumes no spacing."
        )
    terms = [tuple(call("factor", v) if v == g else v for v in term) for term in design.model.terms]
    remark = (
        f"As a number, {g.text} assumes that each step of 1 moves mean {design.response} by the "
        f"same amount. As a factor, each level has its own mean. H₀ is that they lie on a line."
    )
    return Chain(
        [fit, Fit(Design(design.model._replace(terms=terms), design.table))], level, remark
    )


def require_nested(smaller: Fit, larger: Fit) -> None:
    """Refuse two fits unless they share rows and response, and the larger spans the smaller.

    >>> import linreg
    >>> larger = linreg.lm("demand ~ education + income", "product")
    >>> require_nested(larger.update(". ~ I(education + income)"), larger)
    """
    pair = f"{smaller.model} and {larger.model}"
    if apart := set(smaller.design.rows).symmetric_difference(larger.design.rows):
        raise ModelError(
            f"{pair} use different rows ({smaller.n} and {larger.n}): only one has row "
            f"{listing(sorted(i + 1 for i in apart))}. Leave out rows with missing values first."
        )
    if smaller.y != larger.y:
        raise ModelError(
            f"{pair} differ in their response, so their sums of squares do not compare."
        )
    for title, column, rounded in zip(smaller.names, smaller.X.columns, smaller.design.rounded):
        if not spans(larger.design, larger.cholesky, column, rounded):
            remedy = "Put the smallest first" if smaller.p > larger.p else "Add it to the second"
            raise ModelError(f"{pair} are not nested: the second cannot make {title}. {remedy}.")


def _numbered(fit: Fit, i: int) -> Submodel:
    """A model's SSE in two steps from its sums, named by its place in the chain."""
    sums = {"XtX": fit.XtX, "Xty": fit.Xty, "yty": fit.sheet["yty"]}
    return Submodel(SSE_from(sums, f"SSE({literal(f'model {i}')})", f"of model {i}"), fit.n - fit.p)
