"""The four distributions of regression."""

from fractions import Fraction
from math import exp, inf, log, log1p, pi, sqrt

from linreg.distributions.arguments import MAX_SCALE, Number, degrees_of_freedom, within
from linreg.distributions.beta import incomplete_beta, log_beta
from linreg.distributions.gamma import incomplete_gamma
from linreg.distributions.logarithms import Tails, log_ratio
from linreg.distributions.roots import rough_log_chi2
from linreg.distributions.shapes import Positive, Symmetric


class chi2(Positive):
    """χ²(ν): the sum of the squares of ν independent standard normal variables.

    With a = ν/2, the density is xᵃ⁻¹ exp(−x/2) / (2ᵃ Γ(a)). Substituting u = x/2 in its integral
    gives the incomplete gamma function: P(X ≤ x) = P(a, x/2).

    >>> round(chi2(4).sf(9.488), 4)
    0.05
    """

    def __init__(self, df: Number) -> None:
        self.df = degrees_of_freedom(df, "χ²")
        self._centre = self.df

    def __repr__(self) -> str:
        return f"χ²({self.df:.12g})"

    def _log_tails(self, s: float) -> Tails:
        return incomplete_gamma(self.df / 2, s)

    def _guess(self, z: float) -> float:
        return rough_log_chi2(z, self.df)

    def _density_at_zero(self) -> float:
        return inf if self.df < 2 else 0.5 if self.df == 2 else 0.0


class F(Positive):
    """F(ν₁, ν₂): the ratio (U/ν₁)/(V/ν₂) of independent U ~ χ²(ν₁) and V ~ χ²(ν₂).

    With a = ν₁/2 and b = ν₂/2, the density is (a/b)ᵃ xᵃ⁻¹ / (B(a, b) (1 + ax/b)ᵃ⁺ᵇ). Substituting
    u = ax/(ax + b) in its integral gives the incomplete beta function: P(X ≤ x) = Iᵤ(a, b).

    >>> round(F(3, 5).ppf(0.95), 4)
    5.4095
    """

    def __init__(self, df1: Number, df2: Number) -> None:
        self.df1 = degrees_of_freedom(df1, "F's numerator")
        self.df2 = degrees_of_freedom(df2, "F's denominator")
        self._centre = 1.0

    def __repr__(self) -> str:
        return f"F({self.df1:.12g}, {self.df2:.12g})"

    def _log_tails(self, s: float) -> Tails:
        return incomplete_beta(self.df1 / 2, self.df2 / 2, s)

    def _guess(self, z: float) -> float:
        # Share z² between numerator and denominator in proportion to their variances, 2/ν.
        total = self.df1 + self.df2
        z1, z2 = z * sqrt(self.df2 / total), -z * sqrt(self.df1 / total)
        return rough_log_chi2(z1, self.df1) - rough_log_chi2(z2, self.df2)

    def _density_at_zero(self) -> float:
        return inf if self.df1 < 2 else 1.0 if self.df1 == 2 else 0.0


class t(Symmetric):
    """Student's t(ν): the ratio Z/√(V/ν) of independent Z ~ N(0, 1) and V ~ χ²(ν).

    Its square, (Z²/1)/(V/ν), is F(1, ν).

    >>> round(2 * t(20).sf(2.1), 4)  # a two-sided p-value
    0.0486
    """

    def __init__(self, df: Number) -> None:
        self.df = degrees_of_freedom(df, "t")
        self._square = F(1, self.df)

    def __repr__(self) -> str:
        return f"t({self.df:.12g})"

    def _density(self, x: Number) -> float:
        # (1 + x²/ν)^(−(ν + 1)/2) / (√ν B(½, ν/2)); where x² would overflow, the 1 is negligible.
        nu = self.df
        log_base = log1p(x * x / nu) if -1e100 < x < 1e100 else 2 * log_ratio(x, sqrt(nu))
        return exp(-(nu + 1) / 2 * log_base - log(nu) / 2 - log_beta(1 / 2, nu / 2))


class normal(Symmetric):
    """N(μ, σ²): the variable μ + σZ, where Z is standard normal and Z² is χ²(1).

    It is given the standard deviation σ, and is written with the variance σ².

    >>> iq = normal(mean=100, sd=15)
    >>> iq, round(iq.sf(130), 4)
    (N(100, 15²), 0.0228)
    """

    _square = chi2(1)

    def __init__(self, mean: Number = 0, sd: Number = 1) -> None:
        self.mean = within(mean, "The mean", -MAX_SCALE, MAX_SCALE)
        self.sd = within(sd, "The standard deviation", 1 / MAX_SCALE, MAX_SCALE)

    def __repr__(self) -> str:
        variance = "1" if self.sd == 1 else f"{float(self.sd):.12g}²"
        return f"N({float(self.mean):.12g}, {variance})"

    def _z(self, x: Number) -> Number:
        if self.mean == 0 and self.sd == 1:
            return x
        return (Fraction(x) - Fraction(self.mean)) / Fraction(self.sd)

    def _density(self, x: Number) -> float:
        # exp(−z²/2) / (σ√(2π)), which is 0 in doubles well before |z| = 100.
        z = self._z(x)
        return exp(-z * z / 2 - log(self.sd * sqrt(2 * pi))) if -100 < z < 100 else 0.0

    def _tails(self, x: Number) -> tuple[float, float]:
        return super()._tails(self._z(x))

    def _quantile(self, p: Number, q: Number) -> float:
        return self.mean + self.sd * super()._quantile(p, q)
