"""The line `test`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import isclose
from typing import TYPE_CHECKING, Any

from linreg.exam.solver import inference
from linreg.exam.solver.finding import Finder
from linreg.exam.solver.quantities import DF_ERROR, the
from linreg.exam.solver.questions import Inference, by_subscript
from linreg.exam.solver.reading import Statement
from linreg.exam.solver.working import Writer
from linreg.model import sentences
from linreg.model.estimates import Estimates
from linreg.model.hypothesis import HypothesisTest
from linreg.model.restrictions import Restrictions, restrictions_of, written
from linreg.render import Block, Heading, Paragraph, Result, Style, Work

if TYPE_CHECKING:
    from linreg.exam.solver.problem import Problem


class Test(Inference):
    """`test beta1 = beta2`, or `test` alone for the problem's own C and m, or its model R."""

    allowed = ("level",)

    def __init__(self, problem: Problem, statement: Statement) -> None:
        super().__init__(problem, statement)
        self.level = max(self.level, 1 - self.level)  # "at 5%" is the significance level
        alone = len(problem.statements.of("test")) == 1
        is_own = alone and all(equation.left != the("C") for equation in problem.equations)
        self.tag: inference.Tag = () if is_own or not self.text else (f"line {self.line.number}",)
        self.restrictions = restrictions_of(self.names, [self.text]) if self.text else None
        if self.restrictions:
            rows, m = (
                [by_subscript(self.layout, c) for c in self.restrictions.C],
                self.restrictions.m,
            )
            problem.equations += inference.restricted(
                self.layout, self.tag, rows, m, problem.mentioned
            )
        else:
            problem.mentioned.add(the("F_hypothesis"))

    def answer(self, find: Finder) -> list[str]:
        own = {key: the(key, *self.tag) for key in ("t_cb", "F_hypothesis", "rank_C", "Q")}
        known, stated = self.known(find, **own, SSE=the("SSE")), self.restrictions
        by_t = "t_cb" in known or (stated is not None and stated.tail != "two-sided")
        self.statistic = own["t_cb" if by_t else "F_hypothesis"]
        t, F = known.get("t_cb"), known.get("F_hypothesis")
        if t and F and not isclose(t.value**2, F.value):  # they came from different rounded givens
            known["F_hypothesis"] = F._replace(value=t.value**2)
        estimates = self.estimates(find, known, self.statistic, own["rank_C"])
        if stated and not estimates.obstacle and by_t == (len(stated.C) == 1):
            self.outcome: HypothesisTest | PartialTest = HypothesisTest(
                estimates, stated, self.level
            )
        else:
            self.outcome = PartialTest(estimates, stated, self.level)
        self.result, what = self.outcome, f"the test of {self.text or 'the reduced model'}"
        return self.notes(find, what, {f"{'t' if by_t else 'F'} in {what}": self.statistic})

    def work(self, writer: Writer) -> Work:
        yield from self.steps(writer, self.statistic, DF_ERROR)
        yield from self.outcome.test.work() if self.outcome.test else ()


class PartialTest(Result):
    """A test with no C to show, or no sign for its t, or not all of its figures.

    >>> import linreg
    >>> linreg.solve("SSE(R) = 60, df(R) = 12, SSE(L) = 40, df(L) = 10", "test").to_dict()
    {'answers': [{'F': 2.5, 'df1': 2, 'df2': 10, 'p_value': 0.13...
    """

    def __init__(self, estimates: Estimates, stated: Restrictions | None, level: Fraction) -> None:
        self.sheet, self.single = estimates.sheet, stated is not None and len(stated.C) == 1
        self.title = estimates.title if stated else "the reduced model"
        words = "the reduced model holds", "it does not", "the larger model is needed"
        if stated:
            betas = [estimates.beta(j) for j in range(len(estimates.names))]
            null, other = (written(stated.C[0], betas, sign, stated.m[0]) for sign in "=≠")
            words = null, other, other
        can = not estimates.obstacle
        self.test = (
            sentences.F_test(self.sheet, "F_hypothesis", "rank_C", level, *words) if can else None
        )

    def data(self) -> Mapping[str, Any]:
        keys = {"F": "F_hypothesis", "df1": "rank_C", "df2": "df_error"}
        keys |= {"t": "t_cb"} if self.single else {}
        found = {quantity: known.value for quantity, known in self.sheet.known.items()}
        figures = {key: found.get(quantity) for key, quantity in keys.items()}
        return {**figures, "p_value": self.test and self.test.p_value.value}

    def blocks(self, style: Style) -> Iterable[Block]:
        yield Heading(f"Test of a linear hypothesis: {self.title}", 1)
        if self.test:
            yield from self.test.blocks(style)
        else:
            found = [self.sheet.known[q] for q in ("t_cb", "F_hypothesis") if q in self.sheet.known]
            figures = "".join(f"{sentences.stated(known, style)}. " for known in found)
            yield Paragraph(f"{figures}The p-value is not determined.")
