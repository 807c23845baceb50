"""The fitted equation, and the separate equation of each case."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from linreg.algebra import Matrix
from linreg.formulas.sheet import Known
from linreg.model.cases import Cases, Polynomial
from linreg.model.fit import Fit
from linreg.model.sentences import combination
from linreg.model.summary import fitted_equation
from linreg.render import Block, Bullets, Heading, Paragraph, Result, Style, Work


class Case(NamedTuple):
    """Row i of A says which coefficients gather in front of variable i; "" is the constant."""

    where: str
    variables: list[str]
    A: Matrix
    coefficients: Known


class Equations(Result):
    """What `linreg equations` prints.

    >>> import linreg
    >>> print(linreg.lm("score ~ hours * tutor", "tutoring").equations())
    Equations: score ~ hours + tutor + hours:tutor
    ...
    • E[score] = (β₀ + β₂) + (β₁ + β₃) hours...
    """

    def __init__(self, fit: Fit, by: Sequence[str] = ()) -> None:
        self.fit, self.exact = fit, fit.exact
        cases = Cases(fit.design, [by] if isinstance(by, str) else by)
        self.cases = [self._case(where, columns) for where, columns in cases.all()]
        why = "is left whole: segments are found only where a·x + b changes sign, for one x."
        self.notes = [*(f"{part} {why}" for part in dict.fromkeys(cases.unsplit)), *fit.notes]

    def _case(self, where: str, columns: list[Polynomial]) -> Case:
        products = sorted(dict.fromkeys(key for column in columns for key in column), key=len) or [
            ()
        ]
        A = Matrix([column.get(key, 0) for column in columns] for key in products)
        step = self.fit.sheet.given(where and f"where {where}", A=A).find("case_coefficients")
        return Case(where, list(map(_product, products)), A, step)

    def _in_betas(self, case: Case, style: Style) -> str:
        betas = [self.fit.estimates.beta(j) for j in range(self.fit.p)]
        sums = [combination(zip(row, betas), style) for row in case.A]
        bracketed = [text if text in betas or text == "0" else f"({text})" for text in sums]
        return " + ".join(
            f"{text} {variable}".strip() for text, variable in zip(bracketed, case.variables)
        )

    def data(self) -> Mapping[str, Any]:
        cases = [
            {
                "where": case.where,
                "equation": self._in_betas(case, Style()),
                "coefficients": {
                    v or "(Intercept)": x for v, x in zip(case.variables, case.coefficients.value)
                },
            }
            for case in self.cases
        ]
        return {"cases": cases, "notes": self.notes}

    def blocks(self, style: Style) -> Iterable[Block]:
        fit, response = self.fit, self.fit.design.response
        mean = style.pick(f"E[{response}]", f"E{{{response}}}")
        terms = (f"{fit.estimates.beta(j)} {name}" for j, name in enumerate(fit.names))
        whole = " + ".join(terms).replace("β₀ (Intercept)", "β₀", 1)
        yield Heading(f"Equations: {fit.model}", 1)
        yield Bullets([f"{mean} = {whole}", f"Fitted {fitted_equation(fit, style)}"])
        for case in self.cases:
            if case.where:
                numbers = combination(
                    zip(case.coefficients.value, case.variables), style, zeros=True
                )
                yield Heading(f"Where {case.where}")
                yield Bullets(
                    [f"{mean} = {self._in_betas(case, style)}", f"Fitted {response} = {numbers}"]
                )
        yield from map(Paragraph, self.notes)

    def work(self, style: Style) -> Work:
        return [case.coefficients for case in self.cases]


def _product(variables: Sequence[str]) -> str:
    powers = ((variable, len(list(run))) for variable, run in groupby(variables))
    return " ".join(variable if k == 1 else f"{variable}^{k}" for variable, k in powers)
