"""Arithmetic on logarithms, in which the far tails neither underflow nor lose their digits."""

from fractions import Fraction
from math import exp, expm1, inf, log, log1p
from typing import NamedTuple

from linreg.distributions.arguments import Number

LOG_MAX = 709.782712893384  # of the largest double


class Tails(NamedTuple):
    """The distribution of a variable S, seen from one point s."""

    log_lower: float  # log P(S ≤ s)
    log_upper: float  # log P(S > s)
    log_density: float
    log_density_slope: float  # its derivative in s, for the root finder


def log_ratio(x: Number, y: float = 1.0) -> float:
    """log(|x|/y) for finite x ≠ 0, even a fraction beyond the doubles.

    >>> round(log_ratio(Fraction(1, 10**1000)), 3)
    -2302.585
    """
    top, bottom = x.as_integer_ratio()
    k = top.bit_length() - bottom.bit_length()  # |x| is about 2^k
    if abs(k) < 900:
        return log(abs(top) / bottom / y)
    return log(Fraction(abs(top), bottom) / Fraction(2) ** k / y) + k * log(2)


def exp_or_inf(s: float) -> float:
    """e^s, infinite where `math.exp` would raise an error.

    >>> exp_or_inf(1000)
    inf
    """
    return inf if s > LOG_MAX else exp(s)


def log_complement(log_p: float) -> float:
    """log(1 − p) from log p.

    >>> round(exp(log_complement(log(0.25))), 6)
    0.75
    """
    return log1p(-exp(log_p)) if log_p < -1 else log(-expm1(log_p))


def log_mixture(v: float, w: float, s: float) -> float:
    """log(v + w·e^s) for positive weights with v + w = 1.

    >>> log_mixture(0.5, 0.5, 1e-20)
    5e-21
    """
    if s > LOG_MAX:
        return s + log(v * exp(-s) + w)
    excess = w * expm1(s)  # over 1
    return log1p(excess) if excess > -0.5 else log(v + w * exp(s))
