"""Checks on a whole model: collinearity, and the form, spread, shape and order of its errors.

Each returns the sheet that holds its working, or else a sentence on why it is undefined.
"""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

from linreg.algebra import Matrix, Vector
from linreg.distributions.shapiro import SIZES, Shapiro, shapiro_wilk
from linreg.formulas.operations import ones
from linreg.formulas.registry import INTERCEPT
from linreg.formulas.sheet import Sheet
from linreg.model.dependence import NOISE
from linreg.model.diagnostics.influence import starting_point
from linreg.model.fit import FROM_SUMS, Fit


def collinearity(fit: Fit) -> dict[str, Sheet]:
    """For each slope, a sheet that finds its VIF. With no intercept, R²ⱼ is about zero.

    >>> import linreg
    >>> collinearity(linreg.lm("demand ~ education", "product"))["education"]["VIF"]
    1
    """
    XtX, sheets = fit.XtX, {}
    for j in range(fit.design.intercept, fit.p):
        SST_j = XtX[j, j] - fit.design.intercept * XtX[0, j] ** 2 / fit.n  # Σx² − (Σx)²/n
        sheets[fit.names[j]] = starting_point(fit).given(f"for {fit.names[j]}", j=j, SST_j=SST_j)
    return sheets


def order(fit: Fit) -> Sheet:
    """The sheet of the Durbin-Watson statistic.

    >>> import linreg
    >>> order(linreg.lm("y ~ 1", {"y": [1, -2, 1]}))["durbin_watson"]
    3
    """
    changes = [after - before for before, after in pairwise(fit.e.numerators)]
    return starting_point(fit).given(e_changes=Vector.over(changes, fit.e.denominator))


def spread(fit: Fit) -> Sheet | str:
    """The sheet of the Breusch-Pagan test, which regresses e² on X and a constant.

    >>> import linreg
    >>> round(spread(linreg.lm("demand ~ .", "product"))["breusch_pagan"], 4)
    2.8925
    """
    if fit.p == fit.centred:
        return "The Breusch-Pagan test needs a predictor."
    squares = Vector.over([x * x for x in fit.e.numerators], fit.e.denominator**2)
    X = fit.X if fit.centred else Matrix.from_columns([ones(fit.n), *fit.X.columns])
    givens = {"X": X, "y": squares, "n": fit.n, "XtX": fit.XtX if fit.centred else X.T @ X}
    auxiliary = Sheet(givens, {INTERCEPT}, FROM_SUMS)
    SSR, SST = max(auxiliary["SSR"], Fraction(0)), auxiliary["SST"]
    if _is_nothing(fit, SST, auxiliary["yty"]):
        return "The residuals are all of one size, so the Breusch-Pagan statistic is 0/0."
    return starting_point(fit).given(SSR_e2=SSR, SST_e2=SST, df1=X.shape[1] - 1)


def shape(fit: Fit) -> Shapiro | str:
    """The Shapiro-Wilk test of the residuals.

    >>> import linreg
    >>> round(shape(linreg.lm("demand ~ .", "product")).W, 4)
    0.8316
    """
    if fit.n not in SIZES:
        return f"The Shapiro-Wilk test is for {SIZES[0]} to {SIZES[-1]:,} rows. Read the Q-Q plot."
    centred = fit.e - ones(fit.n) * (fit.e.sum() / fit.n)
    if _is_nothing(fit, centred.T @ centred, fit.SSE):
        return "The residuals are all equal, so the Shapiro-Wilk statistic is 0/0."
    return shapiro_wilk(centred.tolist())


def form(fit: Fit) -> Sheet | str:
    """The sheet of the lack-of-fit test. A group is a set of equal rows of X.

    >>> import linreg
    >>> fit = linreg.lm("y ~ x", {"y": [1, 2, 6, 7, 3, 5], "x": [0, 0, 1, 1, 2, 2]})
    >>> form(fit)["F_lack_of_fit"]
    18.75
    """
    keys = list(zip(*(column.numerators for column in fit.X.columns)))
    sizes = Counter(keys)
    groups = len(sizes)
    if groups == fit.n:
        return "No two rows have the same predictors, so there is no lack-of-fit test."
    if groups == fit.p:
        return "The model has a free mean for each group of like rows, so it cannot lack fit."
    totals = dict.fromkeys(sizes, 0)
    for key, y in zip(keys, fit.y.numerators):
        totals[key] += y
    means = {key: Fraction(totals[key], size * fit.y.denominator) for key, size in sizes.items()}
    givens = {"groups": groups, "df1": groups - fit.p, "df_error": fit.n - groups}
    roles, symbols = {"F_observed": "F_lack_of_fit"}, {"df1": "c − p", "df_error": "n − c"}
    sheet = starting_point(fit).given(
        "", roles, symbols, group_means=Vector(map(means.get, keys)), **givens
    )
    if sheet["SSPE"] <= NOISE * fit.sheet["yty"] * fit.design.y_rounded:
        return "Like rows have equal responses, so there is no pure error to test lack of fit by."
    return sheet


def _is_nothing(fit: Fit, part: Fraction, whole: Fraction) -> bool:
    """Whether a sum of squares of residuals is zero, or is what rounding leaves of zero."""
    rounded = not fit.exact or fit.design.y_rounded or any(fit.design.rounded)
    return bool(part <= rounded * NOISE * whole * fit.sheet["yty"] / fit.SSE)
