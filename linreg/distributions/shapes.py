"""Two shapes of distribution: positive (χ², F), and symmetric about 0 (t, the standard normal).

Both work with logs of x, so that neither x nor x² has to fit in a double.
"""

from abc import abstractmethod
from math import exp, inf, log

from linreg.distributions.arguments import Number
from linreg.distributions.distribution import Distribution
from linreg.distributions.logarithms import LogTails, exp_or_inf, log_ratio
from linreg.distributions.newton import solve


class Positive(Distribution):
    """X > 0, described through S = log(X/centre), whose density peaks at 0."""

    _centre: float
    _spread: float  # roughly the sd of S

    @abstractmethod
    def _log_tails(self, s: float) -> LogTails:
        """The logs of P(S ≤ s), P(S > s) and the density of S."""

    @abstractmethod
    def _density_at_zero(self) -> float:
        """The limit of the density as x falls to 0."""

    def _density(self, x: Number) -> float:
        if x <= 0:
            return 0.0 if x < 0 else self._density_at_zero()
        _, _, log_density = self._log_tails(log_ratio(x, self._centre))
        return exp_or_inf(log_density - log_ratio(x))  # ds/dx = 1/x

    def _tails(self, x: Number) -> tuple[float, float]:
        if x <= 0:
            return 0.0, 1.0
        log_lower, log_upper, _ = self._log_tails(log_ratio(x, self._centre))
        return exp(log_lower), exp(log_upper)

    def _quantile(self, p: Number, q: Number) -> float:
        return exp_or_inf(self._log_quantile(p, q))

    def _log_quantile(self, p: Number, q: Number) -> float:
        if p == 0 or q == 0:
            return -inf if p == 0 else inf
        return log(self._centre) + solve(self._log_tails, p, q, self._spread)


class Symmetric(Distribution):
    """X symmetric about 0, described through X²: each tail beyond |x| is ½ P(X² > x²)."""

    _square: Positive  # the distribution of X²; its centre is 1

    def _tails(self, x: Number) -> tuple[float, float]:
        if x == 0:
            return 0.5, 0.5
        _, log_outside, _ = self._square._log_tails(2 * log_ratio(abs(x)))
        tail = exp(log_outside) / 2
        return (tail, 1 - tail) if x < 0 else (1 - tail, tail)

    def _quantile(self, p: Number, q: Number) -> float:
        outside = 2 * min(
            p, q
        )  # near the median 1 − outside is exact, so a tiny x keeps its digits
        size = exp_or_inf(self._square._log_quantile(1 - outside, outside) / 2)
        return -size if p < q else size
