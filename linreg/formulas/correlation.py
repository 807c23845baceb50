"""Two variables: correlation, the simple regression line, and standardized coefficients."""

from fractions import Fraction

from linreg.algebra import Real, Vector
from linreg.formulas.operations import sqrt, sum_of_squares, total
from linreg.formulas.registry import ONE_PREDICTOR, formula


@formula()
def sum_x(x: Vector) -> Fraction:
    """Sum of the predictor: over all n rows.

    >>> sum_x(Vector([0, 1, 2]))
    3
    """
    return total(x)


@formula()
def sum_x2(x: Vector) -> Fraction:
    """Raw sum of squares of the predictor: about zero.

    >>> sum_x2(Vector([0, 1, 2]))
    5
    """
    return sum_of_squares(x)


@formula()
def sum_xy(x: Vector, y: Vector) -> Fraction:
    """Raw sum of products: about zero.

    >>> sum_xy(Vector([0, 1, 2]), Vector([1, 2, 6]))
    14
    """
    return x.T @ y


@formula("x̄", kutner="X̄")
def xbar(sum_x: Fraction, n: int) -> Fraction:
    """Mean of the predictor: the fitted line passes through the two means.

    >>> xbar(Fraction(3), n=3)
    Fraction(1, 1)
    """
    return sum_x / n


@formula("S_{xx}")
def Sxx(sum_x2: Fraction, xbar: Fraction, n: int) -> Fraction:
    """Centred sum of squares of the predictor: the sum of its squared deviations.

    >>> Sxx(Fraction(5), xbar=Fraction(1), n=3)
    Fraction(2, 1)
    """
    return sum_x2 - n * xbar**2


@formula("S_{xy}")
def Sxy(sum_xy: Fraction, xbar: Fraction, ybar: Fraction, n: int) -> Fraction:
    """Centred sum of products: positive when the two tend to rise together.

    >>> Sxy(Fraction(14), xbar=Fraction(1), ybar=Fraction(3), n=3)
    Fraction(5, 1)
    """
    return sum_xy - n * xbar * ybar


@formula("S_{yy}")
def Syy(SST: Fraction) -> Fraction:
    """Centred sum of squares of the response: the total sum of squares by another name.

    >>> Syy(Fraction(14))
    Fraction(14, 1)
    """
    return SST


@formula("r")
def r(Sxy: Fraction, Sxx: Fraction, Syy: Fraction) -> Real:
    """Correlation: the cosine of the angle between the two centred columns.

    >>> r(Fraction(3), Sxx=Fraction(2), Syy=Fraction(8))
    0.75
    """
    return Sxy / sqrt(Sxx * Syy)


@formula("β̂₁", kutner="b₁", needs=ONE_PREDICTOR)
def slope(Sxy: Fraction, Sxx: Fraction) -> Fraction:
    """Slope of a simple regression: the normal equations, once the means are taken out.

    >>> slope(Sxy=Fraction(5), Sxx=Fraction(2))
    Fraction(5, 2)
    """
    return Sxy / Sxx


@formula("β̂₀", kutner="b₀", needs=ONE_PREDICTOR)
def intercept(ybar: Fraction, slope: Fraction, xbar: Fraction) -> Fraction:
    """Intercept of a simple regression: it puts the line through the two means.

    >>> intercept(ybar=Fraction(3), slope=Fraction(5, 2), xbar=Fraction(1))
    Fraction(1, 2)
    """
    return ybar - slope * xbar


@formula("β̂*ⱼ", kutner="b*ₖ")
def standardized(b_j: Fraction, Sxx: Fraction, Syy: Fraction) -> Real:
    """Standardized coefficient: the slope with both variables in standard deviations.

    >>> standardized(Fraction(3), Sxx=Fraction(2), Syy=Fraction(8))
    1.5
    """
    return b_j * sqrt(Sxx / Syy)
