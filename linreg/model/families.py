"""A family of k intervals: which multiplier it uses, and how the others compare."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from linreg.algebra import Real
from linreg.errors import ModelError
from linreg.formulas.sheet import Known, Sheet
from linreg.model.estimates import Estimates, Level, as_level, choice
from linreg.render import Block, Paragraph, Style, Table
from linreg.render.style import percent

ADJUSTMENTS = ("none", "bonferroni", "scheffe", "working-hotelling")
SIDES = ("both", "lower", "upper")
METHODS = {
    "t_quantile": "t, for each alone",
    "t_one_sided": "t, for each alone",
    "bonferroni": "Bonferroni",
    "bonferroni_one_sided": "Bonferroni",
    "working_hotelling": "Working-Hotelling",
    "scheffe": "Scheffé",
}


class Limits(NamedTuple):
    """An interval, and the step that gave it. An open side is infinite."""

    se: Real | None = None
    lower: Real | None = None
    upper: Real | None = None
    step: Known | None = None

    def data(self) -> dict[str, Real | None]:
        """Its figures, by their JSON keys."""
        return {"se": self.se, "lower": self.lower, "upper": self.upper}


class Family:
    """k intervals at one level. `joint` is the multiplier that `adjust="scheffe"` stands for.

    >>> estimates = Estimates(Sheet({"n": 12, "p": 2}), [])
    >>> round(Family(estimates, 2, "90%").multipliers["bonferroni"], 3)
    2.228
    """

    def __init__(
        self,
        estimates: Estimates,
        k: int,
        level: Level,
        adjust: str = "none",
        side: str = "both",
        joint: str = "scheffe",
        within: Sheet | None = None,
    ) -> None:
        self.k, self.level, self.obstacle = k, as_level(level), estimates.obstacle
        self.adjust, self.side = choice(adjust, ADJUSTMENTS, "adjust"), choice(side, SIDES, "side")
        both = ["t_quantile", "bonferroni", joint]
        self.methods = both if self.side == "both" else ["t_one_sided", "bonferroni_one_sided"]
        chosen = min(ADJUSTMENTS.index(self.adjust), 2)
        if chosen >= len(self.methods):
            raise ModelError(f"{self.adjust} intervals have two sides. For bounds, use bonferroni.")
        self.method = self.methods[chosen]
        self.sheet = within or estimates.sheet.given(level=self.level, k=k)

    def limits(self, sheet: Sheet, interval: str, roles: Mapping[str, str]) -> Limits:
        """One interval of the family. `roles` name its estimate and its standard error."""
        if self.obstacle or roles["se"] not in sheet:
            return Limits()
        sheet = sheet.given(sheet.about, {**roles, "multiplier": self.method})
        step = sheet.find(interval if self.side == "both" else f"{self.side}_bound")
        ends = {"both": step.value, "lower": (step.value, inf), "upper": (-inf, step.value)}
        lower, upper = ends[self.side]
        return Limits(sheet["se"], lower, upper, step)

    @property
    def multipliers(self) -> dict[str, Real]:
        """Each method's multiplier."""
        return {} if self.obstacle else {method: self.sheet[method] for method in self.methods}

    @property
    def tightest(self) -> str:
        """The method with the smallest multiplier, among those that cover the whole family."""
        return min(self.methods[1:], key=self.sheet.__getitem__)

    def blocks(self, style: Style, what: str) -> list[Block]:
        """The multipliers side by side, if there is a family to speak of."""
        if self.obstacle or (self.k == 1 and self.adjust == "none"):
            return []
        rows = [
            [
                METHODS[method],
                f"{style.symbol(method)} = {style.number(value)}",
                ", ".join(
                    ["used"] * (method == self.method) + ["tightest"] * (method == self.tightest)
                ),
            ]
            for method, value in self.multipliers.items()
        ]
        return [
            Table([f"Method for {what}", "Multiplier", ""], rows, words=(0, 1, 2)),
            self.promise(),
        ]

    def promise(self) -> Paragraph:
        """What the level means for this family."""
        level = percent(self.level)
        if self.adjust != "none":
            return Paragraph(
                f"By {METHODS[self.method]}, all hold at once with confidence {level} or more."
            )
        floor = percent(max(self.sheet["family_level"], 0 * self.level))
        return Paragraph(
            f"Each has confidence {level}. For all {self.k} at once, Bonferroni promises {floor}."
        )
