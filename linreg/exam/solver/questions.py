"""The lines `test`, `interval` and `predict`. The results are those of the same commands."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from linreg.algebra import Vector
from linreg.errors import ModelError, NotationError, listing
from linreg.exam.solver import inference
from linreg.exam.solver.facts import Fact
from linreg.exam.solver.finding import Finder, Question, caution
from linreg.exam.solver.givens import value_of
from linreg.exam.solver.layout import Layout
from linreg.exam.solver.quantities import DF_ERROR, MSE, P, Quantity, the
from linreg.exam.solver.reading import GIVEN_INTERVAL, Statement, options
from linreg.exam.solver.setting import require_room
from linreg.exam.solver.working import Writer
from linreg.formulas.sheet import Known, Sheet
from linreg.model.estimates import Estimates, as_level, between_commas
from linreg.notation.mathematics import parse
from linreg.notation.words import split
from linreg.render import Block, Result, Style, Work

if TYPE_CHECKING:
    from linreg.exam.solver.problem import Problem
    from linreg.model.prediction import Point

NO_ERROR = "The fit is exact. No error is left to estimate σ² from, so there is no inference."


class Inference:
    """What the three share: they find some facts, and hand them to a result on a sheet."""

    allowed: Sequence[str] = ("level", "adjust", "side")
    result: Result

    def __init__(self, problem: Problem, statement: Statement) -> None:
        self.problem, self.layout, self.line = problem, problem.layout, statement.line
        self.text, self.options = options(statement.text, *self.allowed)
        self.level = as_level(self.options.pop("level", problem.level))
        self.names = _names(self.layout, self.text)
        self.facts: list[Fact] = []

    def known(self, find: Finder, **quantities: Quantity) -> dict[str, Known]:
        """Those of some quantities that are determined, as a sheet's givens."""
        facts = {key: fact for key, q in quantities.items() if (fact := find(q))}
        self.facts += facts.values()
        sheet = Sheet({}, symbols={k: self.layout.symbols(f.quantity) for k, f in facts.items()})
        return {key: Known(key, fact.value, sheet) for key, fact in facts.items()}

    def estimates(self, find: Finder, givens: Mapping[str, Any], *needs: Quantity) -> Estimates:
        """What the model's results start from."""
        first = {"first": int(not self.layout.intercept)}
        sheet = Sheet({**first, **givens, **self.known(find, df_error=DF_ERROR)})
        obstacle = "" if all(map(find, [DF_ERROR, *needs])) else "Some givens are lacking."
        obstacle = NO_ERROR if (error := find(MSE)) and not error.value else obstacle
        title = " ".join(self.text.split()) or "the model"
        return self.names._replace(sheet=sheet, title=title, obstacle=obstacle)

    def notes(self, find: Finder, what: str, shown: Mapping[str, Quantity]) -> list[str]:
        """What is lacking, and what rounding leaves few digits of."""
        if (error := find(MSE)) and not error.value:
            return [NO_ERROR]
        needed = [*shown.values(), DF_ERROR]
        notes = [caution(key, fact) for key, q in shown.items() if (fact := find(q))]
        return notes if all(map(find, needed)) else [*notes, find.why_not(what, needed)]

    def data(self) -> Mapping[str, Any]:
        return self.result.data()

    def blocks(self, writer: Writer) -> Iterable[Block]:
        return self.result.blocks(writer.style)

    def steps(self, writer: Writer, *quantities: Quantity) -> Iterator[Block]:
        """The steps of those of its facts that are of these quantities."""
        for quantity in quantities:
            for fact in (fact for fact in self.facts if fact.quantity == quantity):
                yield from writer.steps(fact)


def _names(layout: Layout, text: str) -> Estimates:
    """The coefficients that a line can name. While p is open, any subscript will do."""
    words = (piece for word in re.findall(r"[\w\u0302]+", text) for piece in split(word) or [])
    typed = [int(found[1]) for word in words if (found := re.fullmatch(r"(?:beta|b|x)(\d+)", word))]
    for j in typed if layout.wide else ():
        layout.checked(j, f"beta{j}")
    is_open = layout.predictors is None or layout.assumed
    last = max([*(layout.predictors or ()), *typed * is_open], default=int(is_open))
    names = [layout.name(j) for j in range(not layout.intercept, last + 1)]
    return Estimates(Sheet({}), names, layout.intercept, response=layout.response)


