"""The normal, t, χ² and F distributions, from first principles.

Read `families` first. χ² is an incomplete gamma function (`gamma`) and F an incomplete beta
function (`beta`); the normal and t follow because Z² is χ²(1) and T² is F(1, ν) (`shapes`).
Every quantile comes from the one root finder in `roots`.

>>> round(t(7).ppf(0.98), 4)
2.5168
"""

from linreg.distributions.distribution import Distribution
from linreg.distributions.families import F, chi2, normal, t

__all__ = ["Distribution", "F", "chi2", "normal", "t"]
