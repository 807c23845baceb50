"""The lines `interval` and `predict`, and an interval that is given."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from linreg.algebra import Vector
from linreg.errors import ModelError, NotationError, listing
from linreg.exam.solver import inference
from linreg.exam.solver.finding import Finder
from linreg.exam.solver.givens import value_of
from linreg.exam.solver.layout import Layout
from linreg.exam.solver.quantities import DF_ERROR, MSE, P, Quantity, the
from linreg.exam.solver.questions import Inference, by_subscript, named_in
from linreg.exam.solver.reading import GIVEN_INTERVAL, Statement, options
from linreg.exam.solver.working import Writer
from linreg.formulas.sheet import Known, Sheet
from linreg.model.estimates import as_level, between_commas
from linreg.notation.mathematics import parse
from linreg.notation.words import split
from linreg.render import Block, Result, Style, Work

if TYPE_CHECKING:
    from linreg.exam.solver.problem import Problem
    from linreg.model.prediction import Point


class Unanswered(Result):
    """A result whose figures are all missing. The notes say why."""

    def __init__(self, figures: Mapping[str, None]) -> None:
        self.figures = figures

    def data(self) -> Mapping[str, Any]:
        return self.figures

    def blocks(self, style: Style) -> Iterable[Block]:
        return ()


class Interval(Inference):
    """`interval beta1, beta2 - beta3`, `interval beta` for all, or `interval sigma^2`."""

    def __init__(self, problem: Problem, statement: Statement) -> None:
        from linreg.model.restrictions import weights_of

        super().__init__(problem, statement)
        self.of_variance = re.fullmatch(r"(sigma|σ)(\^2|²|2)?", self.text) is not None
        if self.text in ("", "beta", "β"):
            if not self.layout.coefficients:
                raise ModelError("Name the coefficients, as in interval beta1, or give p.")
            self.text = ", ".join(f"beta{j}" for j in self.layout.coefficients)
        self.targets = [] if self.of_variance else weights_of(self.text, self.names)
        self.rows = [_combination(problem, c) for c in self.targets]

    def answer(self, find: Finder) -> list[str]:
        from linreg.model.intervals import Intervals
        from linreg.model.sentences import combination

        if self.of_variance:
            return self._variance(find)
        known, shown, targets = {}, dict[str, Quantity](), list[int | Vector]()
        for c, (estimate, se) in zip(self.targets, self.rows):
            name, single = combination(zip(c, self.names.names), Style()), estimate.kind == "b_j"
            targets.append(c.numerators.index(1) if single else c)
            known[name] = _row(self, find, **{estimate.kind: estimate, se.kind: se})
            shown |= {f"the estimate for {name}": estimate, f"the standard error for {name}": se}
        estimates = self.estimates(find, {"p": len(self.names.names)})._replace(known=known)
        self.result = Intervals(estimates, targets, self.level, **self.options)
        return self.notes(find, f"the interval for {self.text}", shown)

    def _variance(self, find: Finder) -> list[str]:
        from linreg.model.intervals import VarianceInterval

        self.rows = [(MSE, the("SSE"))]
        estimates = self.estimates(find, self.known(find, MSE=MSE, SSE=the("SSE")), MSE)
        empty = Unanswered(dict.fromkeys(["estimate", "lower", "upper"]))
        self.result = empty if estimates.obstacle else VarianceInterval(estimates, self.level)
        return self.notes(find, "the interval for σ²", {"MSE": MSE})

    def data(self) -> Mapping[str, Any]:
        data = self.result.data()
        return {"rows": [{"name": "sigma^2", **data}]} if self.of_variance else data

    def work(self, writer: Writer) -> Work:
        yield from self.steps(writer, *(q for row in self.rows for q in row), DF_ERROR)
        yield from self.result.work(writer.style)


def _combination(problem: Problem, c: Vector) -> tuple[Quantity, Quantity]:
    weights = by_subscript(problem.layout, c)
    estimate, se, equations = inference.combination(problem.layout, weights)
    problem.equations += equations
    problem.mentioned |= {the("b_j", j) for j in weights}
    return estimate, se


def _row(question: Inference, find: Finder, **quantities: Quantity) -> dict[str, Known]:
    """An estimate and its standard errors. With no estimate, there is nothing to centre on."""
    estimate, known = next(iter(quantities)), question.known(find, **quantities)
    return known if estimate in known else {estimate: Known(estimate, None, Sheet({}))}


class Predict(Inference):
    """`predict x1 = 2, x2 = 1; x1 = 3, x2 = 2`, or `predict x0` for the problem's own x0."""

    allowed = ("level", "adjust", "side", "mean_of")

    def __init__(self, problem: Problem, statement: Statement) -> None:
        super().__init__(problem, statement)
        self.mean_of = int(self.options.pop("mean_of", 1))
        self.points = [_point(problem, text) for text in between_commas(self.text, ";")]

    def answer(self, find: Finder) -> list[str]:
        from linreg.model.prediction import Prediction

        known, shown = {}, dict[str, Quantity]()
        for point, (estimate, se, se_new) in self.points:
            own = {"yhat0": estimate, "se_mean": se, "se_pred": se_new}
            known[point.label] = _row(self, find, **own)
            titles = ("the estimate", "the standard error", "the standard error of prediction")
            shown |= {f"{title} at {point.label}": q for title, q in zip(titles, own.values())}
        estimates = self.estimates(find, self.known(find, p=P, MSE=MSE), P)
        estimates = estimates._replace(known=known, title=self.layout.response)
        points = [point for point, _ in self.points]
        self.result = self.prediction = Prediction(
            estimates, points, self.level, mean_of=self.mean_of, **self.options
        )
        return self.notes(find, f"all of the prediction at {self.text}", shown)

    def work(self, writer: Writer) -> Work:
        for (_, (estimate, se, se_new)), row in zip(self.points, self.prediction.rows):
            yield from self.steps(writer, estimate, se, *[DF_ERROR] * bool(row.mean.step))
            yield from [row.mean.step] if row.mean.step else []
            yield from self.steps(writer, se_new if self.mean_of == 1 else MSE)
            yield from [row.new.step] if row.new.step else []


