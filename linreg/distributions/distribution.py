"""The five questions that every distribution answers."""

from abc import ABC, abstractmethod
from math import inf

from linreg.distributions.arguments import Number, number, probability


class Distribution(ABC):
    """The distribution of a continuous variable X.

    >>> from linreg.distributions import F, chi2, normal, t
    >>> t(7), F(3, 5), chi2(4), normal()
    (t(7), F(3, 5), χ²(4), N(0, 1))
    """

    def pdf(self, x: Number) -> float:
        """The density at x.

        >>> from linreg.distributions import normal
        >>> round(normal().pdf(0), 4)
        0.3989
        """
        x = number(x, "x")
        return 0.0 if abs(x) == inf else self._density(x)

    def cdf(self, x: Number) -> float:
        """P(X ≤ x).

        >>> from linreg.distributions import normal
        >>> round(normal().cdf(1.96), 4)
        0.975
        """
        x = number(x, "x")
        return float(x > 0) if abs(x) == inf else self._tails(x)[0]

    def sf(self, x: Number) -> float:
        """P(X > x), a p-value. It keeps its digits where 1 − cdf(x) would be 0.

        >>> from linreg.distributions import t
        >>> f"{t(20).sf(50):.4g}"
        '8.767e-23'
        """
        x = number(x, "x")
        return float(x < 0) if abs(x) == inf else self._tails(x)[1]

    def ppf(self, p: Number) -> float:
        """The quantile: the x with P(X ≤ x) = p.

        >>> from linreg.distributions import chi2
        >>> round(chi2(4).ppf(0.95), 4)
        9.4877
        """
        p = probability(p)
        return self._quantile(p, 1 - p)

    def isf(self, q: Number) -> float:
        """The critical value: the x with P(X > x) = q.

        >>> from linreg.distributions import F
        >>> round(F(3, 5).isf(0.05), 4)
        5.4095
        """
        q = probability(q)
        return self._quantile(1 - q, q)

    @abstractmethod
    def _density(self, x: Number) -> float:
        """The density at a finite x."""

    @abstractmethod
    def _tails(self, x: Number) -> tuple[float, float]:
        """P(X ≤ x) and P(X > x) at a finite x."""

    @abstractmethod
    def _quantile(self, p: Number, q: Number) -> float:
        """The x with probability p below it and q above. The smaller of the two is exact."""
