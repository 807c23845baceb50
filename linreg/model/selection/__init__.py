"""All subsets of a model's terms, compared by adjusted R², Cp, AIC, BIC and PRESS."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from linreg.algebra import Rational, Real
from linreg.algebra.span import Span
from linreg.errors import LimitError, LinregError
from linreg.formulas import anova, likelihood, origin, selection
from linreg.formulas.sheet import Sheet
from linreg.model.diagnostics.influence import is_exact_fit
from linreg.model.fit import Fit
from linreg.model.selection.subsets import spans_of
from linreg.render import Block, Heading, Paragraph, Result, Style, Table, Work
from linreg.render.style import counted
from linreg.render.symbols import plain

MOST_LISTED = 64  # subsets; of more, only the best few of each size are listed
BEST_FEW = 3
NO_ROOM = 1e-20  # with rounded columns, a smaller 1 − hᵢᵢ is what rounding leaves of 0
CRITERIA = {
    "hat": ["R2_adj", "Cp", "AIC", "BIC", "PRESS"],
    "kutner": ["R2_adj", "Cp", "AIC_kutner", "SBC_kutner", "PRESS"],
}
RANKED = dict.fromkeys(CRITERIA["hat"] + CRITERIA["kutner"])


class Candidate(NamedTuple):
    """One subset. What is undefined is None."""

    terms: list[str]
    p: int
    SSE: Rational
    PRESS: float | None
    R2: Rational | None = None
    R2_adj: Rational | None = None
    Cp: Rational | None = None
    AIC: float | None = None
    BIC: float | None = None
    AIC_kutner: float | None = None
    SBC_kutner: float | None = None

    @property
    def label(self) -> str:
        """Its terms, as on the right of a formula."""
        return " + ".join(self.terms) or ("(intercept only)" if self.p else "(nothing)")


class Selection(Result):
    """What `linreg select` prints. `top` is how many subsets of each size to list.

    `rows` go from no terms up. `best` has the winner by each criterion; a tie goes to the first.

    >>> import linreg
    >>> linreg.lm("demand ~ .", "product").select().best["Cp"].terms
    ['education', 'income']
    """

    def __init__(self, fit: Fit, top: int | None = None) -> None:
        if top is not None and (not isinstance(top, int) or top < 1):
            raise LinregError(f"top must be a whole number from 1 up, not {top!r:.40}.")
        self.fit, self.exact, self.top = fit, fit.exact, top
        try:
            fitted = {at: self._fitted(at, span) for at, span in spans_of(fit.design)}
        except OverflowError:
            raise LimitError("PRESS is beyond 1e308. Change the data's units.") from None
        by_size = [fitted[at] for at in sorted(fitted, key=len)]
        self.largest = by_size[-1]
        self.rows = [self._judged(row) for row in by_size]
        self.best = {name: row for name in RANKED if (row := self._best(name))}
        self.notes = [*fit.notes, *self._remarks()]

    def _fitted(self, subset: tuple[int, ...], span: Span) -> Candidate:
        design, PRESS = self.fit.design, None
        if span.least_room() > NO_ROOM * any(design.rounded):
            PRESS = math.hypot(*span.deleted_residuals(design.y)) ** 2
        terms = [design.terms[j].label for j in subset]
        return Candidate(terms, span.rank, span.SSE(design.y), PRESS)

    def _judged(self, row: Candidate) -> Candidate:
        """The row with its criteria. Every R² is a share of the whole model's total."""
        fit, n, p, SSE = self.fit, self.fit.n, row.p, row.SSE
        found: dict[str, Any] = {}
        if "R2" not in fit.undefined:
            found["R2"] = anova.R2_from_SSE(SSE, fit.SST)
            adjusted = anova.R2_adj if fit.centred else origin.R2_adj_uncentred
            found["R2_adj"] = adjusted(SSE, fit.SST, n, p) if p < n else None
        if not fit.obstacle:
            found["Cp"] = selection.Cp(SSE, self.largest.SSE, n - fit.p, n, p)
        if not (fit.obstacle and is_exact_fit(fit, SSE)):
            log_L = likelihood.max_log_likelihood(n, likelihood.sigma2_ML(SSE, n))
            found["AIC"], found["BIC"] = selection.AIC(log_L, p), selection.BIC(log_L, n, p)
            found["AIC_kutner"] = selection.AIC_kutner(SSE, n, p)
            found["SBC_kutner"] = selection.SBC_kutner(SSE, n, p)
        return row._replace(**found)

    def _best(self, name: str) -> Candidate | None:
        defined = [row for row in self.rows if getattr(row, name) is not None]
        if name.startswith(("AIC", "BIC", "SBC")) and len(defined) < len(self.rows):
            return None  # an exact fit has an endless likelihood
        best = max if name == "R2_adj" else min
        return best(defined, key=lambda row: getattr(row, name), default=None)

    def _remarks(self) -> Iterator[str]:
        fit = self.fit
        if fit.obstacle:
            yield "So Cp is undefined, and so are AIC and BIC for each subset that fits exactly."
        if lacking := sum(row.PRESS is None for row in self.rows):
            yield (
                f"PRESS is undefined for {counted(lacking, 'subset')} in which a row has leverage "
                "1: the other rows cannot predict it."
            )
        if not fit.design.intercept:
            about = "the mean, as for the whole model" if fit.centred else "zero (uncentred)"
            yield f"No subset has an intercept. Every R² is taken about {about}."

    def data(self) -> Mapping[str, Any]:
        return {
            "n": self.fit.n,
            "rows": [row._asdict() for row in self.rows],
            "best": {name: row.terms for name, row in self.best.items()},
            "notes": self.notes,
        }

    def blocks(self, style: Style) -> Iterable[Block]:
        criteria = CRITERIA[style.notation]
        head = {name: plain(style.symbol(name)) for name in ["SSE", "R2", *criteria]}
        yield Heading(f"All subsets: {self.fit.model}", 1)
        size = f"{counted(len(self.rows), 'subset')} of the terms"
        yield Paragraph(f"{size}, each fitted to the same {counted(self.fit.n, 'row')}.")
        if winners := self._winners(style):
            yield Table(
                ["Best by", "Terms"],
                [[", ".join(map(head.__getitem__, names)), row.label] for row, names in winners],
                words=(0, 1),
            )
        listed = self._listed()
        if len(listed) < len(self.rows):
            yield Paragraph(
                f"Listed: the winners, and the {self.top or BEST_FEW} with the least SSE for each "
                "number of terms. --top lists more."
            )

        def cell(row: Candidate, name: str) -> str:
            value: Real | None = getattr(row, name)
            return "*" * (self.best.get(name) is row) + style.number(value)

        cells = [[row.label, str(row.p), *(cell(row, name) for name in head)] for row in listed]
        yield Table(["Terms", "p", *head.values()], cells)
        kutner = style.pick("", " AIC and SBC are Kutner's, which differ from R's by a constant.")
        yield Paragraph(
            f"* marks the largest {head['R2_adj']}, and the smallest of each other criterion. "
            f"A model with no bias has {head['Cp']} near p.{kutner} Tests and intervals for a "
            "model chosen in this way overstate the evidence for it."
        )
        yield from map(Paragraph, self.notes)

    def _winners(self, style: Style) -> list[tuple[Candidate, list[str]]]:
        won = [
            (row, [name for name in CRITERIA[style.notation] if self.best.get(name) is row])
            for row in self.rows
        ]
        return [(row, names) for row, names in won if names]

    def _listed(self) -> list[Candidate]:
        if self.top is None and len(self.rows) <= MOST_LISTED:
            return self.rows
        kept = list(self.best.values())
        for size in range(len(self.largest.terms) + 1):
            alike = (row for row in self.rows if len(row.terms) == size)
            kept += sorted(alike, key=lambda row: row.SSE)[: self.top or BEST_FEW]
        chosen = set(map(id, kept))
        return [row for row in self.rows if id(row) in chosen]

    def work(self, style: Style) -> Work:
        yield Paragraph(
            f"{style.pick('L', 'F')} is the whole model. `linreg diagnose --steps` on any subset "
            "works out its PRESS."
        )
        fit = self.fit
        whole = {"n": fit.n, "SSE_L": self.largest.SSE, "df_L": fit.n - fit.p}
        whole[fit.sheet.find("SST").quantity] = fit.SST
        for row, _ in self._winners(style):
            sheet = Sheet({**whole, "p": row.p, "SSE": row.SSE}, roles=fit.sheet.roles)
            yield Heading(row.label)
            yield Paragraph(f"Least squares gives SSE = {style.number(row.SSE)}, with p = {row.p}.")
            names = CRITERIA[style.notation][:-1]  # all but PRESS
            yield from (sheet.find(name) for name in names if getattr(row, name) is not None)