def _point(problem: Problem, text: str) -> tuple[Point, list[Quantity]]:
    """A point, and its estimate with the two standard errors there."""
    from linreg.model.prediction import Point

    layout, kinds = problem.layout, ("yhat0", "se_mean", "se_pred")
    if split(text) == ["x0"]:
        problem.mentioned.add(the("x0"))
        return Point(text, Vector([])), [the(kind) for kind in kinds]
    if problem.fit:
        from linreg.model.points import points_of

        point = points_of(problem.fit, text)[0]
    else:
        point = Point(*_design_row(layout, text))
    tag = (point.label,)
    if the("x0", *tag) not in problem.mentioned:
        problem.equations += inference.point(layout, tag, point.x0)
        problem.mentioned |= {the("x0", *tag), *(the("b_j", j) for j in layout.coefficients)}
    return point, [the(kind, *tag) for kind in kinds]


def _design_row(layout: Layout, text: str) -> tuple[str, Vector]:
    values = {0: Fraction(1)}
    for item in between_commas(text):
        word, _, figure = (part.strip() for part in item.rpartition("="))
        if not word or (value := parse(figure)).names():
            raise NotationError(
                f"Cannot read {item!r:.60}. Write a point as x1 = 2, x2 = 1. "
                "For a factor, set each of its columns to 0 or 1."
            )
        own = word.strip("`") if layout.names else "".join(split(word) or [word])
        j, *more = layout.columns(own)
        if more or j in values or (layout.coefficients and j not in layout.coefficients):
            raise ModelError(f"Set each column of the model once, which {item:.60} does not.")
        values[j] = value_of(the("expression"), value)
    if missing := [layout.name(j) for j in layout.coefficients if j not in values]:
        raise ModelError(f"The point {text:.80} needs a value for {listing(missing)}.")
    js = layout.coefficients or sorted(values)
    label = ", ".join(f"{layout.name(j)} = {Style(digits=15).number(values[j])}" for j in js if j)
    return label, Vector(values[j] for j in js)


def given_interval(problem: Problem, statement: Statement) -> None:
    """State `CI(beta1) = [1.0, 1.9] at 95%`, or `CI(x = 22)` or `PI(x = 22)` at a point.

    >>> import linreg
    >>> linreg.solve("CI(beta1) = [1, 4] at 90%", "find b1").values
    [2.5]
    """
    found = re.fullmatch(GIVEN_INTERVAL, statement.text)
    rest, chosen = options(found[5] if found else "?", "level")
    if not found or rest or (found[1] == "PI" and "=" not in found[2]):
        raise NotationError(
            "Write an interval as CI(beta1) = [1, 2] at 95%, or PI(x = 5) = [1, 2]."
        )
    if "=" in found[2]:
        estimate, *errors = _point(problem, found[2])[1]
        se = errors[found[1] == "PI"]
    else:
        from linreg.model.restrictions import weights_of

        c = weights_of(found[2], named_in(problem.layout, found[2]))[0]
        estimate, se = _combination(problem, c)
    tag, level = (str(statement.line.number),), as_level(chosen.get("level", problem.level))
    for end, text in (("lower", found[3]), ("upper", found[4])):
        problem.give(the(end, *tag), parse(text), statement.line, end)
    problem.equations += inference.from_limits(tag, estimate, se, level)
