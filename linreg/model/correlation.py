"""The correlation matrix of the response and the columns of X, and standardized coefficients."""

from collections.abc import Iterable, Mapping
from typing import Any

from linreg.algebra import Matrix, Real
from linreg.formulas.sheet import Sheet
from linreg.model.fit import Fit
from linreg.render import Block, Heading, Paragraph, Result, Style, Table, Work
from linreg.render.result import MOST_WORKED


class Correlations(Result):
    """What `linreg correlations` prints. A constant column has no correlations.

    >>> import linreg
    >>> correlations = linreg.lm("demand ~ education", "product").correlations()
    >>> round(correlations.standardized[0], 9) == round(correlations.matrix[0][1], 9)
    True
    """

    def __init__(self, fit: Fit) -> None:
        self.fit, self.exact, skipped = fit, fit.exact, int(fit.design.intercept)
        self.names = [fit.design.response, *fit.names[skipped:]]
        columns = Matrix.from_columns([fit.y, *fit.X.columns[skipped:]])
        self.products, self.sums = columns.T @ columns, [c.sum() for c in columns.columns]
        count = range(len(self.names))
        lower = [[_value(self._pair(i, j), "r") for j in range(i + 1)] for i in count]
        self.matrix = [[lower[max(i, j)][min(i, j)] for j in count] for i in count]
        self.sheets = [
            self._pair(i, 0, j=i - 1 + skipped, b=fit.b, first=fit.sheet["first"])
            for i in count[1:]
        ]
        self.standardized = [_value(sheet, "standardized") for sheet in self.sheets]

    def _pair(self, x: int, y: int, **more: Any) -> Sheet:
        products = self.products
        sums = {"sum_x": self.sums[x], "sum_y": self.sums[y], "n": self.fit.n}
        sums |= {"sum_x2": products[x, x], "sum_xy": products[x, y], "yty": products[y, y]}
        return Sheet(sums | more, about=f"({self.names[x]} as x, {self.names[y]} as y)")

    def data(self) -> Mapping[str, Any]:
        constant = [name for name, row in zip(self.names, self.matrix) if not any(row)]
        return {
            "names": self.names,
            "matrix": self.matrix,
            "standardized": dict(zip(self.names[1:], self.standardized)),
            "notes": [
                *(f"{name} is constant, so it has no correlations." for name in constant),
                *self.fit.notes,
            ],
        }

    def blocks(self, style: Style) -> Iterable[Block]:
        yield Heading(f"Correlations: {self.fit.model}", 1)
        rows = [[name, *map(style.number, row)] for name, row in zip(self.names, self.matrix)]
        yield Table(["", *self.names], rows)
        yield Heading("Standardized coefficients")
        pairs = zip(self.names[1:], self.sheets, self.standardized)
        rows = [
            [name, style.number(sheet["b_j"]), style.number(value)] for name, sheet, value in pairs
        ]
        yield Table(["Coefficient", "Estimate", "Standardized"], rows)
        yield from map(Paragraph, self.data()["notes"])

    def work(self, style: Style) -> Work:
        yield self.fit.sheet.find("b")
        for sheet, value in list(zip(self.sheets, self.standardized))[:MOST_WORKED]:
            if value is not None:
                yield from (sheet.find("r"), sheet.find("standardized"))


def _value(sheet: Sheet, quantity: str) -> Real | None:
    return sheet[quantity] if sheet["Sxx"] and sheet["Syy"] else None
