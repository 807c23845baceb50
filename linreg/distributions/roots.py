"""Quantiles: a rough guess from the normal approximation, then the one root finder."""

from collections.abc import Callable
from math import exp, log, sqrt

from linreg.distributions.logarithms import Tails


def solve(tails: Callable[[float], Tails], side: int, log_p: float, s: float) -> float:
    """Improve the guess s until its lower (side −1) or upper (side +1) tail is p.

    >>> from linreg.distributions.gamma import incomplete_gamma
    >>> round(exp(solve(lambda s: incomplete_gamma(1, s), +1, log(0.5), s=0)), 6)  # log 2
    0.693147
    """
    # Solve g(s) = log p, where g is the log of the tail. For χ² and F, g is concave and often
    # nearly straight, which suits Newton's method. Halley's correction for the bend g″/g′ makes
    # each step triple the correct digits, so that two or three steps usually do.
    for _ in range(200):
        at = tails(s)
        g = at.log_lower if side < 0 else at.log_upper
        slope = -side * exp(at.log_density - g)
        bend = at.log_density_slope - slope
        newton = (log_p - g) / slope
        halley = newton / max(1 + newton * bend / 2, 0.5)
        reach = 1 + abs(s)  # a nearly flat tangent must not throw s far past the root
        s += max(-reach, min(halley, reach))
        if abs(g / log_p - 1) < 1e-5:  # the step just taken made those 5 digits 15
            return s
    raise ArithmeticError("The search for a quantile did not converge.")


def rough_z(log_p: float) -> float:
    """The z with P(Z > z) = p ≤ ½, to about two decimals (Hastings's approximation).

    >>> round(rough_z(log(0.025)), 2)
    1.96
    """
    w = sqrt(-2 * log_p)
    return w - (2.30753 + 0.27061 * w) / (1 + 0.99229 * w + 0.04481 * w * w)


def rough_log_chi2(z: float, df: float) -> float:
    """Roughly log(x/ν), where x is as far into χ²(ν) as z is into N(0, 1).

    >>> round(10 * exp(rough_log_chi2(1.645, df=10)), 1)
    18.3
    """
    # The cube root of χ²/ν is nearly N(1 − v, v) (Wilson and Hilferty), except close to 0.
    v = 2 / (9 * df)
    return 3 * log(max(1 - v + z * sqrt(v), 0.1))
