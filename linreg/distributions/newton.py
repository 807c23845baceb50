"""The one root finder: Newton's method on the log of a tail probability.

For X distributed as χ² or F, the log of X has a log-concave density, and so log-concave tails.
A tangent to a concave curve lies above it. Hence a full Newton step always lands on the tail's
side of the root, and from there the steps approach the root without crossing it again.
"""

from collections.abc import Callable
from math import exp, log1p, sqrt

from linreg.distributions.arguments import Number
from linreg.distributions.logarithms import LogTails, log_ratio


def solve(log_tails: Callable[[float], LogTails], p: Number, q: Number, spread: float) -> float:
    """The s with probability p below it and q above, for S that peaks at 0 with sd ≈ spread.

    >>> from linreg.distributions.gamma import incomplete_gamma
    >>> round(exp(solve(lambda s: incomplete_gamma(1, s), 0.5, 0.5, spread=1)), 12)  # log 2
    0.69314718056
    """
    outward = -1 if p < q else 1  # work in the smaller tail, whose digits are all known
    target = log_ratio(min(p, q))
    z = sqrt(-2 * target) - 1  # roughly the normal quantile
    s = outward * log1p(z * spread)
    for _ in range(200):
        log_lower, log_upper, log_density = log_tails(s)
        log_tail = log_lower if outward < 0 else log_upper
        slope = -outward * exp(log_density - log_tail)
        step = (target - log_tail) / slope
        reach = 1 + abs(s)  # a nearly flat tangent must not throw s far past the root
        s += max(-reach, min(step, reach))
        if abs(log_tail / target - 1) < 1e-8:  # the step just taken doubled those 8 digits
            return s
    raise ArithmeticError("Newton's method did not converge.")
