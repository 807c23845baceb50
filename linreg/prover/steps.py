"""A proof as lines to read: each name and its normal form, then the theorem that settles it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from linreg.notation import Expr, call, number
from linreg.prover.coordinates import Coordinates
from linreg.prover.proving import Proof
from linreg.prover.reading import SHORTHAND
from linreg.prover.rules import Rule
from linreg.prover.scalars import ONE, Scalar
from linreg.prover.setting import formula_named
from linreg.prover.statements import ALLOWED

REWRITTEN = {
    Rule.LENGTHS: "Orthogonal parts: each d is a squared length, and each l some number",
    Rule.HYPOTHESIS: "The hypothesis, where s ≥ 0",
    Rule.LOGARITHMS: "log x ≤ x − 1, by a margin s ≥ 0",
}


class Step(NamedTuple):
    """Lines of expressions that are equal. A line of one expression is a statement."""

    title: str
    lines: list[list[Expr]]
    rules: list[Rule]


def steps(proof: Proof, claim: Expr) -> Iterator[Step]:
    """The derivation of a claim as typed.

    >>> from linreg.prover.deciding import Decision, Problem
    >>> problem = Problem.typed("tr(H) = p")
    >>> [step.title for step in steps(Decision(problem).proof, problem.link.expr)][-4:]
    ['Hat matrix', 'Normal form', 'Normal form', 'Conclusion']
    """
    forms, seen = proof.forms, set()
    if isinstance(forms, Coordinates) and (predictors := forms.explained()):
        yield Step("The predictors, in orthogonal parts", predictors, [Rule.ORTHOGONAL])
    lines = [(term.shown, term.definition, form, used) for term, form, used in forms.reached]
    if not proof.claim.data:  # the sides are as typed
        typed = claim.args[:1] if claim.op == "~" else claim.args
        lines += [(x, None, form, used) for x, (form, used) in zip(typed, proof.sides)]
    for shown, definition, form, used in lines:
        if shown and shown not in seen:
            seen.add(shown)
            formula = formula_named(shown.text) if shown.op == "name" else None
            definition = None if shown.text in SHORTHAND else definition
            sides = [part for part in (shown, definition, forms.written(form)) if part]
            yield Step(formula.title if formula else "Normal form", [sides], used)
    yield from _theorem(proof, claim)
    yield Step("Conclusion", [[claim]], proof.closing_rules or [Rule.ALGEBRA])


def _theorem(proof: Proof, claim: Expr) -> Iterator[Step]:
    written, law, subject = proof.forms.written, proof.law, claim.args[0]
    if proof.moments:
        lines = [[call(f, subject), written(x)] for f, x in zip(("E", "Var"), proof.moments)]
        yield Step("Mean and variance", lines, [])
    elif law and law.parts:
        laws = zip(law.parts, (ONE, *law.df)[-2:])
        lines = [[Expr("~", written(part), call("chi2", written(df)))] for part, df in laws]
        yield Step("Two independent χ² variables", lines, [Rule.CHI2_LAW, Rule.INDEPENDENCE])
    elif law:
        lines = [[call("E", subject), written(law.df[0])]]
        yield Step("The degrees of freedom are the mean", lines, [])
    elif proof.claim.op in ALLOWED and proof.claim.op != "=":
        difference = written(proof.sides[0][0] - proof.sides[1][0])
        yield Step("The difference of the sides", [[Expr(claim.op, difference, number(0))]], [])
        for rule, changes, before, after in reversed(proof.algebra.substitutions):
            lines = [[written(Scalar.variable(v)), written(value)] for v, value in changes]
            if rule in REWRITTEN:
                yield Step(REWRITTEN[rule], [*lines, [written(before), written(after)]], [])
