"""The joint confidence ellipsoid for β, or for some of its entries."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from linreg.algebra import Cholesky, Matrix, Vector
from linreg.data.objects import listed
from linreg.errors import ModelError, listing
from linreg.formulas.sheet import Sheet
from linreg.model.estimates import Estimates, Level, between_commas
from linreg.model.intervals import Intervals
from linreg.model.sentences import stated
from linreg.render import Block, Heading, Paragraph, Result, Style, Table, Work
from linreg.render.style import percent

AXES = ("major_axis", "minor_axis")


class Region(Result):
    """All values of k coefficients that an F test at this level would not reject.

    >>> import linreg
    >>> region = linreg.lm("demand ~ education", "product").region(level=0.96)
    >>> region.contains([29, 13]), region.contains("beta0 = 29, education = 15")
    (True, False)
    """

    def __init__(
        self, estimates: Estimates, only: Sequence[str] | None, level: Level, point: Any = None
    ) -> None:
        if estimates.obstacle:
            raise ModelError(estimates.obstacle)
        self.estimates, self.exact, self.positions = (
            estimates,
            estimates.exact,
            estimates.positions(only),
        )
        self.names = [estimates.names[j] for j in self.positions]
        self.shadows = Intervals(estimates, self.positions, level, "scheffe")
        self.level, self.sheet = self.shadows.family.level, self.shadows.family.sheet
        self.centre: Vector = self.sheet["b"].take(self.positions)
        self.spread: Matrix = self.sheet["s2_b"].take(self.positions, self.positions)
        self.is_ellipse = len(self.positions) == 2
        if self.is_ellipse:
            s = self.spread
            self.sheet = self.sheet.given(s11=s[0, 0], s12=s[0, 1], s22=s[1, 1])
        self.tested = None if point is None else self._test(point)

    def contains(self, point: Any) -> bool:
        """Whether a point is inside. It is a list, a dict, or text such as "x = 1, z = 2"."""
        return self._is_inside(self._test(point))

    @property
    def angle(self) -> float:
        """The direction of an ellipse's long axis, in degrees from the first coefficient's."""
        s = self.spread
        return math.degrees(math.atan2(2 * s[0, 1], s[0, 0] - s[1, 1]) / 2)

    def outline(self, count: int = 200) -> list[tuple[float, float]]:
        """Points around an ellipse: the unit circle, stretched by S times a root of s²{b}."""
        if not self.is_ellipse:
            raise ModelError(
                f"An outline needs two coefficients, not {len(self.names)}. Use only=."
            )
        (a, _), (b, c) = (Cholesky(self.spread).root * self.sheet["scheffe"]).tolist()
        x, y = self.centre.tolist()
        turns = (math.tau * i / count for i in range(count + 1))
        return [(x + a * math.cos(t), y + b * math.cos(t) + c * math.sin(t)) for t in turns]

    def _test(self, point: Any) -> Sheet:
        """The test that the coefficients equal this point."""
        if isinstance(point, str):
            pairs = [item.rpartition("=") for item in between_commas(point)]
            point = (
                {n.strip(): x for n, _, x in pairs} if "=" in point else [x for _, _, x in pairs]
            )
        if hasattr(point, "items"):
            by_position = {self.estimates.position(name): x for name, x in point.items()}
            fits = set(by_position) == set(self.positions)
            point = [by_position[j] for j in self.positions] if fits else []
        if len(values := listed(point, "The point")) != len(self.positions):
            raise ModelError(f"The point needs one value for each of {listing(self.names)}.")
        C = Matrix(Vector.unit(len(self.estimates.names), j) for j in self.positions)
        return self.sheet.given("at the point", C=C, m=Vector(values))

    def _is_inside(self, test: Sheet) -> bool:
        return bool(test["F_hypothesis"] <= self.sheet["F_family"])

    def data(self) -> Mapping[str, Any]:
        data = {
            "names": self.names,
            "centre": self.centre,
            "level": self.level,
            "critical": self.sheet["F_family"],
            "rows": self.shadows.data()["rows"],
            "notes": self.estimates.notes,
        }
        if self.is_ellipse:
            axes = [self.sheet[axis] for axis in AXES]
            data |= {"half_axes": axes, "angle": self.angle, "outline": self.outline(72)}
        if self.tested:
            data |= {"F": self.tested["F_hypothesis"], "inside": self._is_inside(self.tested)}
        return data

    def blocks(self, style: Style) -> Iterable[Block]:
        k, sheet = len(self.names), self.sheet
        yield Heading(f"{percent(self.level)} joint confidence region: {self.estimates.title}", 1)
        yield Paragraph(
            f"The region holds the values of {listing(self.names)} whose F statistic is at most "
            f"{style.number(sheet['F_family'])}, the quantile of F({k}, {sheet['df_error']}). "
            "Its shadows on the axes are Scheffé's intervals:"
        )
        rows = [
            [r.name, *map(style.number, (r.estimate, r.lower, r.upper))] for r in self.shadows.rows
        ]
        yield Table(["Coefficient", "Centre", "From", "To"], rows)
        yield from self.shadows.family.blocks(style, "intervals")[:1]
        if self.is_ellipse:
            long, short = (style.number(sheet[axis]) for axis in AXES)
            yield Paragraph(
                f"It is an ellipse with half-axes {long} and {short}. The long one lies at "
                f"{style.number(self.angle)}° to the axis of {self.names[0]}."
            )
        yield from self._verdict(style)
        yield from map(Paragraph, self.estimates.notes)

    def _verdict(self, style: Style) -> Iterable[Block]:
        if self.tested:
            point = ", ".join(map(style.number, self.tested["m"]))
            where = "inside" if self._is_inside(self.tested) else "outside"
            F = stated(self.tested.find("F_hypothesis"), style)
            yield Paragraph(f"The point ({point}) has {F}, so it is {where} the region.")

    def work(self, style: Style) -> Work:
        yield from self.shadows.steps
        if self.is_ellipse:
            yield from map(self.sheet.find, ("s2_b", *AXES))
        if self.tested:
            yield self.tested.find("F_hypothesis")
            yield from self._verdict(style)
