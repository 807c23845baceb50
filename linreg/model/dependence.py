"""Whether a column depends on others: the rank of X, exact fits, and nested models.

With exact data the answer is exact. Rounding must not pass for a finding, so where a rounded
column takes part, a remainder below 1e-13 of that column's share counts as zero.
"""

from fractions import Fraction

from linreg.algebra import Cholesky, Matrix, NotPositiveDefinite, Vector, significant
from linreg.algebra.precision import GOOD_DIGITS
from linreg.data.design import Design
from linreg.data.factor import Factor
from linreg.errors import ModelError
from linreg.formulas.residuals import SSE_from_sums
from linreg.model.sentences import combination
from linreg.render import Style

NOISE = Fraction(1, 10**13) ** 2  # compared with sums of squares
SUSPECT = Fraction(1, 10**8)  # a pivot below this share of its column is looked into


def is_noise(
    left: Fraction, total: Fraction, rounded: bool, weights: Vector, LDL: Cholesky, design: Design
) -> bool:
    """Whether `left`, the SSE of a column on X with these weights, is as good as zero.

    `total` is the column's own sum of squares, and `rounded` whether it is rounded.

    >>> import linreg
    >>> fit = linreg.lm("y ~ x", {"y": [0.1 + 0.7, 0.9, 1.0], "x": [1, 2, 3]})
    >>> fit.SSE > 0, is_noise(fit.SSE, fit.y.T @ fit.y, True, fit.b, fit.cholesky, fit.design)
    (True, True)
    """
    shares = [weights[k] ** 2 * LDL.A[k, k] for k in range(len(weights)) if design.rounded[k]]
    return left <= NOISE * (total * rounded + sum(shares)) + unresolved(total, LDL)


def unresolved(total: Fraction, LDL: Cholesky) -> Fraction:
    """How much of a sum of squares is past the digits that the factorization ran in.

    >>> unresolved(Fraction(5), Cholesky(Matrix([[1]])))
    Fraction(0, 1)
    """
    return Fraction(0) if LDL.exact else total / 10**GOOD_DIGITS


def spans(design: Design, LDL: Cholesky, column: Vector, rounded: bool = False) -> bool:
    """Whether a column is a combination of the columns of X.

    >>> import linreg
    >>> fit = linreg.lm("y ~ x", {"y": [1, 2, 4], "x": [1, 2, 3]})
    >>> spans(fit.design, fit.cholesky, Vector([5, 7, 9]))
    True
    """
    if column in design.X.columns:
        return True
    products, total = design.X.T @ column, column.T @ column
    weights = LDL.solve(products)
    return is_noise(SSE_from_sums(total, weights, products), total, rounded, weights, LDL, design)


def require_full_rank(design: Design, XtX: Matrix) -> Cholesky:
    """The factorization of X′X, or a refusal that spells out the dependence.

    >>> import linreg
    >>> linreg.lm("y ~ x + z + t", {"y": [1, 2, 4, 3], "x": [1, 2, 3, 4], "z": [0, 1, 0, 5],
    ...                             "t": [1, 3, 3, 9]})
    Traceback (most recent call last):
    linreg.errors.ModelError: The columns of X are dependent: t = x + z...
    """
    try:
        LDL = Cholesky.of(XtX)
    except NotPositiveDefinite as zero_pivot:
        raise _dependent(design, XtX, zero_pivot.j, zero_pivot.weights) from None
    if any(design.rounded):
        for j, pivot in enumerate(LDL.D.diagonal()):
            if pivot < SUSPECT * XtX[j, j]:
                weights = LDL.regression(j)
                if is_noise(pivot, XtX[j, j], design.rounded[j], weights, LDL, design):
                    raise _dependent(design, XtX, j, weights)
    return LDL


def _dependent(design: Design, XtX: Matrix, j: int, weights: Vector) -> ModelError:
    name = design.names[j]
    term = next(term for term in design.terms if j in term.columns)
    has_factor = any(isinstance(design.values[variable], Factor) for variable in term.variables)
    if XtX[j, j] == 0:
        why = "no rows have that combination of levels" if has_factor else "it carries nothing"
        return ModelError(f"{name} is 0 in every row: {why}. Take {term.label} out of the model.")
    names = ["" if design.intercept and k == 0 else design.names[k] for k in range(j)]
    terms = [
        (Fraction(significant(w, 10)), names[k])
        for k, w in enumerate(weights)
        if w**2 * XtX[k, k] > 100 * NOISE * XtX[j, j]
    ]
    sparse = " Some combination of levels may have too few rows, or no rows." * (
        has_factor and len(term.variables) > 1
    )
    return ModelError(
        f"The columns of X are dependent: {name} = {combination(terms, Style())} in every row, so "
        f"their coefficients cannot be told apart.{sparse} Take {term.label} out of the model, or "
        "one of the terms that it depends on."
    )
