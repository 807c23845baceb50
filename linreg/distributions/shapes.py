"""Two shapes of distribution: positive (χ², F), and symmetric about 0 (t, the standard normal).

Both work with logs of x, so that neither x nor x² has to fit in a double.
"""

from abc import abstractmethod
from math import exp, inf, log

from linreg.distributions.arguments import Number
from linreg.distributions.distribution import Distribution
from linreg.distributions.logarithms import Tails, exp_or_inf, log_ratio
from linreg.distributions.roots import rough_z, solve


class Positive(Distribution):
    """X > 0, described through S = log(X/centre), whose density peaks at 0."""

    _centre: float

    @abstractmethod
    def _log_tails(self, s: float) -> Tails:
        """The logs of P(S ≤ s), P(S > s) and the density of S."""

    @abstractmethod
    def _guess(self, z: float) -> float:
        """Roughly the s with P(S ≤ s) = P(Z ≤ z)."""

    @abstractmethod
    def _density_at_zero(self) -> float:
        """The limit of the density as x falls to 0."""

    def _density(self, x: Number) -> float:
        if x <= 0:
            return 0.0 if x < 0 else self._density_at_zero()
        at = self._log_tails(log_ratio(x, self._centre))
        return exp_or_inf(at.log_density - log_ratio(x))  # ds/dx = 1/x

    def _tails(self, x: Number) -> tuple[float, float]:
        if x <= 0:
            return 0.0, 1.0
        at = self._log_tails(log_ratio(x, self._centre))
        return exp(at.log_lower), exp(at.log_upper)

    def _quantile(self, p: Number, q: Number) -> float:
        return exp_or_inf(self._log_quantile(p, q))

    def _log_quantile(self, p: Number, q: Number) -> float:
        if p == 0 or q == 0:
            return -inf if p == 0 else inf
        side = -1 if p < q else +1  # work in the smaller tail, whose digits are all known
        log_tail = log_ratio(min(p, q))
        guess = self._guess(side * rough_z(log_tail))
        return log(self._centre) + solve(self._log_tails, side, log_tail, guess)


class Symmetric(Distribution):
    """X symmetric about 0, described through X²: each tail beyond |x| is ½ P(X² > x²)."""

    _square: Positive  # the distribution of X²; its centre is 1

    def _tails(self, x: Number) -> tuple[float, float]:
        if x == 0:
            return 0.5, 0.5
        tail = exp(self._square._log_tails(2 * log_ratio(x)).log_upper) / 2
        return (tail, 1 - tail) if x < 0 else (1 - tail, tail)

    def _quantile(self, p: Number, q: Number) -> float:
        outside = 2 * min(
            p, q
        )  # near the median 1 − outside is exact, so a tiny x keeps its digits
        size = exp_or_inf(self._square._log_quantile(1 - outside, outside) / 2)
        return -size if p < q else size
