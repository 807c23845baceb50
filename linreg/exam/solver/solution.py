"""The answers to a problem, as a result to print."""

from collections.abc import Iterable, Mapping
from typing import Any

from linreg.exam.solver.finding import Find, Finder
from linreg.exam.solver.problem import Problem
from linreg.exam.solver.reading import at
from linreg.exam.solver.working import Writer
from linreg.render import Block, Heading, Paragraph, Result, Style, Work


class Solution(Result):
    """What `linreg solve` prints. `values` holds the answer to each `find` item and each blank.

    >>> import linreg
    >>> linreg.solve("SST = 200", "SSE = 50", "find R2, SSR").values
    [0.75, 150]
    """

    def __init__(self, problem: Problem) -> None:
        self.layout, self.questions = problem.layout, problem.questions
        find, notes = Finder(problem.network()), []
        for question in self.questions:
            with at(question.line):
                notes += question.answer(find)
        facts = [fact for question in self.questions for fact in question.facts]
        self.values = [question.value for question in self.questions if isinstance(question, Find)]
        self.exact = (not problem.fit or problem.fit.exact) and all(
            fact.exact or isinstance(fact.value, float) for fact in facts
        )
        if self.layout.assumed and not self.layout.is_simple:
            names = ", ".join(map(self.layout.name, self.layout.predictors or ()))
            notes.append(f"p is not given, so the model is taken to consist of {names}.")
        if not self.layout.centred:
            notes.append(
                "With no intercept, SST, SSR, R² and F are uncentred: measured about zero."
            )
        self.notes = list(dict.fromkeys(filter(None, notes))) + (
            problem.fit.notes if problem.fit else []
        )

    def data(self) -> Mapping[str, Any]:
        return {"answers": [question.data() for question in self.questions], "notes": self.notes}

    def blocks(self, style: Style) -> Iterable[Block]:
        writer, in_list = Writer(self.layout, style), False
        for question in self.questions:
            if isinstance(question, Find) and not in_list:
                yield Heading("Answers", 1)
            in_list = isinstance(question, Find)
            yield from question.blocks(writer)
        if self.notes:
            yield Heading("Notes")
        yield from map(Paragraph, self.notes)

    def work(self, style: Style) -> Work:
        writer = Writer(self.layout, style)
        for question in self.questions:
            yield from question.work(writer)
