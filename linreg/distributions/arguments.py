"""What a distribution accepts, and how it refuses the rest."""

from fractions import Fraction
from numbers import Real

from linreg.errors import LimitError, LinregError

Number = float | Fraction

MIN_DF = 0.01  # below this, one tail is so near 1 that the other loses its digits
MAX_DF = 1e10  # above this, rounding x to a double already costs the ninth digit of a far tail
MAX_SCALE = 1e300  # of |mean|, sd and 1/sd, so that mean + sd·z stays within the doubles


def number(value: object, name: str) -> Number:
    """Any real number but NaN. Integers and fractions stay exact.

    >>> number(Fraction(1, 3), "x")
    Fraction(1, 3)
    """
    if not isinstance(value, (float, int, Real)):
        raise LinregError(f"{name} is a {type(value).__name__}. Give one int, float or Fraction.")
    if value != value:
        raise LinregError(f"{name} is NaN. Give a number; look for a missing value or 0/0.")
    return value if isinstance(value, (int, Fraction)) else float(value)


def probability(value: object) -> Number:
    """A number from 0 to 1.

    >>> probability(95)
    Traceback (most recent call last):
    linreg.errors.LinregError: The probability is above 1. Give one from 0 to 1: 95% is 0.95.
    """
    p = number(value, "The probability")
    if not 0 <= p <= 1:
        fault = "negative" if p < 0 else "above 1"
        raise LinregError(f"The probability is {fault}. Give one from 0 to 1: 95% is 0.95.")
    return p


def within(value: object, name: str, least: float, most: float) -> Number:
    """A parameter inside the range where the results are accurate.

    >>> within(5, "The mean", -10, 10)
    5
    """
    x = number(value, name)
    if x <= 0 < least:
        raise LinregError(f"{name} is {'negative' if x else 'zero'}. Give a positive number.")
    if not least <= x <= most:
        fault = "small" if x < least else "large"
        raise LimitError(f"{name} is too {fault}. Give a number from {least:g} to {most:g}.")
    return x


def degrees_of_freedom(value: object, owner: str) -> float:
    """Degrees of freedom, which need not be whole.

    >>> degrees_of_freedom(Fraction(5, 2), "t")
    2.5
    """
    return float(within(value, f"The number of degrees of freedom of {owner}", MIN_DF, MAX_DF))
