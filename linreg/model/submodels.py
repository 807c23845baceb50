"""The sub-models of a fit, and the comparison of a reduced model with a larger one."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from linreg.algebra import Matrix, Vector
from linreg.data.design import Term
from linreg.formulas.sheet import Known, Sheet
from linreg.model.dependence import unresolved
from linreg.model.fit import Fit
from linreg.render.symbols import literal

BY_HAND = 12  # in a larger model, dropping a few columns goes by Q and not by a new fit


class Submodel(NamedTuple):
    """A model's SSE, with the steps that gave it, and its error degrees of freedom."""

    SSE: Known
    df: int


class Submodels:
    """Fits any set of a model's terms, on the same rows, from blocks of X′X and X′y.

    >>> import linreg
    >>> fit = linreg.lm("demand ~ education + income", "product")
    >>> round(Submodels(fit).of(fit.design.terms[:1]).SSE.value)
    525
    """

    def __init__(self, fit: Fit) -> None:
        self.fit = fit
        self._fitted: dict[tuple[int, ...], Submodel] = {}

    def of(self, terms: Sequence[Term]) -> Submodel:
        """The model with these terms, and with the intercept if the fit has one."""
        kept = tuple(self.fit.design.columns_of(terms))
        if kept not in self._fitted:
            self._fitted[kept] = Submodel(self._SSE(terms, kept), self.fit.n - len(kept))
        return self._fitted[kept]

    def _SSE(self, terms: Sequence[Term], kept: Sequence[int]) -> Known:
        fit, labels = self.fit, names_of(terms)
        if len(kept) == fit.p:
            return fit.sheet.find("SSE")
        if not terms:
            return fit.sheet.find("SST" if fit.design.intercept else "SST_uncentred")
        about, symbol = f"with {labels} alone", f"SSE({literal(labels)})"
        dropped = sorted(set(range(fit.p)).difference(kept))
        is_leading = kept[-1] + 1 == len(kept)  # then its factorization is known already
        if fit.p > BY_HAND and len(dropped) < len(kept) and not is_leading:
            C = Matrix(Vector.unit(fit.p, j) for j in dropped)
            restricted = fit.sheet.given(
                about, symbols={"SSE_R": symbol}, C=C, m=Vector([0] * len(C))
            )
            return restricted.find("SSE_R")
        sums = {
            "XtX": fit.cholesky.block(kept),
            "Xty": fit.Xty.take(kept),
            "yty": fit.sheet.find("yty"),
        }
        return SSE_from(sums, symbol, about)

    def compare(self, added: Sequence[Term], base: Sequence[Term]) -> Sheet:
        """The sheet of SSR(added | base)."""
        label = extra_label(added, base) + ", about zero" * (
            not base and not self.fit.design.intercept
        )
        return comparison(self.fit, self.of(base), self.of([*base, *added]), label)


def SSE_from(sums: Mapping[str, Any], symbol: str, about: str) -> Known:
    """A model's SSE in two steps, from its X′X, X′y and y′y.

    >>> SSE_from({"XtX": Matrix([[2]]), "Xty": Vector([4]), "yty": 10}, "SSE(1)", "").value
    2
    """
    prefer = "b_by_solving", "SSE_from_sums"
    return Sheet(sums, prefer=prefer, symbols={"SSE": symbol}, about=about).find("SSE")


def comparison(largest: Fit, R: Submodel, L: Submodel, label: str) -> Sheet:
    """The sheet that compares R with L. It also knows the MSE of the largest model.

    >>> import linreg
    >>> fit = linreg.lm("demand ~ education", "product")
    >>> R, L = Submodel(fit.sheet.find("SST"), 8), Submodel(fit.sheet.find("SSE"), 7)
    >>> comparison(fit, R, L, "education")["SSR_extra"] == fit.SSR
    True
    """
    SSE_R = R.SSE
    if SSE_R.value - L.SSE.value < unresolved(largest.sheet["yty"], largest.cholesky):
        SSE_R = SSE_R._replace(value=L.SSE.value)  # no gain, but for rounding
    heads = {"SSR_extra": "SSR", "MSR_extra": "MSR", "R2_partial": "R²"}
    symbols = {quantity: f"{head}({literal(label)})" for quantity, head in heads.items()}
    sizes = {"SSE_R": SSE_R, "SSE_L": L.SSE, "df_R": R.df, "df_L": L.df}
    return largest.sheet.given(f"for {label}", {}, symbols, **sizes)


def names_of(terms: Sequence[Term]) -> str:
    """The terms between commas, with the middle of a long list left out.

    >>> names_of([Term(label, (), (), range(0)) for label in "abcdef"])
    'a, b, …, f'
    """
    labels = [term.label for term in terms]
    return ", ".join(labels if len(labels) < 5 else [*labels[:2], "…", labels[-1]])


def extra_label(added: Sequence[Term], base: Sequence[Term]) -> str:
    """What stands in the brackets of an extra sum of squares.

    >>> x1, x2 = (Term(label, (), (), range(0)) for label in ("x1", "x2"))
    >>> extra_label([x2], [x1]), extra_label([x1], [])
    ('x2 | x1', 'x1')
    """
    return " | ".join(names_of(terms) for terms in (added, base) if terms)
