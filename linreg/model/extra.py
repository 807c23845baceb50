"""One extra sum of squares, such as SSR(x2, x3 | x1), with its partial F test and partial R²."""

from collections.abc import Iterable, Mapping
from typing import Any

from linreg.data.design import Term, model_of
from linreg.errors import ModelError, suggestion
from linreg.model.dependence import is_noise
from linreg.model.estimates import Level, as_level, between_commas
from linreg.model.fit import Fit
from linreg.model.partial import Gain
from linreg.model.sentences import F_test, stated
from linreg.model.submodels import Submodels, extra_label, names_of
from linreg.notation.words import is_predictor, split
from linreg.render import Block, Bullets, Heading, Paragraph, Result, Style, Work


class ExtraSum(Result):
    """What some terms add to others. The error term is that of the model with both.

    >>> import linreg
    >>> extra = linreg.lm("demand ~ education + income + urbanization", "product").extra("x2 | x1")
    >>> extra.gain.label, round(extra.gain.F, 2)
    ('income | education', 9.74)
    """

    def __init__(self, fit: Fit, text: str, level: Level) -> None:
        self.fit, self.exact = fit, fit.exact
        added, base = _sides(fit, text)
        sheet, test = Submodels(fit).compare(added, base), None
        left = sheet["SSE_L"], fit.sheet["yty"], fit.design.y_rounded
        if not (fit.obstacle and is_noise(*left, fit.b, fit.cholesky, fit.design)):
            after = f" beyond {names_of(base)}" * bool(base)
            null = (
                " = ".join(fit.estimates.beta(j) for term in added for j in term.columns) + " = 0"
            )
            finding = f"adding {names_of(added)} helps to explain {fit.design.response}{after}"
            alternative = "not all are 0" if sheet["df_extra"] > 1 else null.replace("=", "≠")
            own = sheet.given(sheet.about, {"df_error": "df_L"})
            test = F_test(own, "F_partial", "df_extra", as_level(level), null, alternative, finding)
        self.gain = Gain(extra_label(added, base), sheet, test)
        self.SS = self.gain.SS

    def data(self) -> Mapping[str, Any]:
        gain = self.gain
        figures = {"SS": gain.SS, "df1": gain.df, "df2": gain.sheet["df_L"], "R2_partial": gain.R2}
        return {
            "terms": gain.label,
            **figures,
            "F": gain.F,
            "p_value": gain.p_value,
            "notes": self.fit.notes,
        }

    @property
    def _quantities(self) -> list[str]:
        return ["SSR_extra", "MSR_extra", *["R2_partial"] * (self.gain.R2 is not None)]

    def blocks(self, style: Style) -> Iterable[Block]:
        yield Heading(f"Extra sum of squares: {self.fit.model}", 1)
        yield Bullets([stated(self.gain.sheet.find(q), style) for q in self._quantities])
        if self.gain.test:
            yield Heading(
                "Partial F test, with the error term of the model that has just these terms"
            )
            yield from self.gain.test.blocks(style)
        yield from map(Paragraph, self.fit.notes)

    def work(self, style: Style) -> Work:
        yield self.fit.sheet.find("XtX")
        yield self.fit.sheet.find("Xty")
        yield from map(self.gain.sheet.find, self._quantities)
        if self.gain.test:
            yield from self.gain.test.work()


def _sides(fit: Fit, text: str) -> tuple[list[Term], list[Term]]:
    text = text.strip()
    sides = between_commas(text[4:-1] if text.startswith("SSR(") else text, "|")
    lists = [[_term(fit, word) for word in between_commas(side) if word] for side in sides]
    added, base = lists[0], lists[1] if len(lists) > 1 else []
    if not added or len(lists) > 2 or len({*added, *base}) < len(added + base):
        raise ModelError(f"Cannot read {text:.80}. Name each term once, as in x2, x3 | x1.")
    for terms in base, added + base:
        if not fit.design.codes_alike(terms):
            raise ModelError(
                f"A model of {names_of(terms)} alone codes its factors in another way than "
                f"{fit.model}. Add the terms that they contain, or compare two models with anova."
            )
    return added, base


def _term(fit: Fit, word: str) -> Term:
    """A term of the model, by its name or as x1, x2, ... by position."""
    design, position = fit.design, "".join(split(word) or [])
    if is_predictor(position) and word.casefold() not in map(str.casefold, design.table.names):
        if (k := int(position[1:] or 1)) <= len(design.terms):
            return design.terms[k - 1]
    else:
        wanted = [set(term) for term in model_of(f"{design.response} ~ {word}", design.table).terms]
        if found := [term for term in design.terms if [set(term.variables)] == wanted]:
            return found[0]
    labels = [term.label for term in design.terms]
    raise ModelError(f"{word:.60} is not a term of {fit.model}. {suggestion(word, labels)}")
