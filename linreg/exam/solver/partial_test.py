"""Results for when the givens hold less than the model's own results need."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from linreg.model.estimates import Estimates
from linreg.model.sentences import F_test, stated
from linreg.render import Block, Heading, Paragraph, Result, Style


class Unanswered(Result):
    """A result whose figures are all missing. The notes say why."""

    def __init__(self, figures: Mapping[str, None]) -> None:
        self.figures = figures

    def data(self) -> Mapping[str, Any]:
        return self.figures

    def blocks(self, style: Style) -> Iterable[Block]:
        return ()


class PartialTest(Result):
    """A test with no C to show, or no sign for its t, or not all of its figures.

    >>> import linreg
    >>> linreg.solve("SSE(R) = 60, df(R) = 12, SSE(L) = 40, df(L) = 10", "test").to_dict()
    {'answers': [{'F': 2.5, 'df1': 2, 'df2': 10, 'p_value': 0.13...
    """

    def __init__(self, estimates: Estimates, level: Fraction, single: bool) -> None:
        self.sheet, self.title, self.single = estimates.sheet, estimates.title, single
        null = "the reduced model holds" if self.title == "the model" else self.title
        words = null, "not so", f"it is false that {null}"
        can = not estimates.obstacle
        self.test = F_test(self.sheet, "F_hypothesis", "rank_C", level, *words) if can else None

    def data(self) -> Mapping[str, Any]:
        keys = {"F": "F_hypothesis", "df1": "rank_C", "df2": "df_error"} | {"t": "t_cb"}
        figures = {key: self.sheet[q] if q in self.sheet else None for key, q in keys.items()}
        t, p_value = figures.pop("t"), self.test and self.test.p_value.value
        return {**figures, "p_value": p_value, **({"t": t} if self.single else {})}

    def blocks(self, style: Style) -> Iterable[Block]:
        yield Heading(f"Test of a linear hypothesis: {self.title}", 1)
        if self.test:
            yield from self.test.blocks(style)
        else:
            found = [
                stated(self.sheet.find(q), style)
                for q in ("t_cb", "F_hypothesis")
                if q in self.sheet
            ]
            yield Paragraph(
                "".join(f"{text}. " for text in found) + "The p-value is not determined."
            )