def _weights(layout: Layout, c: Vector) -> dict[int, Fraction]:
    weights = {j: weight for j, weight in enumerate(c, not layout.intercept) if weight}
    require_room(len(weights))
    return {layout.checked(j, f"beta{j}"): weight for j, weight in weights.items()}


class Test(Inference):
    """`test beta1 = beta2`, or `test` alone for the problem's own C and m, or its model R."""

    allowed = ("level",)

    def __init__(self, problem: Problem, statement: Statement) -> None:
        super().__init__(problem, statement)
        self.level = max(self.level, 1 - self.level)  # "at 5%" is the significance level
        alone = len(problem.statements.of("test")) == 1
        is_own = alone and all(equation.left != the("C") for equation in problem.equations)
        self.tag: inference.Tag = () if is_own or not self.text else (f"line {self.line.number}",)
        self.restrictions = None
        if self.text:
            from linreg.model.restrictions import restrictions_of

            self.restrictions = C, m, _ = restrictions_of(self.names, [self.text])
            rows = [_weights(self.layout, c) for c in C]
            problem.equations += inference.restricted(
                self.layout, self.tag, rows, m, problem.mentioned
            )
        else:
            problem.mentioned.add(the("F_hypothesis"))

    def answer(self, find: Finder) -> list[str]:
        from linreg.exam.solver.partial_test import PartialTest
        from linreg.model.hypothesis import HypothesisTest

        own = {key: the(key, *self.tag) for key in ("t_cb", "F_hypothesis", "rank_C", "Q")}
        single = self.restrictions is not None and len(self.restrictions.C) == 1
        one_sided = self.restrictions is not None and self.restrictions.tail != "two-sided"
        statistic = own["t_cb" if single and (find(own["t_cb"]) or one_sided) else "F_hypothesis"]
        known = self.known(find, **own, SSE=the("SSE"))
        if (t := known.get("t_cb")) and "F_hypothesis" in known:  # by one route, so that they agree
            known["F_hypothesis"] = known["F_hypothesis"]._replace(
                value=known["F_hypothesis"].value
                if abs(t.value**2 - known["F_hypothesis"].value) < 1e-12 * t.value**2
                else t.value**2
            )
        estimates, self.statistic = self.estimates(find, known, statistic, own["rank_C"]), statistic
        if self.restrictions and not estimates.obstacle and single == (statistic.kind == "t_cb"):
            self.result = test = HypothesisTest(estimates, self.restrictions, self.level)
            self.test = test.test
        else:
            self.result = partial = PartialTest(estimates, self.level, single)
            self.test = partial.test
        what = f"the test of {self.text or 'the reduced model'}"
        return self.notes(find, what, {f"the statistic for {what}": statistic})

    def work(self, writer: Writer) -> Work:
        yield from self.steps(writer, self.statistic, DF_ERROR)
        yield from self.test.work() if self.test else ()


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
        known, shown, targets = {}, {}, list[int | Vector]()
        for c, (estimate, se) in zip(self.targets, self.rows):
            name, single = combination(zip(c, self.names.names), Style()), estimate.kind == "b_j"
            targets.append(list(c).index(1) if single else c)  # type: ignore[arg-type]
            known[name] = _row(self, find, **{estimate.kind: estimate, se.kind: se})
            shown |= {f"the estimate for {name}": estimate, f"the standard error for {name}": se}
        estimates = self.estimates(find, {"p": len(self.names.names)})._replace(known=known)
        self.result = Intervals(estimates, targets, self.level, **self.options)
        return self.notes(find, f"the interval for {self.text}", shown)

    def _variance(self, find: Finder) -> list[str]:
        from linreg.exam.solver.partial_test import Unanswered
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
    weights = _weights(problem.layout, c)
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

        known, shown = {}, {}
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
            raise NotationError(f"Cannot read {item!r:.60}. Write a point as x1 = 2, x2 = 1.")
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
    """State `CI(beta1) = [1.0, 1.9] at 95%`, or `CI(x = 22)` or `PI(x = 22)` at a point."""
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

        c = weights_of(found[2], _names(problem.layout, found[2]))[0]
        estimate, se = _combination(problem, c)
    tag, level = (str(statement.line.number),), as_level(chosen.get("level", problem.level))
    for end, text in (("lower", found[3]), ("upper", found[4])):
        problem.give(the(end, *tag), parse(text), statement.line, end)
    problem.equations += inference.from_limits(tag, estimate, se, level)


QUESTIONS: dict[str, Callable[[Problem, Statement], Question]] = {
    "test": Test,
    "interval": Interval,
    "predict": Predict,
}
